urdf: package://example-robot-data/robots/panda_description/urdf/panda.urdf
srdf: package://example-robot-data/robots/panda_description/srdf/panda.srdf
scene: arm
rest:
  panda_joint1: 0
  panda_joint2: -0.4
  panda_joint3: 0
  panda_joint4: -2.1
  panda_joint5: 0
  panda_joint6: 1.7
  panda_joint7: 0.785
  panda_finger_joint1: 0.03

activities:
  wave: |
    (( (move #arm [0 -0.2 0 -0.9 1.57 2.9 0.785]) (blend 9) )
     ( (goal (passes 3))
       BOUCLE (move #arm [0 -0.2 0 -0.9 1.57 3.4 0.785]) (event wave)
       PUIS (move #arm [0 -0.2 0 -0.9 1.57 2.4 0.785]) )
     ( (move #arm home) ))
