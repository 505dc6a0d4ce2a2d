# The built-in challenges, in order. docs/challenges.md describes the keys.
pizza:
  title: Pizza Delivery
  task: A pizza is getting cold! The green ring is 1 metre straight ahead. Drive there and stop.
  worlds: [{size: [2, 1.2], robot: {at: [0.5, 0.6]}, places: [{name: green ring, at: [1.5, 0.6]}]}]
  goal: {end_near: [1.5, 0.6]}
  star: 1
  hints: [Tell me which way to go and how far., 'Try "go forward 50 cm", and see how far that is.']
corner:
  title: Round the Corner
  task: The next house is 1 metre ahead, and then 50 cm to the left. Mind the hedge!
  worlds: [{size: [2, 1.5], robot: {at: [0.5, 0.5]}, boxes: [{at: [0.6, 0.7], size: [0.6, 0.6]}]}]
  goal: {end_near: [1.5, 1], collisions: 0}
  sensors_only: true
  star: 3
  hints: [You can give me one order after another., 'Drive, then "turn left", then drive again.']
doorbell:
  title: Ding Dong
  task: Drive 80 cm to the door, beep twice, and then say "pizza".
  worlds: [{size: [2, 1.2], robot: {at: [0.5, 0.6]}, walls: [[1.5, 0.3, 1.5, 0.9]], places: [{name: door, at: [1.3, 0.6]}]}]
  goal: {end_near: [1.3, 0.6], beep_at: [[1.3, 0.6]], beeps: 2, says: pizza}
  sensors_only: true
  star: 4
  hints: [I can beep and talk as well as drive., 'To make me talk, try: say "hello"']
parking:
  title: Tight Parking
  task: The garage is 50 cm to your right. Reverse into it, so that you end up facing out.
  worlds:
    - size: [2, 1.5]
      robot: {at: [1, 1]}
      walls: [[0.8, 0.7, 0.8, 0.3], [0.8, 0.3, 1.2, 0.3], [1.2, 0.3, 1.2, 0.7]]
      places: [{name: garage, at: [1, 0.5]}]
  goal: {end_near: [1, 0.5], facing: 90, collisions: 0}
  sensors_only: true
  star: 2
  hints: ["Which way must I turn to have my back to the garage?", I can go backward too.]
patrol:
  title: Night Patrol
  task: Guard the treasure! Go round it to the left, through all four rings. They are 1 metre apart.
  worlds: [{size: [2, 2], robot: {at: [0.5, 0.5]}, boxes: [{at: [0.8, 0.8], size: [0.4, 0.4], name: treasure}]}]
  goal: {visit: [[1.5, 0.5], [1.5, 1.5], [0.5, 1.5], [0.5, 0.5]], collisions: 0}
  sensors_only: true
  star: 3
  hints: [Each side is the same two steps., 'Try starting with "repeat 4 times:".']
post:
  title: The Postal Round
  task: Five houses stand in a row, one every 40 cm. Beep in each ring to deliver its letter.
  worlds: [{size: [3, 1], robot: {at: [0.4, 0.5]}}]
  goal: {beep_at: [[0.8, 0.5], [1.2, 0.5], [1.6, 0.5], [2, 0.5], [2.4, 0.5]], beeps: 5}
  sensors_only: true
  star: 3
  hints: [Work out how to do one house., 'Then put "repeat 5 times:" in front of it.']
stairs:
  title: Stairs to the Attic
  task: Put your pen down and draw over the green stairs. Each of the 3 steps is 20 cm wide and 20 cm high.
  worlds: [{size: [1.6, 1.2], robot: {at: [0.5, 0.3]}}]
  goal: {draws: [[[0.5, 0.3], [0.7, 0.3], [0.7, 0.5], [0.9, 0.5], [0.9, 0.7], [1.1, 0.7], [1.1, 0.9]]]}
  sensors_only: true
  star: 6
  hints: ['Start with "pen down".', 'One step is forward, left, forward, right.']
honeycomb:
  title: Honeycomb
  task: Help the bees. Draw over the green cell. It has 6 sides of 30 cm.
  worlds: [{size: [1.6, 1.2], robot: {at: [0.65, 0.3]}}]
  goal: {draws: [[[0.65, 0.3], [0.95, 0.3], [1.1, 0.56], [0.95, 0.82], [0.65, 0.82], [0.5, 0.56], [0.65, 0.3]]]}
  sensors_only: true
  star: 4
  hints: [The 6 turns add up to one whole turn of 360 degrees., Each turn is 60 degrees to the left.]
magic-word:
  title: The Magic Word
  task: >-
    Teach me the new word "deliver". It means: go forward 40 cm and then beep.
    When I check, I'll say "deliver" three times.
  worlds: [{size: [2, 1], robot: {at: [0.4, 0.5]}}]
  then: [deliver., deliver., deliver.]
  goal: {beep_at: [[0.8, 0.5], [1.2, 0.5], [1.6, 0.5]], beeps: 3}
  sensors_only: true
  star: 2
  hints: ['I learn words like this: "to wiggle, turn left and then turn right".', 'Start with "to deliver,".']
wall:
  title: Stop at the Wall
  task: Drive up to the wall and stop without touching it. Careful, I won't always start in the same place!
  worlds:
    - {size: [3, 2], robot: {at: [0.5, 1]}}
    - {size: [3, 2], robot: {at: [2, 1]}}
    - {size: [2, 2], robot: {at: [0.8, 1]}, goal: {end_near: [1.75, 1]}}
  goal: {end_near: [2.75, 1], within: 0.15, collisions: 0, seconds: 60}
  sensors_only: true
  star: 2
  hints: [I can see a wall when I am close to it., 'The word "until" ends a drive early.']
castle:
  title: Castle in the Sky
  task: Draw over the two towers. Every line is 20 cm long. A new word would save you some typing.
  worlds: [{size: [1.8, 1.2], robot: {at: [0.5, 0.5], heading: 90}}]
  goal:
    draws: [[[0.5, 0.5], [0.5, 0.7], [0.7, 0.7], [0.7, 0.5], [0.9, 0.5], [0.9, 0.7], [1.1, 0.7], [1.1, 0.5], [1.3, 0.5]]]
  sensors_only: true
  star: 11
  hints: ['Teach me "to tower, ...", and then say "tower twice".', A tower has two right turns and then two left.]
sheriff:
  title: The Sheriff's Badge
  task: Draw over the star. Its 5 lines are each 60 cm long.
  worlds: [{size: [1.6, 1.3], robot: {at: [0.5, 0.8]}}]
  goal: {draws: [[[0.5, 0.8], [1.1, 0.8], [0.615, 0.447], [0.8, 1.018], [0.985, 0.447], [0.5, 0.8]]]}
  sensors_only: true
  star: 4
  hints: [I turn right round twice while I draw it., Share 720 degrees among 5 right turns.]
cliff:
  title: The Edge of the Cliff
  task: Black tape marks the edge of a cliff. Drive up to it and stop, wherever it is.
  worlds:
    - {size: [3, 1], robot: {at: [0.4, 0.5]}, lines: [[[1.5, 0], [1.5, 1]]], goal: {end_near: [1.43, 0.5]}}
    - {size: [3, 1], robot: {at: [0.4, 0.5]}, lines: [[[0.9, 0], [0.9, 1]]], goal: {end_near: [0.83, 0.5]}}
    - {size: [3, 1], robot: {at: [0.4, 0.5]}, lines: [[[2.4, 0], [2.4, 1]]], goal: {end_near: [2.33, 0.5]}}
  sensors_only: true
  star: 2
  hints: [I call tape on the floor a line., 'Use "until" again.']
owl:
  title: The Night Owl
  task: Owls hoot only at night. Beep once if it is dark, and keep quiet if it is light.
  worlds:
    - {size: [2, 1.2], dark: true, goal: {beeps: 1}}
    - {size: [2, 1.2], goal: {beeps: 0}}
  goal: {seconds: 10}
  star: 2
  hints: ['Start with "if".', 'You can ask me "is it dark?".']
cheese:
  title: The Mouse and the Cheese
  task: The cheese is in the corner ahead and to the left. Get there in a room of any size.
  worlds:
    - {size: [2, 1.5], robot: {at: [0.4, 0.4]}, goal: {end_near: [1.73, 1.23]}}
    - {size: [3, 1.1], robot: {at: [0.4, 0.4]}, goal: {end_near: [2.73, 0.83]}}
    - {size: [1.2, 2.2], robot: {at: [0.4, 0.4]}, goal: {end_near: [0.93, 1.93]}}
  goal: {within: 0.15, collisions: 0}
  sensors_only: true
  star: 5
  hints: [Go to one wall and then to the other., Turn left in between.]
dodgems:
  title: Dodgems
  task: >-
    Give me a rule that keeps me off the walls. When I check, I'll say "go forward for 60 seconds".
    I must cover 4 metres with no bump.
  worlds: [room, {size: [1.6, 1.6]}, {size: [2.5, 1.2], robot: {at: [1, 0.6], heading: 30}}]
  then: [go forward for 60 seconds.]
  goal: {travel: 4, collisions: 0}
  sensors_only: true
  star: 1
  hints: ['A rule has the word "whenever" in it.', "What should I do whenever I see a wall?"]
crossing:
  title: Level Crossings
  task: >-
    A train must whistle at each crossing. Give me a rule to beep once at each line.
    When I check, I'll say "go forward 2 metres".
  worlds:
    - size: [3, 1]
      robot: {at: [0.4, 0.5]}
      lines: [[[1, 0], [1, 1]], [[1.9, 0], [1.9, 1]]]
      goal: {beep_at: [[0.95, 0.5], [1.85, 0.5]], beeps: 2}
    - size: [3, 1]
      robot: {at: [0.4, 0.5]}
      lines: [[[0.7, 0], [0.7, 1]], [[1.4, 0], [1.4, 1]], [[2.2, 0], [2.2, 1]]]
      goal: {beep_at: [[0.65, 0.5], [1.35, 0.5], [2.15, 0.5]], beeps: 3}
  then: [go forward 2 metres.]
  star: 1
  hints: ['Use "whenever".', I can see a line when it is under me.]
badger:
  title: The Careful Badger
  task: >-
    A badger walks forward while it is dark, but never crosses a line. Do it with two rules, and no
    orders. Which rule must win?
  worlds:
    - {size: [3, 1], robot: {at: [0.4, 0.5]}, dark: true, lines: [[[1.5, 0], [1.5, 1]]], goal: {end_near: [1.45, 0.5]}}
    - {size: [3, 1], robot: {at: [0.4, 0.5]}, dark: true, lines: [[[0.9, 0], [0.9, 1]]], goal: {end_near: [0.85, 0.5]}}
    - {size: [3, 1], robot: {at: [0.4, 0.5]}, lines: [[[1.5, 0], [1.5, 1]]], goal: {end_near: [0.4, 0.5]}}
  then: [wait 1 second.]
  goal: {seconds: 20}
  sensors_only: true
  star: 2
  hints: ['One rule is "go forward while it is dark".', 'You can say "rule 2 is more important than rule 1".']
snail:
  title: The Snail's Shell
  task: Draw over the spiral. Its first line is 10 cm, and each of the 8 is 10 cm longer than the last.
  worlds: [{size: [1.6, 1.4], robot: {at: [0.8, 0.7]}}]
  goal:
    draws: [[[0.8, 0.7], [0.9, 0.7], [0.9, 0.9], [0.6, 0.9], [0.6, 0.5], [1.1, 0.5], [1.1, 1.1], [0.4, 1.1], [0.4, 0.3]]]
  sensors_only: true
  star: 6
  hints: ['I can remember a length: "let size be 10 cm".', 'Inside the repeat, "add 10 cm to size".']
frog:
  title: Leapfrog
  task: >-
    Teach me to leap any distance: go forward that far, and beep.
    When I check, I'll say "leap 30 cm", "leap 80 cm" and "leap 50 cm".
  worlds: [{size: [2.4, 1], robot: {at: [0.4, 0.5]}}]
  then: [leap 30 cm., leap 80 cm., leap 50 cm.]
  goal: {beep_at: [[0.7, 0.5], [1.5, 0.5], [2, 0.5]], beeps: 3}
  sensors_only: true
  star: 2
  hints: ['Start with "to leap a distance,".', 'Then you can say "go forward that distance".']
sheep:
  title: Counting Sheep
  task: Each line is a sleeping sheep. Drive to the wall, and then say how many you passed.
  worlds:
    - {size: [2.4, 1], robot: {at: [0.3, 0.5]}, lines: [[[0.8, 0], [0.8, 1]], [[1.1, 0], [1.1, 1]], [[1.7, 0], [1.7, 1]]], goal: {says: "3"}}
    - {size: [2.4, 1], robot: {at: [0.3, 0.5]}, lines: [[[1.3, 0], [1.3, 1]]], goal: {says: "1"}}
    - {size: [2.4, 1], robot: {at: [0.3, 0.5]}, lines: [[[0.6, 0], [0.6, 1]], [[0.9, 0], [0.9, 1]], [[1.4, 0], [1.4, 1]], [[1.8, 0], [1.8, 1]]], goal: {says: "4"}}
  star: 5
  hints: ['Start with "let sheep be 0".', A rule can add 1 to it whenever I see a line.]
halfway:
  title: Meet Me Halfway
  task: Drive until you see the wall. Then come back exactly half of the way that you drove.
  worlds:
    - {size: [3, 1], robot: {at: [0.3, 0.5]}, goal: {end_near: [1.52, 0.5]}}
    - {size: [1.6, 1], robot: {at: [0.3, 0.5]}, goal: {end_near: [0.82, 0.5]}}
  goal: {within: 0.08, collisions: 0}
  sensors_only: true
  star: 3
  hints: ['I know "the distance travelled".', 'You can divide it: "the distance travelled / 2".']
barcode:
  title: The Secret Barcode
  task: Each parcel has 3 stripes. Some are thin, and some are over 3 cm wide. Say how many are wide.
  worlds:
    - size: [2, 1]
      robot: {at: [0.3, 0.5]}
      lines: [[[0.6, 0.3], [0.6, 0.7]], [[0.62, 0.3], [0.62, 0.7]], [[0.64, 0.3], [0.64, 0.7]], [[0.9, 0.3], [0.9, 0.7]], [[1.2, 0.3], [1.2, 0.7]], [[1.22, 0.3], [1.22, 0.7]], [[1.24, 0.3], [1.24, 0.7]]]
      goal: {says: "2"}
    - size: [2, 1]
      robot: {at: [0.3, 0.5]}
      lines: [[[0.6, 0.3], [0.6, 0.7]], [[0.9, 0.3], [0.9, 0.7]], [[0.92, 0.3], [0.92, 0.7]], [[0.94, 0.3], [0.94, 0.7]], [[1.2, 0.3], [1.2, 0.7]]]
      goal: {says: "1"}
  star: 11
  hints:
    - Drive slowly to a stripe, and remember the distance travelled.
    - Drive on until you don't see a line. How much further was that?
lighthouse:
  title: The Lighthouse
  task: It is a dark night at sea. Find the lighthouse and stop beside it.
  worlds:
    - {size: [3, 2], robot: {at: [0.6, 0.6]}, dark: true, lights: [{at: [2.4, 1.4]}], goal: {end_near: [2.4, 1.4]}}
    - {size: [3, 2], robot: {at: [2.2, 1.4]}, dark: true, lights: [{at: [0.7, 0.6]}], goal: {end_near: [0.7, 0.6]}}
  goal: {within: 0.4, collisions: 0}
  sensors_only: true
  star: 1
  hints: [I can tell when a light is ahead and when it is near., 'Ask me "how do you find the light?".']
coward:
  title: The Coward
  task: >-
    Be a creature that is scared of light. Run each wheel faster when its own side is brighter,
    and end up 1 metre from the lamp.
  worlds:
    - {size: [4, 4], robot: {at: [1.6, 1.8]}, dark: true, lights: [{at: [2.1, 2.1]}]}
    - {size: [4, 4], robot: {at: [1.6, 2.2]}, dark: true, lights: [{at: [2.1, 1.9]}]}
    - {size: [4, 4], robot: {at: [2.4, 2], heading: 160}, dark: true, lights: [{at: [1.9, 1.9]}]}
    - {size: [4, 4], robot: {at: [2.4, 2]}, dark: true, lights: [{at: [1.9, 2.1]}]}
  goal: {keep_away: 1, collisions: 0, seconds: 25}
  sensors_only: true
  star: 1
  hints:
    - I know "the brightness on your left" and "the brightness on your right".
    - 'Start: run your left wheel at 20% + 3 * the brightness on your left and...'
moth:
  title: The Moth
  task: Now cross the wires. Run each wheel faster when the other side is brighter, and fly through the lamp's ring.
  worlds:
    - {size: [4, 3], robot: {at: [1, 1]}, dark: true, lights: [{at: [2.2, 1.8]}], goal: {visit: [[2.2, 1.8]]}}
    - {size: [4, 3], robot: {at: [1, 2]}, dark: true, lights: [{at: [2.2, 1.2]}], goal: {visit: [[2.2, 1.2]]}}
  goal: {within: 0.35, seconds: 60}
  sensors_only: true
  star: 1
  hints: [If my right wheel goes faster I swing to the left., Swap left and right in the Coward's sums.]
railway:
  title: The Railway
  task: Follow the tape through every station. The track won't always bend the same way.
  worlds:
    - size: [3, 2]
      robot: {at: [0.5, 0.5]}
      lines: [[[0.4, 0.5], [1.2, 0.5], [1.5, 0.6], [1.75, 0.8], [1.9, 1.1], [1.95, 1.6]]]
      goal: {visit: [[1.2, 0.5], [1.75, 0.8], [1.94, 1.5]]}
    - size: [3, 2]
      robot: {at: [0.5, 1.5]}
      lines: [[[0.4, 1.5], [0.9, 1.5], [1.2, 1.4], [1.5, 1.15], [1.8, 0.9], [2.1, 0.8], [2.6, 0.8]]]
      goal: {visit: [[0.9, 1.5], [1.5, 1.15], [2.5, 0.8]]}
  sensors_only: true
  star: 1
  hints: [I have a line sensor on each side., 'Ask me "how do you follow the line?".']
minotaur:
  title: The Minotaur's Maze
  task: Find your way to the lamp without a map. There is more than one maze.
  worlds:
    - size: [1.5, 1.8]
      robot: {at: [0.3, 0.3]}
      walls: [[0, 0.6, 0.9, 0.6], [0.6, 1.2, 1.5, 1.2]]
      lights: [{at: [1.2, 1.5]}]
      goal: {visit: [[1.2, 1.5]]}
    - size: [1.8, 1.3]
      robot: {at: [0.3, 0.3], heading: 90}
      walls: [[0.6, 0, 0.6, 0.7], [1.2, 0.6, 1.2, 1.3]]
      lights: [{at: [1.5, 1]}]
      goal: {visit: [[1.5, 1]]}
  goal: {within: 0.4, seconds: 300, collisions: 0}
  sensors_only: true
  star: 1
  hints: [Keep one hand on a wall and you will get there., 'Ask me "how do you solve the maze?".']
champion:
  title: Beat the Robot
  task: Win a game against me. Say "play tic tac toe on easy", and then check your answer.
  goal: {beats: [tic-tac-toe, easy]}
  hints: [Start in the centre., Try to make two lines of two at once.]
coach:
  title: The Matchbox Coach
  task: MENACE learns tic-tac-toe with beads in matchboxes. Train MENACE for 500 games, and see if it gets better.
  goal: {trains: 500}
  hints: ['Try "train menace for 100 games".', 'Ask "is menace getting better?".']
python-pizza:
  title: Pizza in Python
  task: >-
    Do Round the Corner again as a myro program: 1 metre ahead, and then 50 cm to the left.
    Check it with "nlrobot run mine.py --challenge python-pizza".
  worlds: [{size: [2, 1.5], robot: {at: [0.5, 0.5]}, boxes: [{at: [0.6, 0.7], size: [0.6, 0.6]}]}]
  goal: {end_near: [1.5, 1], collisions: 0}
  python: true
  hints:
    - Do it in English first, and say "show me my program in Python".
    - forward(1, 2) drives for 2 seconds, which is 30 cm. turnLeft(1, 0.8) is a quarter turn.
