urdf: ../../urdf/ur5.urdf.xacro
scene: arm
rest:
  shoulder_pan_joint: -0.25
  shoulder_lift_joint: -1.75
  elbow_joint: 1.55
  wrist_1_joint: -1.37
  wrist_2_joint: -1.57
  wrist_3_joint: -0.25

activities:
  wave: |
    (( (move #arm [-0.25 -1.75 0.6 -0.42 1.57 0]) (blend 9) )
     ( (goal (passes 3))
       BOUCLE (move #arm [-0.25 -1.75 0.6 -0.42 2.07 0]) (event wave)
       PUIS (move #arm [-0.25 -1.75 0.6 -0.42 1.07 0]) )
     ( (move #arm home) ))
