<?xml version="1.0"?>
<!-- A wheeled base with a pan-tilt head and a seven-joint arm at table height. -->
<robot name="mobile" xmlns:xacro="http://www.ros.org/wiki/xacro">
  <xacro:include filename="parts/solids.xacro"/>
  <xacro:include filename="parts/limb.xacro"/>
  <xacro:include filename="parts/face.xacro"/>

  <xacro:macro name="wheel" params="side">
    <xacro:tube radius="0.09" length="0.05" xyz="0 ${side*0.22} 0.09" rpy="${along_y}" color="glass"/>
    <xacro:tube radius="0.05" length="0.056" xyz="0 ${side*0.22} 0.09" rpy="${along_y}" color="orange"/>
  </xacro:macro>

  <link name="base_link">
    <collision>
      <origin xyz="0 0 0.14"/>
      <geometry><cylinder radius="0.262" length="0.28"/></geometry>
    </collision>
    <xacro:wheel side="1"/>
    <xacro:wheel side="-1"/>
    <xacro:ball radius="0.04" xyz="0.16 0 0.04" color="glass"/>
    <xacro:ball radius="0.04" xyz="-0.16 0 0.04" color="glass"/>
    <xacro:tube radius="0.21" length="0.11" xyz="0 0 0.105" color="graphite"/>
    <xacro:tube radius="0.26" length="0.085" xyz="0 0 0.2025"/>
    <xacro:tube radius="0.25" length="0.012" xyz="0 0 0.251" color="glow"/>
    <xacro:tube radius="0.24" length="0.023" xyz="0 0 0.2685"/>
    <xacro:tube radius="0.115" length="0.46" xyz="0.06 0 0.51" solid="true"/>
    <xacro:tube radius="0.03" length="1.06" xyz="-0.18 0 0.81" color="graphite" solid="true"/>
  </link>
  <xacro:turret_arm parent="base_link" xyz="0.06 0 0.74" height="0.14" upper="0.38" fore="0.35"
                    radius="0.045"/>

  <xacro:hinge name="head_pan" parent="base_link" child="neck" xyz="-0.18 0 1.34" axis="0 0 1"
               lower="-2.9" upper="2.9" velocity="3"/>
  <link name="neck">
    <xacro:tube radius="0.04" length="0.1" xyz="0 0 0.05" solid="true"/>
  </link>
  <xacro:hinge name="head_tilt" parent="neck" child="head" xyz="0 0 0.12" axis="0 1 0"
               lower="-1" upper="1.4" velocity="3"/>
  <xacro:face z="0.03"/>
</robot>
