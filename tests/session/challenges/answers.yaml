# For each built-in challenge: an answer that earns any star, and a plausible wrong one.
pizza: [Go forward 1 metre., Go forward 60 cm.]
corner: [Go forward 1 metre. Turn left. Go forward 50 cm., Go forward 1 metre. Turn right. Go forward 30 cm.]
doorbell: ['Go forward 80 cm. Beep twice. Say "Pizza!"', 'Beep twice. Go forward 80 cm. Say "pizza".']
parking: [Turn left. Back up 50 cm., Turn right. Go forward 50 cm.]
patrol: ["Repeat 4 times: go forward 1 metre and turn left.", "Repeat 3 times: go forward 1 metre and turn left."]
post: ["Repeat 5 times: go forward 40 cm and beep.", Go forward 2 metres and beep 5 times.]
stairs:
  - "Pen down.\nRepeat 3 times: go forward 20 cm, turn left, go forward 20 cm and turn right."
  - "Repeat 3 times: go forward 20 cm, turn left, go forward 20 cm and turn right."
honeycomb:
  - "Pen down.\nRepeat 6 times: go forward 30 cm and turn left 60 degrees."
  - "Pen down.\nRepeat 6 times: go forward 30 cm and turn left 120 degrees."
magic-word: ["To deliver, go forward 40 cm and beep.", "Repeat 3 times: go forward 40 cm and beep."]
wall: [Go forward until you see a wall., Go forward 225 cm.]
castle:
  - "To tower:\n  Repeat 2 times: go forward 20 cm and turn right.\n  Repeat 2 times: go forward 20 cm and turn left.\nPen down.\nTower twice."
  - "Pen down.\nRepeat 8 times: go forward 20 cm and turn right."
sheriff:
  - "Pen down.\nRepeat 5 times: go forward 60 cm and turn right 144 degrees."
  - "Pen down.\nRepeat 5 times: go forward 60 cm and turn right 72 degrees."
cliff: [Go forward until you see a line., Go forward 103 cm.]
owl: ["If it is dark, beep.", Beep.]
cheese:
  - Go forward until you see a wall. Turn left. Go forward until you see a wall.
  - Go forward 133 cm. Turn left. Go forward 83 cm.
dodgems: [Turn left whenever you see a wall., Stop whenever you see a wall.]
crossing: [Beep whenever you see a line., Beep every 6 seconds.]
badger:
  - "Go forward while it is dark.\nStop while you see a line.\nRule 2 is more important than rule 1."
  - Go forward while it is dark.
snail:
  - "Let size be 10 cm.\nPen down.\nRepeat 8 times: go forward size, turn left and add 10 cm to size."
  - "Pen down.\nRepeat 8 times: go forward 10 cm and turn left."
frog: ["To leap a distance, go forward that distance and beep.", "To leap a distance, go forward that distance."]
sheep:
  - "Let sheep be 0.\nAdd 1 to sheep whenever you see a line.\nGo forward until you see a wall.\nSay sheep."
  - 'Go forward until you see a wall. Say "3".'
halfway:
  - "Go forward until you see a wall.\nBack up the distance travelled / 2."
  - Go forward until you see a wall. Back up 120 cm.
barcode:
  - |
    Let wide be 0.
    Repeat 3 times:
        Go forward slowly until you see a line.
        Let start be the distance travelled.
        Go forward slowly until you don't see a line.
        If the distance travelled - start is more than 3 cm:
            Add 1 to wide.
    Say wide.
  - "Let wide be 0.\nAdd 1 to wide whenever you see a line.\nGo forward until you see a wall.\nSay wide."
lighthouse: [Find the light., Turn left 24 degrees. Go forward 180 cm.]
coward:
  - Run your left wheel at 20% + 3 * the brightness on your left and your right wheel at 20% + 3 * the brightness on your right.
  - Go forward 50 cm.
moth:
  - Run your left wheel at 20% + 3 * the brightness on your right and your right wheel at 20% + 3 * the brightness on your left.
  - Run your left wheel at 20% + 3 * the brightness on your left and your right wheel at 20% + 3 * the brightness on your right.
railway: [Follow the line., Go forward 2 metres.]
minotaur: [Solve the maze., "Turn left whenever you see a wall.\nGo forward."]
champion:
  - "Play tic tac toe on easy.\nCentre.\nTop left.\nBottom right."
  - "Play tic tac toe on easy.\nCentre.\nI resign."
coach: [Train menace for 500 games., Train menace for 50 games.]
python-pizza:
  - "from myro import *\ninit()\nforward(1, 6.67)\nturnLeft(1, 0.8)\nforward(1, 3.33)"
  - "from myro import *\ninit()\nforward(1, 1)\nturnLeft(1, 0.8)\nforward(1, 0.5)"
