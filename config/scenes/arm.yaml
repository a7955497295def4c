# The arm stands at the origin, on a table whose top is at z = 0.
version: 1
objects:
  - {name: table, color: beige, shape: box, size: [1.1, 1.4, 0.04], position: [0.35, 0, -0.02]}

  - name: cup
    words: [mug]
    color: yellow
    movable: true
    shape: cylinder
    radius: 0.03
    length: 0.1
    position: [0.56, -0.14, 0.05]
  - name: bottle
    color: green
    movable: true
    shape: cylinder
    radius: 0.028
    length: 0.2
    position: [0.52, -0.34, 0.1]
  - {name: red_cube, color: red, movable: true, shape: box, size: [0.05, 0.05, 0.05], position: [0.4, -0.02, 0.025]}
  - {name: green_cube, color: green, movable: true, shape: box, size: [0.05, 0.05, 0.05], position: [0.57, 0.06, 0.025]}
  - {name: blue_cube, color: blue, movable: true, shape: box, size: [0.05, 0.05, 0.05], position: [0.41, 0.15, 0.025]}
  - {name: tray, color: gray, shape: box, size: [0.3, 0.26, 0.02], position: [0.42, 0.42, 0.01]}
  - {name: bin, color: white, shape: bin, size: [0.26, 0.26, 0.08], position: [0.2, -0.45, 0.04]}
