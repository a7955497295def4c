<?xml version="1.0"?>
<!-- The arm that all three robots share. Each link runs along its z axis. -->
<robot xmlns:xacro="http://www.ros.org/wiki/xacro">
  <xacro:include filename="gripper.xacro"/>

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
