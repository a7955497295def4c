# The room of the humanoid and of the mobile robot, which start at the origin facing +x.
# The crate stands between them and the table, whose top is 0.76 m high.
version: 1
objects:
  - {name: table, color: beige, shape: box, size: [0.7, 1.3, 0.04], position: [3.7, 0, 0.74]}
  - {name: trestle_1, color: brown, shape: box, size: [0.5, 0.05, 0.72], position: [3.7, 0.55, 0.36]}
  - {name: trestle_2, color: brown, shape: box, size: [0.5, 0.05, 0.72], position: [3.7, -0.55, 0.36]}

  - name: cup
    words: [mug]
    color: yellow
    movable: true
    shape: cylinder
    radius: 0.03
    length: 0.1
    position: [3.47, -0.14, 0.81]
  - name: bottle
    color: green
    movable: true
    shape: cylinder
    radius: 0.028
    length: 0.2
    position: [3.6, -0.3, 0.86]
  - {name: red_cube, color: red, movable: true, shape: box, size: [0.05, 0.05, 0.05], position: [3.46, 0.04, 0.785]}
  - {name: blue_cube, color: blue, movable: true, shape: box, size: [0.05, 0.05, 0.05], position: [3.47, 0.2, 0.785]}
  - {name: tray, color: gray, shape: box, size: [0.24, 0.28, 0.02], position: [3.5, 0.47, 0.77]}
  - {name: bin, color: white, shape: bin, size: [0.22, 0.2, 0.07], position: [3.49, -0.52, 0.795]}

  - {name: crate, color: brown, shape: box, size: [0.5, 0.7, 0.55], position: [1.85, 0, 0.275]}
  - {name: shelf, color: beige, shape: box, size: [0.9, 0.4, 0.8], position: [3.6, 2.9, 0.4]}
  - {name: door, color: brown, shape: box, size: [0.9, 0.06, 2.05], position: [1.2, 3.05, 1.025]}
  - {name: kitchen, position: [3.6, 2, 0]}
  - name: person
    words: [person, me, user]
    color: purple
    shape: cylinder
    radius: 0.18
    length: 1.7
    position: [-0.4, 1.9, 0.85]
