<?xml version="1.0"?>
<!-- A round head that looks along x, and the frame of its gaze. -->
<robot xmlns:xacro="http://www.ros.org/wiki/xacro">
  <xacro:macro name="face" params="z">
    <link name="head">
      <collision><origin xyz="0 0 ${z}"/><geometry><sphere radius="0.118"/></geometry></collision>
      <xacro:ball radius="0.106" xyz="0 0 ${z}" color="shell"/>
      <xacro:ball radius="0.088" xyz="0.027 0 ${z}" color="glass"/>
      <xacro:ball radius="0.019" xyz="0.092 0.032 ${z+0.012}" color="glow"/>
      <xacro:ball radius="0.019" xyz="0.092 -0.032 ${z+0.012}" color="glow"/>
      <xacro:tube radius="0.038" length="0.222" xyz="0 0 ${z}" rpy="${along_y}" color="orange"/>
    </link>
    <xacro:frame name="eye" parent="head" xyz="0.1 0 ${z}"/>
  </xacro:macro>
</robot>
