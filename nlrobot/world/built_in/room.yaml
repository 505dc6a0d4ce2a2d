# A room with two boxes, clear of the robot's starting line.
size: [3, 2]
boxes:
  - {at: [0.55, 1.6], size: [0.5, 0.4]}
  - {at: [2.6, 0], size: [0.4, 0.35]}
