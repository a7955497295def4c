<?xml version="1.0"?>
<!-- The handless TIAGo of example-robot-data, fitted with our gripper. -->
<robot name="tiago" xmlns:xacro="http://www.ros.org/wiki/xacro">
  <xacro:arg name="gripper" default="true"/>
  <xacro:include
      filename="$(find example-robot-data)/robots/tiago_description/robots/tiago_no_hand.urdf"/>

  <xacro:if value="$(arg gripper)">
    <xacro:include filename="parts/solids.xacro"/>
    <xacro:include filename="parts/gripper.xacro"/>
    <xacro:mounted_gripper parent="wrist_ft_tool_link" xyz="0.005 0 0" rpy="0 ${pi/2} 0"/>
  </xacro:if>
</robot>
