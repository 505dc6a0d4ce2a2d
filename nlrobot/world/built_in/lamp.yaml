# A dark room with one lamp.
size: [3, 2]
robot: {at: [0.6, 0.6], heading: 0}
lights: [{at: [2.4, 1.4]}]
dark: true
