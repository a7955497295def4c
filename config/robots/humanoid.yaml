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
