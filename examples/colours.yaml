# For ball-chaser.txt: nlrobot run examples/ball-chaser.txt --world examples/colours.yaml
size: [3, 2]
robot: {at: [0.5, 1], heading: 90}
balls:
  - {at: [2.4, 0.5], colour: red}
  - {at: [1.2, 1.7], colour: green}
boxes:
  - {at: [1.2, 0.95], size: [0.25, 0.25], colour: blue}
