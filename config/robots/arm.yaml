urdf: ../../urdf/arm.urdf.xacro
scene: arm
parts:
  arm:
    joints: [shoulder_pan, shoulder_pitch, upper_arm_roll, elbow, forearm_roll, wrist_pitch, wrist_roll]
    link: tool
  gripper: [finger]
rest: {shoulder_pitch: 0.05, elbow: 1.65, wrist_pitch: 1.44, finger: 0.03}

activities:
  wave: |
    (( (move #arm [0 0.05 0 0.5 1.57 0 0]) (blend 9) )
     ( (goal (passes 3))
       BOUCLE (move #arm [0 0.05 0 0.5 1.57 0.5 0]) (event wave)
       PUIS (move #arm [0 0.05 0 0.5 1.57 -0.5 0]) )
     ( (move #arm home) ))
