<?xml version="1.0"?>
<!-- A parallel gripper that points along z. -->
<robot xmlns:xacro="http://www.ros.org/wiki/xacro">
  <!-- Only one finger is driven; the pads are 2 mm apart when shut and 90 mm when open. -->
  <xacro:macro name="gripper" params="prefix">
    <link name="${prefix}hand">
      <xacro:hull size="0.044 0.114 0.04" xyz="0 0 0.02"/>
      <xacro:block size="0.044 0.07 0.028" xyz="0 0 0.014"/>
      <xacro:tube radius="0.022" length="0.028" xyz="0 0.035 0.014"/>
      <xacro:tube radius="0.022" length="0.028" xyz="0 -0.035 0.014"/>
      <xacro:block size="0.03 0.11 0.012" xyz="0 0 0.034" color="graphite"/>
    </link>
    <link name="${prefix}finger_a">
      <xacro:block size="0.02 0.01 0.08" xyz="0 0.006 0.04" color="orange" solid="true"/>
    </link>
    <link name="${prefix}finger_b">
      <xacro:block size="0.02 0.01 0.08" xyz="0 -0.006 0.04" color="orange" solid="true"/>
    </link>
    <joint name="${prefix}finger" type="prismatic">
      <parent link="${prefix}hand"/>
      <child link="${prefix}finger_a"/>
      <origin xyz="0 0 0.04"/>
      <axis xyz="0 1 0"/>
      <limit lower="0" upper="0.044" velocity="0.15" effort="40"/>
    </joint>
    <joint name="${prefix}finger_follower" type="prismatic">
      <parent link="${prefix}hand"/>
      <child link="${prefix}finger_b"/>
      <origin xyz="0 0 0.04"/>
      <axis xyz="0 -1 0"/>
      <limit lower="0" upper="0.044" velocity="0.15" effort="40"/>
      <mimic joint="${prefix}finger"/>
    </joint>
    <xacro:frame name="${prefix}tool" parent="${prefix}hand" xyz="0 0 0.1"/>
  </xacro:macro>

  <!-- For the flange of another maker's arm. -->
  <xacro:macro name="mounted_gripper" params="parent xyz:='0 0 0' rpy:='0 0 0'">
    <xacro:gripper prefix="gripper_"/>
    <joint name="gripper_mount" type="fixed">
      <parent link="${parent}"/>
      <child link="gripper_hand"/>
      <origin xyz="${xyz}" rpy="${rpy}"/>
    </joint>
  </xacro:macro>
</robot>
