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

activities:
  nod: |
    (( (goal (passes 2))
       BOUCLE (move #head_tilt [0.4]) (seconds 0.35) (event nod)
       PUIS (move #head_tilt [0]) (seconds 0.35) ))
  shake_head: |
    (( (goal (passes 2))
       BOUCLE (move #head_pan [0.4]) (seconds 0.4) (event shake)
       PUIS (move #head_pan [-0.4]) (seconds 0.4) )
     ( (move #head_pan [0]) ))
  wave: |
    (( (move #arm [0 0.6 0 -0.5 1.57 0 0]) (blend 9) )
     ( (goal (passes 3))
       BOUCLE (move #arm [0 0.6 0 -0.5 1.57 0.5 0]) (event wave)
       PUIS (move #arm [0 0.6 0 -0.5 1.57 -0.5 0]) )
     ( (move #arm home) ))
