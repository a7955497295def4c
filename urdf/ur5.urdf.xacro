<?xml version="1.0"?>
<!-- The UR5 of example-robot-data, which has a bare flange, fitted with our gripper. -->
<robot name="ur5" xmlns:xacro="http://www.ros.org/wiki/xacro">
  <xacro:arg name="gripper" default="true"/>
  <xacro:include filename="$(find example-robot-data)/robots/ur_description/urdf/ur5_robot.urdf"/>

  <xacro:if value="$(arg gripper)">
    <xacro:include filename="parts/solids.xacro"/>
    <xacro:include filename="parts/gripper.xacro"/>
    <xacro:mounted_gripper parent="tool0"/>
  </xacro:if>
</robot>
