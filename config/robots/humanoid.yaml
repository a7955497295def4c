urdf: ../../urdf/humanoid.urdf.xacro
base: legs
scene: room
parts:
  torso: [torso_yaw, torso_pitch]
  head: {joints: [head_yaw, head_pitch, head_roll], link: eye}
  right_arm:
    joints: [right_shoulder_pitch, right_shoulder_roll, right_upper_arm_roll, right_elbow,
             right_forearm_roll, right_wrist_pitch, right_wrist_roll]
    link: right_tool
  left_arm:
    joints: [left_shoulder_pitch, left_shoulder_roll, left_upper_arm_roll, left_elbow,
             left_forearm_roll, left_wrist_pitch, left_wrist_roll]
    link: left_tool
  right_gripper: [right_finger]
  left_gripper: [left_finger]
  pelvis: [pelvis_height]
  right_leg: [right_hip, right_knee, right_ankle]
  left_leg: [left_hip, left_knee, left_ankle]

rest:
  right_shoulder_pitch: -0.3
  right_shoulder_roll: 0.12
  right_elbow: 1.15
  right_wrist_pitch: -0.35
  right_finger: 0.03
  left_shoulder_pitch: -0.3
  left_shoulder_roll: 0.12
  left_elbow: 1.15
  left_wrist_pitch: -0.35
  left_finger: 0.03

# The legs are animated, not driven: their limits only have to keep up with the walk.
limits:
  pelvis_height: {velocity: 0.6, acceleration: 20, jerk: 2000}
  right_hip: &leg {velocity: 8, acceleration: 200, jerk: 20000}
  right_knee: *leg
  right_ankle: *leg
  left_hip: *leg
  left_knee: *leg
  left_ankle: *leg

activities:
  idle: |
    (( BOUCLE (move #torso [0.02 0.02]) (seconds 2.5) (blend 9)
       PUIS (move #torso [-0.02 0]) (seconds 2.5) (blend 9) (event breath) ))
  nod: |
    (( (goal (passes 2))
       BOUCLE (move #head_pitch [0.4]) (seconds 0.35) (event nod)
       PUIS (move #head_pitch [0]) (seconds 0.35) ))
  shake_head: |
    (( (goal (passes 2))
       BOUCLE (move #head_yaw [0.4]) (seconds 0.4) (event shake)
       PUIS (move #head_yaw [-0.4]) (seconds 0.4) )
     ( (move #head_yaw [0]) ))
  wave: |
    (( (move #right_arm [0.9 0.5 0 1.9 0 0 0]) )
     ( (goal (passes 3))
       BOUCLE (move #right_arm [0.9 0.5 0.45 1.9 0 0 0]) (event wave)
       PUIS (move #right_arm [0.9 0.5 -0.2 1.9 0 0 0]) )
     ( (move #right_arm home) ))
  bow: |
    (( (move #torso [0 0.65]) (move #head [0 0.3 0]) (seconds 1) (event bow) (dwell 0.4)
       PUIS (move #torso [0 0]) (move #head [0 0 0]) (seconds 1) ))
  # Printed by tools/design_walk.py.
  walk: |
    (( (stride 0.8) BOUCLE
           (move #left_leg [0.117 0.214 0.097]) (move #right_leg [0.445 1.048 -0.036])
           (move #left_arm [-0.17 0.12 0 0.6 0 -0.25 0]) (move #right_arm [-0.17 0.12 0 0.6 0 -0.25 0])
           (move #pelvis [-0.0046]) (move #torso [0 0.03])
      PUIS (move #left_leg [0.055 0.191 0.136]) (move #right_leg [0.535 0.985 0.012])
           (move #left_arm [-0.1 0.12 0 0.64 0 -0.25 0]) (move #right_arm [-0.24 0.12 0 0.56 0 -0.25 0])
           (move #pelvis [-0.0043]) (move #torso [-0.015 0.03])
      PUIS (move #left_leg [0.009 0.2 0.191]) (move #right_leg [0.574 0.846 0.065])
           (move #left_arm [-0.03 0.12 0 0.67 0 -0.25 0]) (move #right_arm [-0.31 0.12 0 0.53 0 -0.25 0])
           (move #pelvis [-0.0073]) (move #torso [-0.029 0.03])
      PUIS (move #left_leg [0.007 0.293 0.261]) (move #right_leg [0.553 0.649 0.108])
           (move #left_arm [0.02 0.12 0 0.7 0 -0.25 0]) (move #right_arm [-0.36 0.12 0 0.5 0 -0.25 0])
           (move #pelvis [-0.0124]) (move #torso [-0.04 0.03])
      PUIS (move #left_leg [0.035 0.441 0.307]) (move #right_leg [0.482 0.438 0.132])
           (move #left_arm [0.06 0.12 0 0.71 0 -0.25 0]) (move #right_arm [-0.4 0.12 0 0.49 0 -0.25 0])
           (move #pelvis [-0.0178]) (move #torso [-0.048 0.03])
      PUIS (move #left_leg [0.066 0.587 0.298]) (move #right_leg [0.414 0.342 0.168])
           (move #left_arm [0.07 0.12 0 0.72 0 -0.25 0]) (move #right_arm [-0.41 0.12 0 0.48 0 -0.25 0])
           (move #pelvis [-0.0214]) (move #torso [-0.05 0.03]) (event step right)
      PUIS (move #left_leg [0.098 0.717 0.222]) (move #right_leg [0.353 0.29 -0.003])
           (move #left_arm [0.06 0.12 0 0.71 0 -0.25 0]) (move #right_arm [-0.4 0.12 0 0.49 0 -0.25 0])
           (move #pelvis [-0.0217]) (move #torso [-0.048 0.03])
      PUIS (move #left_leg [0.133 0.826 0.073]) (move #right_leg [0.307 0.289 -0.018])
           (move #left_arm [0.02 0.12 0 0.7 0 -0.25 0]) (move #right_arm [-0.36 0.12 0 0.5 0 -0.25 0])
           (move #pelvis [-0.0187]) (move #torso [-0.04 0.03])
      PUIS (move #left_leg [0.215 0.955 -0.034]) (move #right_leg [0.259 0.294 0.036])
           (move #left_arm [-0.03 0.12 0 0.67 0 -0.25 0]) (move #right_arm [-0.31 0.12 0 0.53 0 -0.25 0])
           (move #pelvis [-0.0136]) (move #torso [-0.029 0.03])
      PUIS (move #left_leg [0.329 1.034 -0.059]) (move #right_leg [0.19 0.259 0.069])
           (move #left_arm [-0.1 0.12 0 0.64 0 -0.25 0]) (move #right_arm [-0.24 0.12 0 0.56 0 -0.25 0])
           (move #pelvis [-0.0082]) (move #torso [-0.015 0.03])
      PUIS (move #left_leg [0.445 1.048 -0.036]) (move #right_leg [0.117 0.214 0.097])
           (move #left_arm [-0.17 0.12 0 0.6 0 -0.25 0]) (move #right_arm [-0.17 0.12 0 0.6 0 -0.25 0])
           (move #pelvis [-0.0046]) (move #torso [0 0.03])
      PUIS (move #left_leg [0.535 0.985 0.012]) (move #right_leg [0.055 0.191 0.136])
           (move #left_arm [-0.24 0.12 0 0.56 0 -0.25 0]) (move #right_arm [-0.1 0.12 0 0.64 0 -0.25 0])
           (move #pelvis [-0.0043]) (move #torso [0.015 0.03])
      PUIS (move #left_leg [0.574 0.846 0.065]) (move #right_leg [0.009 0.2 0.191])
           (move #left_arm [-0.31 0.12 0 0.53 0 -0.25 0]) (move #right_arm [-0.03 0.12 0 0.67 0 -0.25 0])
           (move #pelvis [-0.0073]) (move #torso [0.029 0.03])
      PUIS (move #left_leg [0.553 0.649 0.108]) (move #right_leg [0.007 0.293 0.261])
           (move #left_arm [-0.36 0.12 0 0.5 0 -0.25 0]) (move #right_arm [0.02 0.12 0 0.7 0 -0.25 0])
           (move #pelvis [-0.0124]) (move #torso [0.04 0.03])
      PUIS (move #left_leg [0.482 0.438 0.132]) (move #right_leg [0.035 0.441 0.307])
           (move #left_arm [-0.4 0.12 0 0.49 0 -0.25 0]) (move #right_arm [0.06 0.12 0 0.71 0 -0.25 0])
           (move #pelvis [-0.0178]) (move #torso [0.048 0.03])
      PUIS (move #left_leg [0.414 0.342 0.168]) (move #right_leg [0.066 0.587 0.298])
           (move #left_arm [-0.41 0.12 0 0.48 0 -0.25 0]) (move #right_arm [0.07 0.12 0 0.72 0 -0.25 0])
           (move #pelvis [-0.0214]) (move #torso [0.05 0.03]) (event step left)
      PUIS (move #left_leg [0.353 0.29 -0.003]) (move #right_leg [0.098 0.717 0.222])
           (move #left_arm [-0.4 0.12 0 0.49 0 -0.25 0]) (move #right_arm [0.06 0.12 0 0.71 0 -0.25 0])
           (move #pelvis [-0.0217]) (move #torso [0.048 0.03])
      PUIS (move #left_leg [0.307 0.289 -0.018]) (move #right_leg [0.133 0.826 0.073])
           (move #left_arm [-0.36 0.12 0 0.5 0 -0.25 0]) (move #right_arm [0.02 0.12 0 0.7 0 -0.25 0])
           (move #pelvis [-0.0187]) (move #torso [0.04 0.03])
      PUIS (move #left_leg [0.259 0.294 0.036]) (move #right_leg [0.215 0.955 -0.034])
           (move #left_arm [-0.31 0.12 0 0.53 0 -0.25 0]) (move #right_arm [-0.03 0.12 0 0.67 0 -0.25 0])
           (move #pelvis [-0.0136]) (move #torso [0.029 0.03])
      PUIS (move #left_leg [0.19 0.259 0.069]) (move #right_leg [0.329 1.034 -0.059])
           (move #left_arm [-0.24 0.12 0 0.56 0 -0.25 0]) (move #right_arm [-0.1 0.12 0 0.64 0 -0.25 0])
           (move #pelvis [-0.0082]) (move #torso [0.015 0.03]) ))
