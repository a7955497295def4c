urdf: ../../urdf/tiago.urdf.xacro
scene: room
rest:
  torso_lift_joint: 0.25
  arm_1_joint: 0.25
  arm_2_joint: -0.6
  arm_3_joint: -1.9
  arm_4_joint: 2.05
  arm_5_joint: 1.5
  arm_6_joint: 0.6
  arm_7_joint: 0

activities:
  nod: |
    (( (goal (passes 2))
       BOUCLE (move #head_2_joint [-0.4]) (event nod)
       PUIS (move #head_2_joint [0]) ))
  shake_head: |
    (( (goal (passes 2))
       BOUCLE (move #head_1_joint [0.4]) (event shake)
       PUIS (move #head_1_joint [-0.4]) )
     ( (move #head_1_joint [0]) ))
  wave: |
    (( (move #arm [0.3 0 -3.14 1.6 0 0 0]) (blend 9) )
     ( (goal (passes 3))
       BOUCLE (move #arm [0.3 0 -3.14 1.85 0 0 0]) (event wave)
       PUIS (move #arm [0.3 0 -3.14 1.25 0 0 0]) )
     ( (move #arm home) ))
