<?xml version="1.0"?>
<!-- Colours and primitives. A shape is drawn; with solid="true" it also collides. -->
<robot xmlns:xacro="http://www.ros.org/wiki/xacro">
  <material name="shell"><color rgba="0.93 0.94 0.96 1"/></material>
  <material name="graphite"><color rgba="0.24 0.27 0.32 1"/></material>
  <material name="glass"><color rgba="0.07 0.09 0.13 1"/></material>
  <material name="orange"><color rgba="1 0.5 0.14 1"/></material>
  <material name="glow"><color rgba="0.35 0.92 1 1"/></material>

  <xacro:property name="along_x" value="0 ${pi/2} 0"/>
  <xacro:property name="along_y" value="${pi/2} 0 0"/>

  <xacro:macro name="ball" params="radius xyz:='0 0 0' color:=graphite solid:=false">
    <visual>
      <origin xyz="${xyz}"/>
      <geometry><sphere radius="${radius}"/></geometry>
      <material name="${color}"/>
    </visual>
    <xacro:if value="${solid}">
      <collision><origin xyz="${xyz}"/><geometry><sphere radius="${radius}"/></geometry></collision>
    </xacro:if>
  </xacro:macro>

  <xacro:macro name="tube" params="radius length xyz rpy:='0 0 0' color:=shell solid:=false">
    <visual>
      <origin xyz="${xyz}" rpy="${rpy}"/>
      <geometry><cylinder radius="${radius}" length="${length}"/></geometry>
      <material name="${color}"/>
    </visual>
    <xacro:if value="${solid}">
      <collision>
        <origin xyz="${xyz}" rpy="${rpy}"/>
        <geometry><cylinder radius="${radius}" length="${length}"/></geometry>
      </collision>
    </xacro:if>
  </xacro:macro>

  <xacro:macro name="block" params="size xyz color:=shell solid:=false">
    <visual>
      <origin xyz="${xyz}"/>
      <geometry><box size="${size}"/></geometry>
      <material name="${color}"/>
    </visual>
    <xacro:if value="${solid}">
      <collision><origin xyz="${xyz}"/><geometry><box size="${size}"/></geometry></collision>
    </xacro:if>
  </xacro:macro>

  <!-- One collision box round several drawn shapes. -->
  <xacro:macro name="hull" params="size xyz">
    <collision><origin xyz="${xyz}"/><geometry><box size="${size}"/></geometry></collision>
  </xacro:macro>

  <xacro:macro name="hinge"
               params="name parent child axis lower upper xyz:='0 0 0' rpy:='0 0 0' velocity:=2.5">
    <joint name="${name}" type="revolute">
      <parent link="${parent}"/>
      <child link="${child}"/>
      <origin xyz="${xyz}" rpy="${rpy}"/>
      <axis xyz="${axis}"/>
      <limit lower="${lower}" upper="${upper}" velocity="${velocity}" effort="80"/>
    </joint>
  </xacro:macro>

  <xacro:macro name="frame" params="name parent xyz">
    <link name="${name}"/>
    <joint name="${name}_mount" type="fixed">
      <parent link="${parent}"/>
      <child link="${name}"/>
      <origin xyz="${xyz}"/>
    </joint>
  </xacro:macro>
</robot>
