# What examples/rules/tea.py needs, on a table under the arm.
version: 1
objects:
  - {name: table, color: beige, shape: box, size: [1.1, 1.4, 0.04], position: [0.35, 0, -0.02]}
  - {name: teapot, color: white, shape: bin, size: [0.16, 0.16, 0.07], position: [0.42, -0.3, 0.035]}
  - {name: tray, color: gray, shape: box, size: [0.3, 0.26, 0.02], position: [0.42, 0.42, 0.01]}
  - {name: green_tea_bag, color: green, movable: true, shape: box, size: [0.03, 0.04, 0.04], position: [0.42, -0.06, 0.02]}
  - {name: cup, color: yellow, movable: true, shape: cylinder, radius: 0.03, length: 0.08, position: [0.55, 0.1, 0.04]}
  - {name: biscuit, color: brown, movable: true, shape: box, size: [0.05, 0.04, 0.025], position: [0.36, 0.12, 0.0125]}
