urdf: ../../urdf/mobile.urdf.xacro
base: wheels
scene: room
parts:
  head: {joints: [head_pan, head_tilt], link: eye}
  arm:
    joints: [shoulder_pan, shoulder_pitch, upper_arm_roll, elbow, forearm_roll, wrist_pitch, wrist_roll]
    link: tool
  gripper: [finger]
rest: {shoulder_pitch: -0.15, elbow: 2.1, wrist_pitch: 1.19, finger: 0.03}
