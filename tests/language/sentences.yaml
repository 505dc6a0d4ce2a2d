# Model-written. Under `same`, each sentence means the same as its heading.
same:
  go forward 7 steps: ["seven steps forward, off you go"]
  turn left 40 degrees, then turn right 100 degrees: [turn left 40 degrees and then 100 degrees the other way]
  turn right 35 degrees 3 times: ["turn right 35 degrees, and again, and again"]
  beep, beep and beep: [beep beep beep]
  go forward 25 cm, then turn right:
    - go forward 25 cm. right
    - go 25 cm, right
    - "1 go forw- forward 25 cm\n2 right"
  go forward for 5 seconds, then stop, then turn left:
    - go forward, stop after 5 seconds, turn left
  every 10 seconds, say "hello": [say hello every ten seconds, say hello each 10 s]
  say "I love every day of it": [say I love every day of it]
  go forward: [go, straight ahead, go right ahead, go ahead and start moving, forward forever]
  go backward: [back, reverse, back up, go straight back, start reversing, drive in reverse]
  go forward 20 cm: [take a step forward, step forward, go forward 200 mm, "go forward, 20 cm"]
  go forward 10 cm: [go forward a bit, forward a little, move ahead slightly]
  go forward 1.5 metres:
    - go forward a metre and a half
    - forward 1 1/2 m
    - move 1,5 m
    - go one point five meters
    - drive 150cm
    - go 1 metre and 50 cm
    - go 1½ metres
    - go one and a half metres
  go forward 105 cm: [go forward a hundred and five centimetres, go 1 m 5 cm]
  go forward 30 inches: [go forward 2 feet 6 inches, "forward 2' 6\"", go 2 ft. 6 in.]
  go forward for 3 seconds: [spend three seconds driving, go forward 3s, go forward 3000 ms]
  go forward slowly: [drive at half speed, creep forward, go at 50% speed, slowly go, go at speed 0.5]
  turn right 90 degrees: [right, turn right now, take a right, make a right turn, turn right 90°, face right]
  turn left 45 degrees: [left 45, rotate forty-five degrees anticlockwise, make a 45-degree left turn]
  turn left 15 degrees: [turn left a bit, turn slightly to the left]
  turn left 180 degrees: [turn around, do a one eighty, about face, turn back, half a turn, turn 180]
  turn left 360 degrees: [spin, spin around, do a full turn, turn all the way round]
  keep turning left: [start spinning, keep spinning around, turn left forever, spin in circles]
  stop: [stop right now, "stop, stop!", stop stop stop, wait, stop everything, "don't move", freeze]
  go forward 1 m: ["go forward 1 m, right now", "go forward 1 m  # a comment", "ＧＯ forward １ m"]
  go forward 20 cm, then turn left 90 degrees:
    - go forward and turn left
    - Forward. Left.
    - forward 20 cm left 90
    - go forward 20 cm turn left
    - turn left after going forward 20 cm
    - before you turn left, go forward 20 cm
    - "go forward 20 cm\nturn left"
  turn right 90 degrees, then go forward 20 cm: ["right, forward 20 cm", "right, then go forward 20 cm"]
  (go forward 20 cm, then turn right 90 degrees) 4 times:
    - "repeat 4 times: go forward 20 cm and turn right"
    - go forward and turn right, four times
    - go forward 20 cm and turn right, and do that 4 times
    - repeat go forward 20 cm, turn right 4 times
  go forward until you see a wall:
    - go forward and stop when you see a wall
    - go forward and stop at the wall
    - carry on till there's something in your way
    - until you see a wall, go forward
    - go forward, and if you see a wall, stop
  go forward until you are stuck: [drive until you bump into something, go until you hit a wall]
  turn left until you don't see a wall: [turn left until the way is clear, spin around until you see nothing]
  wait 2 seconds, then stop: [stop after 2 seconds, "in two seconds, stop"]
  beep 3 times: [three beeps, beep x3, make 3 beeps, beep 3]
  beep for 1 second at 440 Hz: [play a 440 hertz tone for one second, beep at 0.44 kHz for 1 s]
  beep for 1 second at 220 Hz: [make a long low beep]
  say "hello", then beep: [say hello and beep, say “hello” then beep, "say: hello, beep"]
  say "I'm here, class": ["say I'm here, class", "say 'I'm here, class' please"]
  say "this is fun": [say this is fun, "say this: this is fun"]
  load "my-rules.txt": [load my-rules.txt, load the file my-rules.txt please, run my-rules.txt.]
  load "../file.txt": [load ../file.txt]
  save my rules to "file.txt": [save my rules to file.txt, save as file.txt]
  turn on your left light: [left light on, turn left light on, light up the left LED, "I'd like the left light on"]
  turn on your left and right lights: [both lights on, turn on the left light and the right light]
  turn off your lights: [lights out, switch all the lights off]
  lower your pen: [pen down, put the pen down, start drawing]
  take a picture: [photo, send me a photo, show me what you see]
  whenever you see a wall, beep:
    - beep at walls
    - always beep when there's an obstacle
    - "new rule: if something is in front of you then beep"
    - if wall beep
    - I want you to beep every time you detect anything
  whenever you see a wall to your right, turn left:
    - spin left whenever something is on your right
    - turn left if obstacle detected on the right
    - when your right sensor sees something, turn left
    - "if wall right, left"
    - when you see a wall on the right, turn away
  whenever you see a wall to your left, turn right: [turn away when there is a wall on the left]
  whenever you don't see a wall and you don't see a line, beep: [beep when you don't see a wall or a line, beep if there is no wall or line]
  whenever you see a wall, stop: [stop moving when you see a wall, stop before you hit a wall]
  Whenever you see a wall, turn left. Go forward.:
    - go forward and turn left whenever you see a wall
    - turn left when you see a wall, go forward
  Whenever it is dark, beep. Whenever it is not dark, blink.: ["if it is dark, beep, otherwise blink", If it is dark beep. Otherwise blink.]
  Whenever it is dark, beep. Whenever you are stuck, blink.:
    - if it is dark, beep, and if you are stuck, blink
    - beep when it is dark and blink when you are stuck
    - when it is dark beep when you are stuck blink
  do you see a wall to your left?: ["on your left, is there a wall?", "is your left side blocked?", "wall on the left?"]
  is your battery low?: ["battery low?", "do you need new batteries?"]
  forget rule 2: [delete the second rule, "get rid of rule #2", remove rule number two]
  pause all the rules: [ignore your rules for a while, turn the rules off]
  don't turn left: [dont turn left, stop turning left, "please don’t turn left any more"]
  turn right 35 degrees:
    - turn left, no, right 35 degrees
    - Turn left. No, wait, right 35 degrees.
    - turn right twenty sorry thirty five degrees
    - turn right three five degrees
    - tu turn uh turn right thirty five degrees
    - can you move can you turn right 35 degrees
    - turn left uh right 35 degrees
    - turn slightly right, about 35 degrees
    - turn right 35 degrees, not left
    - instead of going back, turn right 35 degrees
  go forward 175 cm: [go one metre seventy five, move forward around 175 cm, "go forward 175 feet, er, 175 cm"]
  go forward 6 feet and take a picture:
    - forward six feet photo
    - got it, move ahead six feet and show me what you see
    - if you could move up 6 feet and send an updated image that would be great
  go forward 30 cm, turn left, go forward 25 cm: [forward thirty centimeters turn left forward twenty five centimeters]
  beep while you go forward: [go forward and beep at the same time, "as you go forward, beep"]
  follow the line: [stay on the line, drive along the black tape until it ends]
  find the light: [find the lamp, head towards the light like a moth]
  wander: [drive around, "explore the room, and don't bump into anything"]
  face north and go forward 1 metre: [go north 1 m, drive 100 cm due north]
  The next time you see a wall 3 times, beep.: [beep after you have seen a wall three times, beep the third time you see a wall]
  The next time you see a line, blink.: ["just this once, blink when you see a line", when you next see a line blink]
  Every 5 seconds while it is dark, beep.: [every 5 seconds beep while it is dark, beep every five seconds if it is dark]
  To wiggle, turn left 30 degrees.:
    - wiggle means turn left 30 degrees
    - when I say wiggle, turn left 30 degrees
    - "To wiggle:\n    turn left 30 degrees"
    - turn left 30 degrees. Call that wiggle.
  undo: ["I didn't mean it, undo", no undo, take that back]
  never go backward: [don't ever reverse, you must not go backwards, "from now on, don't back up"]
  go forward 40 cm, then come back:
    - go 40 cm and back
    - drive out 40 cm and return
    - go forward 40 cm, then go back to where you started
    - "Go forward 40 cm.\nCome back."
  (go forward 20 cm, then go backward 20 cm) 3 times: [move to and fro 3 times, go forward and backward three times]
  (turn left 30 degrees, then turn right 30 degrees) twice: [turn left and right 30 degrees twice, turn left 30 and right 30 twice]
  turn right 45 degrees, then turn left 45 degrees: ["turn right 45 degrees, then turn back", turn right 45 degrees and then turn the other way]
  turn right 90 degrees, then go forward 50 cm: [go right 50 cm, walk 50 cm to your right, 50 cm to the right]
  turn left 90 degrees, then go forward until you see a wall: [go left until you see a wall, walk left until you see a wall]
  go forward 2 feet: ["go on ahead, go two feet", Keep going. Go two feet., go forward at least two feet, no go forward two feet, cover 2 feet]
  turn right 30 degrees:
    - to the right, go thirty degrees
    - turn right 30 degrees to your right
    - turn to the right at a thirty degree angle
    - turn left -30
    - rt 30
    - turn right thirty feet thirty degrees
    - sooo turn right thirty inches uh degrees
    - okay go turn right thirty degrees i guess
    - turn right thirty right thirty degrees
    - right(30)
  go backward 20 cm: [go forward -20 cm, go forward minus twenty cm, go −20 cm]
  go backward 1 m, then go backward 20 cm: ["back up 1 m, then go another 20 cm"]
  go forward 1000 mm, then beep: ["go 1,000 mm, beep", "go 1 000 mm; beep", "go 1'000 mm and beep", go ١٠٠٠ mm。beep。]
  (go forward 10 cm, then turn left 90 degrees) 4 times, then beep:
    - "Repeat 4 times\n    Go forward 10 cm\n    Turn left\nBeep"
    - "repeat 4\n\tgo 10 cm\n\tleft\nend\nbeep"
    - repeat 4 [fd 10 cm lt 90] beep
    - "1. Do this 4 times\n   a) go 10 cm\n   b) turn left\n2. Beep"
  go forward 10 cm, then turn left 90 degrees, then beep:
    - "1 Go forward 10 cm\n2 Turn left\n3 Beep"
    - "• go 10 cm\n• turn left\n• beep"
    - "Step 1: go 10 cm,\nStep 2: turn left, and\nStep 3: beep"
    - "Step 1: go 10 cm. Step 2: turn left. Step 3: beep."
    - 1. go 10 cm 2. turn left 3. beep
    - "First, go 10 cm.\nSecond, turn left.\nThird, beep."
  whenever it is dark and you see a wall, beep:
    - if it is dark, if you see a wall, beep
    - when it is dark, beep if you see a wall
    - "If it is dark\n  If you see a wall\n    Beep"
  take 6 pictures while you spin: [take six pictures during a full spin, "spin around, taking 6 pictures"]
  say "ready, steady, go": ["say ready, steady, go"]
  say "hello, friend": ["say hello, friend"]
  say "Hello! How are you": ["say Hello! How are you?"]
  say your position: [say where you are]
  To "draw an a", beep.: ["to draw an A, beep"]
  don't go forward 2 feet: [no need to go forward 2 feet]
  Don't go forward. Beep.: ["don't go forward, just beep"]
  go forward 30 cm, then go forward 60 cm: ["go 30 cm, then twice as far"]
  (go forward 1 step, then beep) 4 times: [take 4 steps and beep after each one, "step forward 4 times, beeping each time"]
  turn left 90 degrees, then go forward 60 cm: ["to the left, go 60 cm"]
  beep 5 times: ["beep twice, actually make it five times"]
  beep twice, then blink: [two times beep and one time blink]
  look around: [have a look round, scan the room]
  follow the light: [chase the torch, avoid walls and follow the light]
  do you see something red: [can you see a red ball, do you see red, is there anything red, do you see a box that is red]
  is there something blue on your left: [is the blue ball on your left, do you see blue to your left]
  beep when you don't see anything green: [beep when you lose the green ball, beep when the green ball is gone, if you see nothing green beep]
  go forward until you are close to something red: [go forward until you reach the red ball, go forward until you get to the red box, go forward until the red ball is near]
  turn left until you see something pink ahead: [turn left until you are facing the pink ball]
  follow something red: [follow the red ball, chase after the red thing, keep following the red ball]
  find something yellow: [find the yellow box, look for a yellow ball, go to something yellow]
  flee something red: [run away from the red ball]
  put a blue ball in front of you: [add a blue ball, put something blue ahead]

# Each is refused, with these words in the reply.
refused:
  next week we will learn how to make it drive in a square: lost
  go forward 60 cm. Come halfway back.: lost
  in my language adelante means go forward 20 cm: lost
  go through the doorway: I can't recognise a doorway; I can sense walls, light and lines
  pick up the ball: I have no arms
  pick up the red ball: I have no arms
  do you see a ball?: only by its colour
  do you see something brown?: can pick out only red
  follow the brown ball: can pick out only red
  follow the red line: only dark tape
  stop when you see a red light: but not what it is
  do you see something red behind you?: only looks ahead
  beep when you cross something red: lost
  beep when you are away from the red ball: lost
  put the ball down: lost
  put a gold ball in front of you: can be red, orange
  say hi when it is hot: can't feel heat
  no turn left: got lost
  go to: ended too soon
  have a look in the room at the end: not what they mean together
  "To skip:": Tell me the steps
  "To skip:\n  go foward 10 cm\n  fly": 'lost at "fly"'
  to stop, go forward: would hide "stop"
  halt means go forward: would hide "stop"
  to zag, beep and zag: circular
  left means beep: its own meaning
  to hop a distance, beep: never use "that distance"
  to hop, go forward that distance: must take a distance
  go forward that distance: for teaching
  to guard, beep whenever you see a wall: not for a standing rule
  turn left while you turn right: both need my wheels
  beep every 0.01 seconds: at most
  again: haven't given me an order
  "to say hello to my friend, beep": up to 4 words
  "to back, beep": keep its own meaning
  export to mars: name of a file
  make this bigger: haven't drawn
  plant a flower where you are standing: got lost
  the goal is to turn left: got lost
  the house is dark: got lost
  sya hello: got lost
  write a story: can't tell if I should write
  say your name: or what they stand for
  say left and right: quotation marks
  go forward light: got lost
  run ahead dark: got lost
  go around the obstacle: can't find the obstacle
  Go forward. Wall on the left.: is a question
  wander, then beep: never ends
  drop everything: got lost
  keep left: got lost
  roll over: got lost
  behind you: got lost
  beep when it is no dark: got lost
  turn on no lights: not what they mean together
  don't not turn left: got lost
  go not forward 40 cm and come back: got lost
  you get the picture: got lost
  say it twice more: or what they stand for
  say I can spin and beep: quotation marks
  I get scared whenever it's dark: got lost
  "you're too far left, turn right 10 degrees": got lost
  "don't just beep, take a picture too": got lost
  go twice as far: no amount like that
  make a note: got lost
  never go fast: a plain kind of step
  never face north: a plain kind of step
  never turn off your lights: a plain kind of step
  go forward 20 cm right: got lost
  to my friend, beep: got lost
  cum back: got lost
  go forward and stop after 90 degrees: would never come
  "Never do these:\n1. Beep\n2. Blink": got lost
  "Each of these twice:\n1. Beep\n2. Blink": got lost
  "Reapeeet 4 tyyms:\n- Beep\n- Blink": lost
  "Repeat 4 times\nBeep\nBlink": Indent the steps
  never stop: always be able to stop
  stop after 20 cm: No order is moving me
  show me the picture: haven't taken a picture
  go 1.000 mm: which number
  go 1, 5 m: which number
  go ,5 m: which number
  2 Turn left: how many times, or the number of a step
  45 turn left: an angle, or the number of a step
  "Jump\nGo forward 10 cm": can't jump
  "Draw a square\n1. Go forward 10 cm\n2. Turn left": a title or an order
  you are facing north: always up the map
  turn left whenever you see a cat: 'lost at "cat"'
  go forward 1 metre and pick up the ball: 'lost at "ball"'
  move 20 cm and pick up the pencil: got lost
  go forward backward: 'lost at "backward"'
  turn left when: ended too soon
  turn left 50 cm: by degrees
  go forward 1 m for 3 seconds: not for both
  go forward 20 degrees: got lost
  say "hello: never closed
  say hello when you see a cat: quotation marks
  beep when you see a line behind you: no sensor
  beep when you don't see a wall on your left and right: neither
  beep when you don't see nothing: got lost
  don't stop until you see a wall: without "don't"
  "right?": question or an order
  "you turn left?": got lost
  I left my keys at home: got lost
  turn left turn right 30 degrees: got lost
  moving forward: got lost
  wait -5 seconds: negative
  go forward 0.00001 cm: too small
  go forward 1e99 metres: limit is 1,000 metres
  go forward 1e999: too big
  turn left a million degrees: limit
  wait 13 hours: limit is 12 hours
  beep a billion times: limit is 1,000
  beep 2.5 times: whole number
  "repeat 1000 times: beep 1000 times": too many steps
  "repeat 1000 times: go forward 900 m": too long
  beep for 2 minutes: 60 seconds
  beep at 1 Hz: from 20
  go forward at 200% speed: up to 100%
  beep when it is dark and it is not dark: never fire
  Привет, робот: simple English
  avance de deux mètres: simple English
  "go\0forward": not text
  "\e[2Jbeep": not text
  "": nothing
  "?!": nothing

# Each is asked about, with these words in the question.
asked:
  turn 100 degrees the other way: Which way
  don't no go forward two feet: Did you mean
  "repeat 2 times:\n  beep\n  turn write": (beep, then turn right 90 degrees) twice
  don't go forward, then stop, then back up: more than one way
  go forward 3: 3 what
  wait 3: seconds or minutes
  turn: left or right
  turn 45 degrees: left or right
  to finish, turn right and beep: more than one way
  turn left then right 30 degrees: more than one way
  go 50 cm after you beep and turn left: more than one way
  go left for 3 seconds: more than one way
  name this tower bob: Did you mean
  this place is a maze: Did you mean
  "wibble: turn left 30 degrees": Did you mean
  back up when you see a wall and turn left: more than one way
  go forward 50 cm and beep when it is dark: more than one way
  don't turn left, turn right: more than one way
  right then go forward 20 cm: more than one way
  stop turn left: more than one way
  "go left, go left!": more than one way
  turn write: Did you mean "turn right 90 degrees"?
  go forward tree feet: Did you mean "go forward 3 feet"?
  dnot turn left: Did you mean
