# Small things for a small arm, which stands at the origin on a table whose top is at z = 0.
version: 1
objects:
  - {name: table, color: beige, shape: box, size: [0.55, 0.7, 0.02], position: [0.15, 0, -0.01]}

  - name: cup
    words: [mug]
    color: yellow
    movable: true
    shape: cylinder
    radius: 0.016
    length: 0.045
    position: [0.245, -0.09, 0.0225]
  - {name: red_cube, color: red, movable: true, shape: box, size: [0.025, 0.025, 0.025], position: [0.2, 0, 0.0125]}
  - {name: green_cube, color: green, movable: true, shape: box, size: [0.025, 0.025, 0.025], position: [0.265, 0.05, 0.0125], rpy: [0, 0, 0.2]}
  - {name: blue_cube, color: blue, movable: true, shape: box, size: [0.025, 0.025, 0.025], position: [0.19, 0.095, 0.0125], rpy: [0, 0, 0.55]}
  - {name: tray, color: gray, shape: box, size: [0.12, 0.11, 0.008], position: [0.12, 0.2, 0.004]}
  - {name: bin, color: white, shape: bin, size: [0.13, 0.12, 0.03], position: [0.12, -0.19, 0.015], wall: 0.003}
