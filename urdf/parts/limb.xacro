<?xml version="1.0"?>
<!-- The arm that all three robots share. Each link runs along its z axis. -->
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

  <!-- From the upper arm, which the caller hinges at the shoulder, to the gripper. Each segment
       twists halfway along, which keeps links that are not neighbours well apart. -->
  <xacro:macro name="limb" params="prefix upper fore radius elbow_lower">
    <link name="${prefix}upper_arm">
      <xacro:ball radius="${1.3*radius}" color="orange" solid="true"/>
      <xacro:tube radius="${radius}" length="${upper/2}" xyz="0 0 ${upper/4}" solid="true"/>
    </link>
    <xacro:hinge name="${prefix}upper_arm_roll" parent="${prefix}upper_arm"
                 child="${prefix}elbow_housing" xyz="0 0 ${upper/2}" axis="0 0 1"
                 lower="-2.9" upper="2.9"/>
    <link name="${prefix}elbow_housing">
      <xacro:tube radius="${0.88*radius}" length="${upper/2}" xyz="0 0 ${upper/4}" solid="true"/>
      <xacro:ball radius="${1.06*radius}" xyz="0 0 ${upper/2}" solid="true"/>
    </link>
    <xacro:hinge name="${prefix}elbow" parent="${prefix}elbow_housing" child="${prefix}forearm"
                 xyz="0 0 ${upper/2}" axis="0 1 0" lower="${elbow_lower}" upper="2.45"/>
    <link name="${prefix}forearm">
      <xacro:tube radius="${0.84*radius}" length="${fore/2}" xyz="0 0 ${fore/4}" solid="true"/>
    </link>
    <xacro:hinge name="${prefix}forearm_roll" parent="${prefix}forearm"
                 child="${prefix}wrist_housing" xyz="0 0 ${fore/2}" axis="0 0 1"
                 lower="-3.05" upper="3.05" velocity="3"/>
    <link name="${prefix}wrist_housing">
      <xacro:tube radius="0.029" length="${fore/2}" xyz="0 0 ${fore/4}" solid="true"/>
      <xacro:ball radius="0.036" xyz="0 0 ${fore/2}" solid="true"/>
    </link>
    <xacro:hinge name="${prefix}wrist_pitch" parent="${prefix}wrist_housing" child="${prefix}wrist"
                 xyz="0 0 ${fore/2}" axis="0 1 0" lower="-2" upper="2" velocity="3"/>
    <link name="${prefix}wrist">
      <xacro:tube radius="0.02" length="0.06" xyz="0 0 0.03" color="graphite" solid="true"/>
    </link>
    <xacro:hinge name="${prefix}wrist_roll" parent="${prefix}wrist" child="${prefix}hand"
                 xyz="0 0 0.06" axis="0 0 1" lower="-3.05" upper="3.05" velocity="3"/>
    <xacro:gripper prefix="${prefix}"/>
  </xacro:macro>

  <!-- A limb that stands on a turntable. -->
  <xacro:macro name="turret_arm" params="parent xyz height upper fore radius">
    <xacro:hinge name="shoulder_pan" parent="${parent}" child="turret" xyz="${xyz}" axis="0 0 1"
                 lower="-3.05" upper="3.05"/>
    <link name="turret">
      <xacro:tube radius="${1.1*radius}" length="${height}" xyz="0 0 ${height/2}" solid="true"/>
    </link>
    <xacro:hinge name="shoulder_pitch" parent="turret" child="upper_arm" xyz="0 0 ${height}"
                 axis="0 1 0" lower="-2" upper="2"/>
    <xacro:limb prefix="" upper="${upper}" fore="${fore}" radius="${radius}" elbow_lower="-2.45"/>
  </xacro:macro>
</robot>
