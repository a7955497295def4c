# Three pads on a table, and a tower of three discs on the red one.
version: 1
objects:
  - {name: table, color: beige, shape: box, size: [1.1, 1.4, 0.04], position: [0.35, 0, -0.02]}

  - {name: red_pad, words: [socle], color: red, shape: cylinder, radius: 0.055, length: 0.01, position: [0.45, 0.22, 0.005]}
  - {name: green_pad, words: [socle], color: green, shape: cylinder, radius: 0.055, length: 0.01, position: [0.45, 0, 0.005]}
  - {name: blue_pad, words: [socle], color: blue, shape: cylinder, radius: 0.055, length: 0.01, position: [0.45, -0.22, 0.005]}

  - {name: large_disc, color: purple, movable: true, shape: cylinder, radius: 0.033, length: 0.03, position: [0.45, 0.22, 0.025]}
  - {name: medium_disc, color: orange, movable: true, shape: cylinder, radius: 0.026, length: 0.03, position: [0.45, 0.22, 0.055]}
  - {name: small_disc, color: yellow, movable: true, shape: cylinder, radius: 0.019, length: 0.03, position: [0.45, 0.22, 0.085]}
