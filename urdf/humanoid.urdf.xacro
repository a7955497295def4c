<?xml version="1.0"?>
<!-- A humanoid 1.68 m tall. Its root is on the ground between its feet. -->
<robot name="humanoid" xmlns:xacro="http://www.ros.org/wiki/xacro">
  <xacro:include filename="parts/solids.xacro"/>
  <xacro:include filename="parts/limb.xacro"/>
  <xacro:include filename="parts/face.xacro"/>

  <link name="base_link"/>

  <!-- The hips dip between steps, so that a planted foot can stay on the ground. -->
  <joint name="pelvis_height" type="prismatic">
    <parent link="base_link"/>
    <child link="pelvis"/>
    <origin xyz="0 0 0.87"/>
    <axis xyz="0 0 1"/>
    <limit lower="-0.06" upper="0.01" velocity="0.6" effort="900"/>
  </joint>
  <link name="pelvis">
    <xacro:hull size="0.16 0.29 0.16" xyz="0 0 0.03"/>
    <xacro:tube radius="0.08" length="0.13" xyz="0 0 0.03" rpy="${along_y}" color="graphite"/>
    <xacro:ball radius="0.08" xyz="0 0.065 0.03"/>
    <xacro:ball radius="0.08" xyz="0 -0.065 0.03"/>
  </link>

  <xacro:hinge name="torso_yaw" parent="pelvis" child="waist" xyz="0 0 0.17" axis="0 0 1"
               lower="-1.3" upper="1.3" velocity="2"/>
  <link name="waist">
    <xacro:ball radius="0.085" solid="true"/>
  </link>
  <xacro:hinge name="torso_pitch" parent="waist" child="chest" axis="0 1 0"
               lower="-0.35" upper="1" velocity="2"/>
  <link name="chest">
    <xacro:hull size="0.2 0.31 0.31" xyz="0 0 0.215"/>
    <xacro:tube radius="0.098" length="0.11" xyz="0 0 0.27" rpy="${along_y}"/>
    <xacro:ball radius="0.098" xyz="0 0.055 0.27" color="shell"/>
    <xacro:ball radius="0.098" xyz="0 -0.055 0.27" color="shell"/>
    <xacro:block size="0.18 0.08 0.21" xyz="0 0 0.165"/>
    <xacro:tube radius="0.09" length="0.21" xyz="0 0.04 0.165"/>
    <xacro:tube radius="0.09" length="0.21" xyz="0 -0.04 0.165"/>
    <xacro:tube radius="0.036" length="0.02" xyz="0.089 0 0.27" rpy="${along_x}" color="graphite"/>
    <xacro:tube radius="0.024" length="0.02" xyz="0.09 0 0.27" rpy="${along_x}" color="glow"/>
  </link>

  <xacro:hinge name="head_yaw" parent="chest" child="neck" xyz="0 0 0.36" axis="0 0 1"
               lower="-1.9" upper="1.9" velocity="3"/>
  <link name="neck">
    <xacro:tube radius="0.036" length="0.12" xyz="0 0 0.06" color="graphite" solid="true"/>
  </link>
  <xacro:hinge name="head_pitch" parent="neck" child="skull" xyz="0 0 0.125" axis="0 1 0"
               lower="-0.9" upper="1.25" velocity="3"/>
  <link name="skull"/>
  <xacro:hinge name="head_roll" parent="skull" child="head" xyz="0 0 0.04" axis="1 0 0"
               lower="-0.6" upper="0.6" velocity="3"/>
  <xacro:face z="0"/>

  <!-- On both sides, positive shoulder pitch is forward and positive shoulder roll is outward. -->
  <xacro:macro name="side" params="prefix sign">
    <xacro:hinge name="${prefix}shoulder_pitch" parent="chest" child="${prefix}shoulder"
                 xyz="0 ${sign*0.228} 0.285" rpy="${pi} 0 0" axis="0 1 0" lower="-1.4" upper="3.05"/>
    <link name="${prefix}shoulder">
      <xacro:tube radius="0.038" length="0.08" xyz="0 ${sign*0.05} 0" rpy="${along_y}"
                  color="graphite" solid="true"/>
    </link>
    <xacro:hinge name="${prefix}shoulder_roll" parent="${prefix}shoulder" child="${prefix}upper_arm"
                 axis="${sign} 0 0" lower="-0.7" upper="2.4"/>
    <xacro:limb prefix="${prefix}" upper="0.3" fore="0.27" radius="0.042" elbow_lower="0"/>

    <xacro:hinge name="${prefix}hip" parent="pelvis" child="${prefix}thigh"
                 xyz="0 ${sign*0.085} 0" axis="0 -1 0" lower="-0.8" upper="1.5" velocity="8"/>
    <link name="${prefix}thigh">
      <xacro:tube radius="0.062" length="0.24" xyz="0 0 -0.13" solid="true"/>
      <xacro:tube radius="0.053" length="0.15" xyz="0 0 -0.325" solid="true"/>
      <xacro:ball radius="0.06" xyz="0 0 -0.4" color="orange" solid="true"/>
    </link>
    <xacro:hinge name="${prefix}knee" parent="${prefix}thigh" child="${prefix}shin"
                 xyz="0 0 -0.4" axis="0 1 0" lower="0" upper="2.2" velocity="10"/>
    <link name="${prefix}shin">
      <collision>
        <origin xyz="0 0 -0.2"/>
        <geometry><cylinder radius="0.05" length="0.4"/></geometry>
      </collision>
      <xacro:tube radius="0.05" length="0.24" xyz="0 0 -0.12"/>
      <xacro:tube radius="0.034" length="0.16" xyz="0 0 -0.32" color="graphite"/>
    </link>
    <xacro:hinge name="${prefix}ankle" parent="${prefix}shin" child="${prefix}foot"
                 xyz="0 0 -0.4" axis="0 -1 0" lower="-0.9" upper="0.8" velocity="8"/>
    <link name="${prefix}foot">
      <xacro:hull size="0.22 0.096 0.1" xyz="0.045 0 -0.02"/>
      <xacro:ball radius="0.04" xyz="0 0 -0.012"/>
      <xacro:block size="0.124 0.092 0.04" xyz="0.045 0 -0.038"/>
      <xacro:tube radius="0.046" length="0.04" xyz="0.107 0 -0.038"/>
      <xacro:tube radius="0.046" length="0.04" xyz="-0.017 0 -0.038"/>
      <xacro:block size="0.124 0.096 0.012" xyz="0.045 0 -0.064" color="graphite"/>
      <xacro:tube radius="0.048" length="0.012" xyz="0.107 0 -0.064" color="graphite"/>
      <xacro:tube radius="0.048" length="0.012" xyz="-0.017 0 -0.064" color="graphite"/>
    </link>
  </xacro:macro>
  <xacro:side prefix="left_" sign="1"/>
  <xacro:side prefix="right_" sign="-1"/>
</robot>
