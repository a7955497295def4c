urdf: package://example-robot-data/robots/so_arm_description/urdf/so101.urdf
name: so101
scene: desk
rest: {shoulder_pan: 0, shoulder_lift: -0.6, elbow_flex: 0.2, wrist_flex: 1.1, wrist_roll: 0, gripper: 0.4}

activities:
  wave: |
    (( (move #arm [0 -0.2 -0.9 -0.3 0]) (blend 9) )
     ( (goal (passes 3))
       BOUCLE (move #arm [0 -0.2 -0.9 0.2 0]) (event wave)
       PUIS (move #arm [0 -0.2 -0.9 -0.7 0]) )
     ( (move #arm home) ))
