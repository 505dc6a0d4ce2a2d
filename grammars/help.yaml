# What "help" shows. The tests run each topic's examples, in order, in a new session.
start:
  about: >-
    Tell me what to do in plain English. For more, say "help" and a topic: moving, places, drawing,
    pictures, shapes, fun, tunes, sounds, lights, behaviours, steps, questions, seeing, rules, teaching, values, chance, recording, mistakes, why, games,
    worlds, scripts, python, challenges, thymio or keys.
  examples:
    - dance
    - draw a red heart
    - go to the box
    - do you see a wall?
    - turn right whenever you see a wall
    - move for 60 seconds
moving:
  about: >-
    With no amount I drive until you say stop, and I turn a quarter turn.
  examples:
    - forward
    - turn left 45 degrees
    - back up one foot
    - go forward slowly for 3 seconds
    - go 40 cm and come back
    - measure in centimetres
    - fd 20 rt 90
    - keep turning right
    - stop after 180 degrees
    - stop
sounds:
  about: I can beep, and I print what you ask me to say.
  examples:
    - beep 3 times
    - beep for 1 second at 440 Hz
    - make a long low beep
    - say "good morning"
lights:
  about: "I have three lights: left, centre and right."
  examples:
    - turn on your left light
    - blink your lights twice
    - lights off
    - keep your right light on while you see a wall
drawing:
  about: My pen leaves ink on the floor, and my camera saves a picture of what I see.
  examples:
    - use the blue pen
    - pen down
    - "repeat 4 times: go forward 30 cm and turn left"
    - pen up
    - use a thick pen
    - write "Hi" in orange
    - save my drawing
    - take a picture
    - clear the ink
shapes:
  about: I know polygons and circles, the compass, and the way back to places.
  examples:
    - draw a square with 30 cm sides
    - remember this place as the garage
    - drive in a small circle
    - go north 40 cm
    - go to the garage
seeing:
  about: >-
    A Scribbler's camera picks out red, orange, yellow, green, blue, purple and pink. It knows colours, not
    shapes. On the page, drag a ball and I will follow it.
  examples:
    - put a red ball 80 cm in front of you
    - do you see something red?
    - what colours do you see?
    - beep when you see something green
    - find the red ball
    - follow the red ball
    - move the red ball to x 0.5 y 0.5
    - stop
places:
  about: I find my way round walls and boxes by my map. On the page, click the map to send me there.
  examples:
    - go to the box
    - call the box the shop
    - go to the top right corner
    - how far is the shop?
    - go to x 1 y 0.5
    - retrace your steps
    - go home
    - go forward and stop 30 cm from the wall
pictures:
  about: >-
    I can draw a star with any number of points, and these: heart, house, smiley face, sad face,
    flower, sun, moon, cloud, rainbow, tree, fir tree, cat, dog, fish, bird, butterfly, rabbit,
    dinosaur, unicorn, snowman, person, robot, car, boat, rocket, balloon, ice cream, crown, arrow,
    diamond, cross, oval, spiral, square spiral, staircase, wave, zigzag, football, cake, pizza,
    castle, snake, mountain.
  examples:
    - go to x 0.3 y 0.4 and face east
    - draw a small cat
    - make it bigger
    - draw a rainbow
    - draw a circle and a square
    - draw a gold star with 7 points
fun:
  about: >-
    I dance, and you can drive me with the arrow keys: pick Drive on the page, or press Ctrl-K in a
    terminal. "Do that again" replays what you drove.
  examples:
    - dance
    - do a robot dance
    - waltz
    - nod
    - shake
    - celebrate
    - zigzag
    - when I press space, beep
tunes:
  about: >-
    I know Twinkle Twinkle, Jingle Bells, Happy Birthday, Mary Had a Little Lamb, Frere Jacques, Ode to
    Joy, Old MacDonald, London Bridge, Row Your Boat, Hot Cross Buns and Yankee Doodle.
  examples:
    - play twinkle twinkle
    - play old macdonald fast
    - play ode to joy at 90 beats a minute
    - play C, E, a rest and long G
    - how do you play jingle bells?
behaviours:
  about: These go by my sensors, and are written in English that you can copy and change.
  examples:
    - bounce off the walls for 20 seconds
    - follow the wall on your left for 20 seconds
    - switch to the maze and solve the maze
    - how do you solve the maze?
    - switch to the track and do a lap
    - don't crash
steps:
  about: >-
    I do steps in order. A new motion replaces the one I am on, unless it starts with "then".
  examples:
    - go forward 30 cm, turn left, then beep
    - then wait 2 seconds and back up a bit
    - go forward until you see a wall
    - turn left until the way is clear
    - "repeat until you see a wall: go forward 10 cm and beep"
questions:
  about: My wall sensors look ahead to each side, and behind. They see about 20 cm.
  examples:
    - is there anything on your left?
    - is it dark?
    - are you on a line?
    - are you stuck?
    - how is your battery?
    - look around
    - where are you?
    - how far was that?
rules:
  about: >-
    A rule keeps watch until you forget it. When two want my wheels, the one with the higher
    priority wins, then the more specific one, then the newer one.
  examples:
    - beep whenever you see a wall
    - if you see a wall to your left, turn right
    - when you are stuck, back up and turn left
    - what are your rules?
    - rule 3 is more important than rule 2
    - pause rule 1
    - resume rule 1
    - forget rule 2
    - never take a picture
    - undo
    - redo the last change
    - forget all the rules
teaching:
  about: You can teach me actions, conditions and other names for things. A chat keeps them.
  examples:
    - to wiggle, turn left 30 degrees and turn right 30 degrees
    - to hop a distance, go forward that distance and beep
    - you are trapped when you see a wall on both sides
    - port means left
    - hop 20 cm, turn port and wiggle twice
    - list my words
    - how do you follow the line?
    - forget wiggle
values:
  about: I can name a number or an amount, do sums, and use either wherever an amount goes.
  examples:
    - let size be 10 cm
    - "repeat 4 times: go forward size, turn left and add 5 cm to size"
    - what is size * 2?
    - if size is more than 25 cm, beep
    - count to 5
    - "to polygon sides and a size, repeat sides times: go forward size and turn left 360 / sides degrees"
    - polygon 5 and 10 cm
    - run your left wheel at 50% and your right wheel at 100% for 2 seconds
    - list my values
chance:
  about: I can leave things to chance.
  examples:
    - flip a coin
    - roll a die
    - turn left or right at random
    - go forward a random distance between 10 and 30 cm
    - pick a random number from 1 to 100
recording:
  about: I can measure things, and keep a table of readings.
  examples:
    - record the brightness and your heading
    - record the brightness while you turn around
    - record the distance travelled every second
    - start the stopwatch
    - go forward 50 cm
    - what is the stopwatch?
    - plot it
    - stop recording
mistakes:
  about: >-
    If I can't follow a line, I do none of it and may suggest others: say "yes" for the first, or a
    number. "Undo" takes back the last change to my rules, my words or the world.
  examples:
    - put a wall in front of you
    - undo
    - redo the last change
    - turn left and beep twice
    - that's not what I meant
why:
  about: I keep track of what I did, and can tell you what made me do it.
  examples:
    - turn left whenever you see a wall
    - why didn't rule 1 fire?
    - go forward for 15 seconds
    - why did you turn?
    - did you crash?
    - how many times did you turn?
    - why aren't you moving?
games:
  about: >-
    I play tic-tac-toe, Connect Four, rock-paper-scissors, Achi, Konane, checkers and chess, on easy,
    medium or hard. I still take orders during a game.
  examples:
    - play tic tac toe on easy
    - top right
    - why did you play there?
    - hint
    - take that back
    - play connect four, you go first
    - how do you play?
    - let random play lookahead 3 a hundred times
worlds:
  about: The built-in worlds are room, open, maze, track and lamp.
  examples:
    - switch to the maze
    - put a wall in front of you
    - remove the wall
    - make it dark
    - put a lamp to your left
    - reset the world
    - speed up time
scripts:
  about: A script is a text file of sentences. Saved rules are a script too.
  examples:
    - stop whenever you see a wall
    - save my rules to my-rules.txt
    - load my-rules.txt
challenges:
  about: >-
    I have a course of challenges, from a first order to Python. I check your answer by trying it.
  examples:
    - give me a challenge
    - hint
    - check my answer
    - next challenge
    - list the challenges
python:
  about: >-
    I can show what you tell me as a Python program for myro, and "nlrobot run mine.py" runs one.
  examples:
    - draw a square
    - show me that in Python
    - beep whenever you see a wall
    - save my rules to mine.py
    - show me the whole program in Python
thymio:
  about: >-
    A Thymio has coloured lights, five buttons and distance sensors, but no camera or light sensors.
    To have a simulated one, start me with "--simulate thymio".
  examples:
    - turn your top light green
    - beep when the centre button is pressed
    - press the centre button
    - go forward until the distance ahead is less than 10 cm
keys:
  about: >-
    Ctrl-C stops me. Tab completes a word. Up and Down go through what you typed before. Page Up
    and Page Down scroll our chat. Ctrl-T speeds time up. Ctrl-K lets the arrow keys drive me (on the
    page, pick Drive). Ctrl-D leaves. After a line that ends in
    a colon, type its steps, and then an empty line.
  examples:
    - goodbye
