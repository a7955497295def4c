<?xml version="1.0"?>
<!-- A seven-joint arm with a parallel gripper. It reaches 0.92 m from its shoulder. -->
<robot name="arm" xmlns:xacro="http://www.ros.org/wiki/xacro">
  <xacro:include filename="parts/solids.xacro"/>
  <xacro:include filename="parts/limb.xacro"/>

  <link name="base_link">
    <collision>
      <origin xyz="0 0 0.031"/>
      <geometry><cylinder radius="0.095" length="0.058"/></geometry>
    </collision>
    <xacro:tube radius="0.095" length="0.018" xyz="0 0 0.011" color="graphite"/>
    <xacro:tube radius="0.074" length="0.03" xyz="0 0 0.035" color="graphite"/>
    <xacro:tube radius="0.066" length="0.01" xyz="0 0 0.055" color="glow"/>
  </link>
  <xacro:turret_arm parent="base_link" xyz="0 0 0.06" height="0.2" upper="0.4" fore="0.36"
                    radius="0.05"/>
</robot>
