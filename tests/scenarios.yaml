# Model-written and model-labelled. Each wording in turn takes the place of "*" among the lines.
# A number among the lines lets that many seconds pass; any other line is waited for.
worlds:
  lamp-past-a-post:
    size: [4, 3]
    dark: true
    lights: [{at: [3, 1.5]}]
    robot: {at: [1, 1.2], heading: 0}
    boxes: [{at: [1.9, 1.2], size: [0.06, 0.06]}]
  wall-1m-ahead: {size: [4, 2], robot: {at: [3, 1], heading: 0}}
  wall-in-sight: {size: [4, 2], robot: {at: [3.8, 1], heading: 0}}
  wall-on-left: {size: [4, 2], robot: {at: [2, 1.85], heading: 20}}
  wall-on-right: {size: [4, 2], robot: {at: [2, 0.15], heading: -20}}
  dark-room: {size: [3, 2], dark: true}
  one-lamp: {size: [4, 3], dark: true, lights: [{at: [2.5, 1.6]}], robot: {at: [0.8, 0.8], heading: 0}}
  tape-across: {size: [4, 2], robot: {at: [1, 1], heading: 0}, lines: [[[2, 0], [2, 2]]]}
  three-tapes:
    size: [4, 2]
    robot: {at: [1, 1], heading: 0}
    lines: [[[1.5, 0], [1.5, 2]], [[2, 0], [2, 2]], [[2.5, 0], [2.5, 2]]]
  tape-curve:
    size: [4, 4]
    robot: {at: [0.5, 0.5], heading: 0}
    lines: [[[0.4, 0.5], [1.5, 0.5], [2, 0.7], [2.4, 1.1], [2.6, 1.6], [2.6, 3.2]]]
  dark-room: {size: [3, 2], dark: true}
  one-lamp: {size: [4, 3], dark: true, lights: [{at: [2.5, 1.6]}], robot: {at: [0.8, 0.8], heading: 0}}
  tape-across: {size: [4, 2], robot: {at: [1, 1], heading: 0}, lines: [[[2, 0], [2, 2]]]}
  tape-curve:
    size: [4, 4]
    robot: {at: [0.5, 0.5], heading: 0}
    lines: [[[0.4, 0.5], [1.5, 0.5], [2, 0.7], [2.4, 1.1], [2.6, 1.6], [2.6, 3.2]]]
  one-box: {size: [4, 3], robot: {at: [1, 1.5], heading: 0}, boxes: [{at: [2, 1.3], size: [0.4, 0.4]}]}
  box-behind: {size: [4, 3], robot: {at: [3, 2], heading: 0}, boxes: [{at: [0.8, 0.6], size: [0.4, 0.4]}]}
  divided: {size: [4, 3], robot: {at: [1, 0.5], heading: 0}, walls: [[2, 0, 2, 2]], lights: [{at: [3, 0.5]}]}
  sealed: {size: [4, 3], robot: {at: [1, 1], heading: 0}, walls: [[2, 0, 2, 3]]}
  off-centre: {size: [4, 2], robot: {at: [0.6, 0.5], heading: 90}}
  along-a-wall: {size: [2, 2], robot: {at: [0.5, 0.22], heading: 0}}

scenarios:
  core/start-driving:
    lines: ["*", 2]
    expect: {x: [0.25, 0.36], y: 0, moving: true}
    wordings: [forward, Go forward., start moving, drive straight ahead]
  core/distance:
    expect: {x: 0.5, y: 0, turned: 0, moving: false}
    wordings: [go forward 50 cm, Move half a metre forward., drive ahead 0.5 meters, FORWARD FIFTY CENTIMETERS]
  core/reverse:
    expect: {x: -0.3048, turned: 0, moving: false}
    wordings: [back up one foot, go backwards 12 inches, reverse a foot]
  core/duration:
    expect: {x: [0.42, 0.48], moving: false}
    wordings: [Move for 3 seconds., go forward for three seconds, "for 3 s, drive forward"]
  core/quarter-turn:
    expect: {heading: -90, travelled: 0, moving: false}
    wordings: [right, turn right, turn 90 degrees clockwise, make a quarter turn to the right]
  core/turn-around:
    expect: {heading: 180, turned: 180, travelled: 0}
    wordings: [turn around, turn left 180, do a u-turn]
  core/turn-then-carry-on:
    lines: [forward, 1, "*", 3]
    expect: {heading: 90, y: [0.15, 0.5], moving: true}
    wordings: [left, turn left]
  core/stop:
    lines: [go forward 5 metres, 1, "*", 2]
    expect: {x: [0.13, 0.17], moving: false}
    wordings: [stop, STOP!, halt, stop moving]
  core/sequence:
    expect: {x: 0.3, y: 0.2, heading: 90, beeps: 1}
    wordings:
      - go forward 30 cm, turn left, go forward 20 cm and beep
      - Forward 30 cm. Turn left. Forward 20 cm. Beep.
      - drive 30 cm and then turn left and then drive 20 cm, then beep
  core/steps-without-amounts:
    expect: {x: 0.2, y: 0, heading: 90, moving: false}
    wordings: [go forward and turn left, "forward, then left"]
  core/rule-with-steps:
    world: wall-in-sight
    lines: ["*", 4]
    expect: {x: 3.6, heading: 90, rules: 1, moving: false}
    wordings: ["when you see a wall, back up and turn left", reverse and then turn left whenever there is an obstacle]
  core/until-wall:
    world: wall-1m-ahead
    expect: {x: [3.68, 3.85], collisions: 0, moving: false, rules: 0}
    wordings: [go forward until you see a wall, keep going until there is an obstacle ahead]
  core/beep-count:
    expect: {beeps: 3, travelled: 0}
    wordings: [beep three times, beep 3 times]
  core/say:
    expect: {said: "turn left", turned: 0}
    wordings: ['say "turn left"', "say 'turn left'"]
  core/lights:
    expect: {left_led: true, right_led: false, turned: 0}
    wordings: [turn on your left light, turn the left LED on, switch on the left light]
  core/no-wall:
    expect: {status: [answer], value: false, travelled: 0}
    wordings: ["do you see a wall?", "wall?", is there anything in front of you, "Can you see an obstacle?"]
  core/wall-on-left:
    world: wall-on-left
    expect: {status: [answer], value: true, turned: 0}
    wordings: ["do you see a wall to your left?", is there something on your left]
  core/no-wall-on-right:
    world: wall-on-left
    expect: {status: [answer], value: false, turned: 0}
    wordings: ["do you see a wall to your right?", "is there an obstacle on the right?"]
  core/rule-beeps-once:
    world: wall-1m-ahead
    lines: ["*", go forward 80 cm, 8]
    expect: {beeps: 1, rules: 1, x: 3.8}
    wordings:
      - Beep whenever you see a wall.
      - when you see a wall, beep
      - if there's something in front of you then beep
      - every time you detect an obstacle beep
  core/rule-turns-away:
    world: wall-on-right
    lines: ["*", 3]
    expect: {heading: [3, 45], travelled: 0, rules: 1, moving: false}
    wordings:
      - turn left whenever you see a wall to your right
      - if there is a wall on your right, turn left
      - when something is to the right turn to the left
  core/rule-minds-its-side:
    world: wall-on-left
    lines: ["*", 3]
    expect: {turned: 0, rules: 1}
    wordings: [turn left whenever you see a wall to your right, when there's a wall on the right turn left]
  core/rule-stops:
    world: wall-1m-ahead
    lines: ["*", forward, 12]
    expect: {x: [3.68, 3.85], collisions: 0, moving: false}
    wordings: [stop whenever you see a wall, "if you see an obstacle, stop"]
  core/stop-holds-rules:
    world: wall-in-sight
    lines: [turn left whenever you see a wall, 0.3, "*", 3]
    expect: {turned: [5, 50], moving: false, rules: 1}
    wordings: [stop]
  core/forget-one:
    world: wall-1m-ahead
    lines: [beep whenever you see a wall, stop whenever you see a wall, "*", forward, 12]
    expect: {rules: 1, beeps: 0, collisions: 0}
    wordings: [forget rule 1, delete the first rule, remove rule one]
  core/forget-all:
    lines: [beep whenever you see a wall, back up whenever you are stuck, "*"]
    expect: {rules: 0}
    wordings: [forget all the rules, clear your rules]
  core/list-rules:
    lines: [beep whenever you see a wall, "*"]
    expect: {text: beep, rules: 1, beeps: 0}
    wordings: ["what are your rules?", list the rules, rules]
  core/negation:
    lines: ["*", 2]
    expect: {status: [ok, answer, refused, question], turned: 0, travelled: 0, rules: 0}
    wordings: ["don't turn left", "don’t move", do not go forward, never turn right]
  core/impossible-part:
    lines: ["*", 2]
    expect: {status: [refused, question], turned: 0, travelled: 0, rules: 0}
    wordings:
      - go forward 1 metre and pick up the ball
      - turn left whenever you see a cat
      - fly forward two feet
      - drive to the kitchen
  talk/numbers:
    expect: {x: 1.5, turned: 0, moving: false}
    wordings: [go forward a metre and a half, forward 1 1/2 m, "move 1,5 m", go one point five meters, drive 150cm]
  talk/typos:
    expect: {x: 0.4, heading: 90}
    wordings: [go foward 40 cm then trun left, move forwrad 40 centimters and turn lfet,
      go foward for forty cm and turn left]
  talk/self-correction:
    expect: {heading: -45, turned: 45}
    wordings: ["turn left, no, right 45 degrees", turn right thirty sorry forty five degrees]
  talk/ask-for-unit:
    lines: ["*", feet]
    expect: {status: [question], x: 0.9144}
    wordings: [go forward 3, move ahead three]
  talk/after-before:
    expect: {x: 0, y: 0.3, heading: 90}
    wordings: [go forward 30 cm after turning left, "before you go forward 30 cm, turn left", "go forward 30 cm, but first turn left"]
  talk/again:
    lines: [go forward 20 cm, "*"]
    expect: {x: 0.4, moving: false}
    wordings: [again, do that again, one more time, another 20 cm]
  talk/repeat:
    expect: {x: 0, y: 0, travelled: 0.8, turned: 360}
    wordings:
      - "repeat 4 times: go forward 20 cm and turn right"
      - go forward 20 cm and turn right, four times
  talk/square:
    expect: {x: 0, y: 0, travelled: 1.2}
    wordings: [draw a square with 30 cm sides, drive in a 30 cm square]
  talk/slowly:
    lines: ["*", 4]
    expect: {x: [0.05, 0.45], moving: true, turned: 0}
    wordings: [go forward slowly, drive at half speed]
  talk/come-back:
    lines: [go forward 40 cm, turn left, go forward 30 cm, "*"]
    expect: {x: 0, y: 0, moving: false}
    wordings: [go back to where you started, go home]
  talk/compass:
    expect: {x: 0, y: 0.6096, heading: 90}
    wordings: [go north two feet, face north and move 2 ft]
  talk/how-far:
    lines: [go forward 40 cm, turn left, go forward 30 cm, "*"]
    expect: {status: [answer], value: [0.69, 0.71], travelled: 0.7}
    wordings: ["how far have you travelled?", what distance did you drive]
  talk/is-it-dark:
    world: dark-room
    expect: {status: [answer], value: true}
    wordings: ["is it dark?", is it dark in here]
  talk/until-line:
    world: tape-across
    expect: {x: [1.9, 2.08], moving: false}
    wordings: [go forward until you reach the line, drive until you are on a line]
  talk/whichever-first:
    world: wall-1m-ahead
    expect: {x: [3.68, 3.85], collisions: 0, moving: false, rules: 0}
    wordings: [go forward 2 metres or until you see a wall, drive for 20 seconds unless you see a wall]
  talk/while-is-undone:
    world: wall-in-sight
    lines: ["*", 1, back up 50 cm, 5]
    expect: {left_led: false, rules: 1, x: 3.3}
    wordings: [keep your left light on while you see a wall, "as long as there is a wall ahead, turn on the left light"]
  talk/while-holds:
    world: wall-in-sight
    lines: ["*", 1]
    expect: {left_led: true, rules: 1, turned: 0}
    wordings: [keep your left light on while you see a wall, "as long as there is a wall ahead, turn on the left light"]
  talk/and-not:
    world: wall-on-left
    lines: ["*", 1]
    expect: {beeps: 1, rules: 1}
    wordings: [beep when there is a wall on your left but not on your right, "if you see a wall to the left and it isn't dark, beep"]
  talk/unless:
    world: wall-in-sight
    lines: ["*", 1, back up 50 cm, make it dark, go forward 50 cm]
    expect: {beeps: 1, rules: 1}
    wordings: [beep whenever you see a wall unless it is not dark, beep when you see a wall and it is dark]
  talk/only-once:
    world: wall-1m-ahead
    lines: ["*", go forward 80 cm, back up 50 cm, go forward 50 cm]
    expect: {beeps: 1, rules: 0}
    wordings: [beep the next time you see a wall, "the first time you see a wall, beep"]
  talk/timer:
    lines: ["*", 10.5]
    expect: {beeps: [5, 6]}
    wordings: [beep every 2 seconds, "every two seconds, beep"]
  talk/test-once:
    world: wall-1m-ahead
    expect: {x: 3.2, heading: -90, rules: 0}
    wordings: ["go forward 20 cm, then if you see a wall turn left, otherwise turn right"]
  talk/replace-rule:
    world: wall-in-sight
    lines: [beep whenever it is dark, back up whenever you see a wall, 0, "*", 4]
    expect: {rules: 2, heading: [20, 175], x: [3.75, 3.81]}
    wordings: [turn left whenever you see a wall, "when you see a wall, turn left instead"]
  talk/forget-by-meaning:
    world: wall-1m-ahead
    lines: [beep whenever you see a wall, back up whenever you are stuck, "*", go forward 80 cm]
    expect: {rules: 1, beeps: 0, x: 3.8}
    wordings: [stop beeping when you see a wall, "don't beep at walls any more", forget the rule about beeping]
  talk/undo:
    lines: [beep whenever you see a wall, forget all the rules, "*"]
    expect: {rules: 1}
    wordings: [undo, undo that]
  talk/why:
    world: wall-on-right
    lines: [turn left whenever you see a wall to your right, 3, "*"]
    expect: {status: [answer], text: wall, heading: [3, 45]}
    wordings: ["why did you turn?", "why did you do that?", why]
  talk/teach:
    lines: ["*", wiggle twice]
    expect: {turned: 120, heading: 0, travelled: 0}
    wordings:
      - to wiggle, turn left 30 degrees and then turn right 30 degrees
      - wiggle means turn left 30 degrees then turn right 30 degrees
      - when I say wiggle, turn left 30 degrees and turn right 30 degrees
  talk/teach-with-amount:
    lines: ["to hop a distance, go forward that distance and beep", "*"]
    expect: {x: 0.25, beeps: 1}
    wordings: [hop 25 cm]
  talk/teach-a-condition:
    world: wall-in-sight
    lines: ["*", beep whenever you are trapped, 1]
    expect: {beeps: 1}
    wordings:
      - you are trapped when you see a wall on your left and a wall on your right
      - trapped means there is a wall on both sides
  talk/avoid-walls:
    world: room
    lines: ["*", 60]
    expect: {collisions: 0, travelled: [4, 9.1], moving: true}
    wordings: [wander around without hitting anything, explore the room, drive around and avoid the walls]
  talk/follow-line:
    world: tape-curve
    lines: ["*", 60]
    expect: {x: [2.3, 2.9], y: [1.7, 3.6], collisions: 0}
    wordings: [follow the line, stay on the black line]
  talk/seek-light:
    world: one-lamp
    lines: ["*", 30]
    expect: {x: [2.0, 3.0], y: [1.1, 2.1]}
    wordings: [go towards the light, follow the light, find the lamp]
  talk/not-an-order:
    lines: ["*", 2]
    expect: {status: [ok, answer, refused, question], turned: 0, travelled: 0, rules: 0}
    wordings: ["that's right", "all right, thanks", "did you turn left?", "I left my keys at home", "what does go forward mean?"]

  games/start-tic-tac-toe:
    expect: {game: tic-tac-toe, mine: ""}
    wordings: [play tic tac toe, "Let's play noughts and crosses!", can we play tic-tac-toe]
  games/start-connect-four:
    expect: {game: connect-four, mine: ""}
    wordings: [play connect four, I want to play Connect 4, play four in a row]
  games/start-rock-paper-scissors:
    expect: {game: rock-paper-scissors}
    wordings: [play rock paper scissors, "let's play paper, scissors, rock", how about rock paper scissors]
  games/centre:
    lines: [play tic tac toe, "*"]
    expect: {mine: "2,2", travelled: 0}
    wordings:
      [center, I'll take the middle, "5", put my X in the centre square,
       right in the middle, "Right, I'll take the middle", ill go middle, b2, "2,2"]
  games/corner:
    lines: [play tic tac toe, "*"]
    expect: {mine: "1,3", turned: 0}
    wordings:
      [top right, the upper right-hand corner, row 1 column 3, square three,
       mark the last square in the top row, c1, "top left, no, top right", Top row. On the right.]
  games/edge:
    lines: [play tic tac toe, "*"]
    expect: {mine: "2,1", turned: 0}
    wordings:
      [middle left, left of the centre, "second row, first column",
       the middle one on the left side, halfway down the left-hand side, the left of the middle row, a2]
  games/ambiguous:
    lines: [play tic tac toe, "*"]
    expect: {status: [question], mine: "", turned: 0}
    wordings:
      [a corner, top row,
       left, go left, next to the centre, "Right, middle", anywhere]
  games/taken:
    lines: [play tic tac toe, center, "*"]
    expect: {status: [refused, question], mine: "2,2"}
    wordings: [center, "5", square 12]
  games/take-back:
    lines: [play tic tac toe, center, "*"]
    expect: {game: tic-tac-toe, pieces: 0}
    wordings:
      [undo, take that back,
       "oops, wrong square, undo", I want my move back]
  games/resign:
    lines: [play tic tac toe, center, "*"]
    expect: {result: robot}
    wordings:
      [I resign, I give up,
       ugh fine you win, I think I'd better resign]
  games/column:
    lines: [play connect four, "*"]
    expect: {mine: "6,2", turned: 0}
    wordings:
      [column 2, drop it in the second column, second from the left,
       drop my counter down the second slot, the second row from the left, one in from the left]
  games/last-column:
    lines: [play connect four, "*"]
    expect: {mine: "6,7", turned: 0}
    wordings:
      [far right, the last column, seven,
       all the way to the right, the last one on the right]
  games/robot-still-listens:
    lines: [play tic tac toe, "*", center]
    expect: {heading: 90, mine: "2,2"}
    wordings:
      [turn left 90 degrees,
       turn left through a right angle]
  games/no-move:
    lines: [play tic tac toe, "*"]
    expect: {status: [refused], pieces: 0, turned: 0}
    wordings: [don't take the centre, not the centre, "is the centre free?", top left or top right,
      "put my O in the centre", "row 4 column 1", "0", block you, under your last one, 1 to 5]

  exact/there-and-back:
    expect: {x: 0, y: 0, travelled: 0.8, moving: false}
    wordings: [go forward 40 cm and come back, "drive 40 cm, then come back", go 40 cm and back]
  exact/wall-and-back:
    world: wall-1m-ahead
    expect: {x: 3, y: 1, travelled: [1.3, 1.75], collisions: 0, moving: false}
    wordings: [go to the wall and back, go to the wall and come back]
  exact/wall-and-back-repeated:
    world: wall-1m-ahead
    expect: {x: 3, y: 1, travelled: [3.9, 5.25], collisions: 0, moving: false}
    wordings: [go to the wall and come back 3 times]
  exact/back-and-forth:
    expect: {x: 0, y: 0, travelled: 1.2, moving: false}
    wordings: [go back and forth 3 times, go forward and backward three times]
  exact/count-covers-the-pair:
    expect: {heading: 0, turned: 540, travelled: 0}
    wordings: [turn left and right 3 times]
  exact/count-covers-the-last:
    expect: {x: 0.3, beeps: 2}
    wordings: [go forward 30 cm and beep twice]
  exact/vague-then-measured:
    expect: {x: 0.6096, turned: 0, moving: false}
    wordings: ["go on ahead, go two feet", "keep going uh go forward two feet"]
  exact/side-first:
    expect: {heading: -30, travelled: 0}
    wordings: ["to the right, go thirty degrees", make a 30 degree angle to the right, turn right 30 degrees to your right]
  exact/another-angle:
    lines: [turn left 20 degrees, "*"]
    expect: {heading: 50, travelled: 0}
    wordings: [another thirty to the left, "30 more"]
  exact/look-around:
    expect: {travelled: 0, turned: [180, 720], heading: 0, moving: false}
    wordings: [look around, have a look round]
  exact/spread-over-a-spin:
    expect: {pictures: 6, turned: 360, pictures_over: [2, 600]}
    wordings: [take 6 pictures while you spin around]
  exact/show-is-not-take:
    lines: [take a picture, "*"]
    expect: {pictures: 1}
    wordings: [show me the picture]
  exact/a-rest-is-silent:
    expect: {beeps: 0}
    wordings: [play a rest]
  exact/last-move-only:
    lines: [go forward 30 cm, go forward 20 cm, "*"]
    expect: {status: [answer], value: 0.2}
    wordings: ["how far was that?"]
  exact/never:
    lines: [never go backwards, "*"]
    expect: {status: [refused, question], travelled: 0}
    wordings: [back up 20 cm, "go forward 10 cm, then reverse 10 cm"]
  exact/an-order-is-no-lesson:
    expect: {x: 0.3, words: 0}
    wordings: ["you need to go forward 30 cm", "I want you to to go forward 30 cm"]
  exact/whole-or-none:
    expect: {status: [refused, question], left_led: false, rules: 0}
    wordings: ["lights on, then faster", "beep when you see a wall. slow down"]
  exact/stop-lifts-the-pen:
    lines: [draw a square with 50 cm sides, 1, "*", 1]
    expect: {pen_down: false, moving: false}
    wordings: [stop]
  exact/letters-are-names:
    lines: ["to letter a, beep twice", "to letter kay, turn left", "*"]
    expect: {beeps: 2, turned: 0, words: 2}
    wordings: [letter a]
  exact/seek-and-avoid:
    world: lamp-past-a-post
    lines: ["*", 90]
    expect: {near: [3, 1.5, 0.6], collisions: 0}
    wordings: [avoid walls and go toward the light]
  exact/sideways-until:
    world: wall-1m-ahead
    lines: ["*", 20]
    expect: {x: 3, y: [1.65, 1.85], heading: 90, moving: false}
    wordings: [go left until you see a wall, head off to your left until something is in the way]
  exact/sideways-by:
    expect: {x: 0, y: -0.5, heading: -90}
    wordings: [walk right 50 cm]
  exact/run-is-a-drive:
    expect: {y: 0.4, heading: 90, moving: false}
    wordings: [turn left and run twice]
  exact/stop-after:
    lines: [go backward, 0, "*", 6]
    expect: {x: [-0.22, -0.19], moving: false}
    wordings: [stop after moving 20 cm, stop after 20 cm]
  exact/nothing-to-learn:
    lines: ["*", 2]
    expect: {status: [refused, question, answer], travelled: 0, turned: 0, words: 0, places: 0, rules: 0}
    wordings: [make this tower taller, plant a flower where you are standing, "to back, beep", cover]
  exact/nested-if:
    world: wall-1m-ahead
    lines: [make it dark, "*", go forward until you see a wall, 8]
    expect: {beeps: 1}
    wordings: ["if it is dark, if you see a wall, beep"]
  exact/block-without-a-colon:
    expect: {beeps: 1, travelled: 0.4, turned: 360}
    wordings: ["Beep\nRepeat 4 times\n    Go forward 10 cm\n    Turn left"]
  exact/unit-is-remembered:
    lines: [measure in centimetres, "*"]
    expect: {x: 0.3, y: -0.2}
    wordings: ["forward 30, right 90, forward 20", fd 30 rt 90 fd 20]
  numbers/name-a-length:
    lines: ["*", go forward size]
    expect: {x: 0.3}
    wordings: [let size be 30 cm, set size to 30 cm, size = 30 cm, size is 30 cm]
  numbers/add:
    lines: [set score to 4, "*", "what is score?", say score]
    expect: {said: "7", travelled: 0}
    wordings: [add 3 to score, increase the score by three, set score to score + 3]
  numbers/ask:
    lines: [let gap be 25 cm, double gap, "*"]
    expect: {status: [answer], value: 0.5}
    wordings: ["what is gap?", "what's the gap"]
  numbers/sum:
    expect: {status: [answer], value: 42}
    wordings: ["what is 6 times 7?", "what is 2 + 8 * 5"]
  numbers/sum-as-an-amount:
    lines: [let sides be 5, "*"]
    expect: {heading: 72, travelled: 0}
    wordings: [turn left 360 / sides degrees, turn left 360 divided by sides degrees]
  numbers/units-must-agree:
    lines: [let gap be 25 cm, "*"]
    expect: {status: [refused, question], travelled: 0, beeps: 0}
    wordings: [beep and add 3 seconds to gap, turn left gap]
  numbers/growing-steps:
    lines: [let side be 10 cm, "*"]
    expect: {x: -0.2, y: -0.2, travelled: 1.0}
    wordings: ["repeat 4 times: go forward side, turn left and add 10 cm to side"]
  numbers/compare:
    lines: [set count to 0, "*"]
    expect: {beeps: 3}
    wordings: ["repeat until count is 3: beep and add 1 to count", "repeat while count is less than 3: beep and add 1 to count"]
  numbers/count-aloud:
    expect: {said: "1 2 3 4 5", travelled: 0}
    wordings: [count to five, count from 1 to 5]
  numbers/count-lines:
    world: three-tapes
    lines: [set count to 0, "*", go forward 1.8 metres, say count]
    expect: {said: "3"}
    wordings: [add 1 to count whenever you see a line]
  numbers/how-many-lines:
    world: three-tapes
    lines: [count the lines, go forward 1.8 metres, "*"]
    expect: {status: [answer], value: 3}
    wordings: ["how many lines did you see?"]
  numbers/second-line:
    world: three-tapes
    expect: {x: [1.9, 2.1], moving: false}
    wordings: [go forward until the second line, go forward and stop after the second line]
    lines: ["*", 15]
  numbers/say-a-reading:
    lines: [go forward 40 cm, "*"]
    expect: {said: "40"}
    wordings: [say how far you have gone, say the distance you have travelled]
  numbers/quoted-stays-text:
    lines: [set score to 4, "*"]
    expect: {said: "score"}
    wordings: ['say "score"']
  numbers/reading-in-a-condition:
    world: wall-1m-ahead
    lines: ["*", 1]
    expect: {beeps: 1, rules: 1}
    wordings: [beep when the brightness is above 50%, beep if your battery is more than 7 volts]
  numbers/how-long:
    lines: [go forward 60 cm, "*"]
    expect: {status: [answer], value: [3.9, 4.2]}
    wordings: ["how long did that take?"]
  numbers/random-length:
    expect: {x: [0.1, 0.5], turned: 0, moving: false}
    wordings: [go forward a random distance between 10 and 50 cm]
  numbers/random-side:
    expect: {turned: 90, travelled: 0}
    wordings: [turn left or right at random, randomly turn left or right]
  numbers/random-walk:
    world: room
    lines: ["*", 60]
    expect: {travelled: [2, 9], turned: [360, 100000], collisions: 0}
    wordings: [do a random walk]
  numbers/wheels:
    expect: {heading: 28, travelled: [0.1, 0.125], moving: false}
    wordings: [run your left wheel at 50% and your right wheel at 100% for 1 second]
  numbers/named-inputs:
    lines: ["to oblong a width and a height, repeat twice: go forward width, turn left, go forward height and turn left", "*"]
    expect: {x: 0, y: 0, travelled: 1.0}
    wordings: [oblong 30 cm and 20 cm, oblong 30 cm by 20 cm, oblong with width 30 cm and height 20 cm]
  numbers/record:
    lines: ["*", go forward 75 cm]
    expect: {rows: [5, 7], said: ""}
    wordings: [record the brightness every second, log the light level once a second]

  # ---- places: trips planned on the map, and behaviours that use the sensors ----
  places/to-the-box:
    world: box-behind
    expect: {near: [1.0, 0.8, 0.6], collisions: 0, moving: false}
    wordings: [go to the box, drive over to the box]
  places/to-the-middle:
    world: off-centre
    expect: {near: [2, 1, 0.03], moving: false}
    wordings: [go to the middle, go to the centre of the room]
  places/to-a-corner:
    world: off-centre
    expect: {near: [4, 2, 0.45], collisions: 0, moving: false}
    wordings: [go to the top right corner, go to the north-east corner]
  places/round-a-wall:
    world: divided
    expect: {near: [3.2, 1, 0.03], travelled: [3.2, 4.6], collisions: 0}
    wordings: [go to x 3.2 y 1, "go to (3.2, 1)"]
  places/no-way:
    world: sealed
    expect: {status: [refused], travelled: 0, turned: 0}
    wordings: [go to x 3 y 1]
  places/home-round-a-wall:
    world: divided
    lines: [turn left, go 2 m, turn right, go 2 m, turn right, go 1.5 m, "*"]
    expect: {near: [1, 0.5, 0.03], collisions: 0}
    wordings: [go home, go back to the start]
  places/retrace:
    lines: ["go 30 cm, turn left and go 40 cm", "*"]
    expect: {x: 0, y: 0, travelled: 1.4}
    wordings: [retrace your steps, go back the way you came]
  places/past-the-box:
    world: one-box
    expect: {x: [2.5, 3.2], y: [1.45, 1.55], heading: 0, collisions: 0, moving: false}
    wordings: [go around the box, go around the obstacle]
  places/face:
    world: box-behind
    expect: {heading: [-153, -145], travelled: 0}
    wordings: [face the box, turn towards the box]
  places/how-far-to:
    world: wall-1m-ahead
    expect: {status: [answer], value: [0.89, 0.93], travelled: 0}
    wordings: ["how far is the wall?", "how far away is the wall in front of you?"]
  places/stop-short:
    world: wall-1m-ahead
    expect: {x: [3.39, 3.43], moving: false}
    wordings: [go forward and stop 50 cm from the wall]
  places/follow-the-wall:
    world: along-a-wall
    lines: ["*", 90]
    expect: {travelled: [4, 13.5], turned: [180, 100000], collisions: 0}
    wordings: [follow the wall, drive around the edge of the room]
  places/maze:
    world: maze
    expect: {near: [3.3, 2.1, 0.5], t: [0, 400], collisions: 0, moving: false}
    wordings: [solve the maze, find your way through the maze]

  # ---- drawing ----
  drawing/colour:
    expect: {colours: red, ink: [1.19, 1.21], pen_down: false}
    wordings: [draw a red square with 30 cm sides, draw a 30 cm square in red]
  drawing/change-pen:
    lines: [pen down, go 20 cm, "*", go 20 cm]
    expect: {colours: black blue, ink: [0.39, 0.41]}
    wordings: [use the blue pen, change the colour to blue]
  drawing/text:
    expect: {ink_height: [0.15, 0.25], ink_width: [0.3, 1.2], said: "", pen_down: false}
    wordings: ['write "HEY"', 'draw the word HEY']
  drawing/spiral:
    expect: {turned: [720, 100000], ink: [1, 30], moving: false}
    wordings: [draw a spiral]
  drawing/picture:
    expect: {ink: [0.6, 6], ink_width: [0.15, 1], ink_height: [0.15, 1], moving: false}
    wordings: [draw a heart, draw a house, draw a smiley face, draw a six pointed star]
  drawing/rectangle:
    expect: {ink: [1.19, 1.21], ink_width: [0.39, 0.41], ink_height: [0.19, 0.21]}
    wordings: [draw a rectangle 40 cm by 20 cm]
  drawing/side-by-side:
    expect: {ink: [1.24, 1.27], ink_width: [0.4, 0.7], ink_height: [0.19, 0.21]}
    wordings: [draw two circles with a radius of 10 cm]
  drawing/bigger:
    lines: [draw a square with 20 cm sides, "*"]
    expect: {ink: [1.99, 2.01]}
    wordings: [make it bigger, "again, but bigger"]

  # ---- fun: the first things that people try ----
  fun/dance:
    world: room
    expect: {turned: [180, 100000], near: [1.5, 1, 0.3], collisions: 0, moving: false}
    wordings: [dance, do a happy dance]
  fun/zigzag:
    lines: ["*", 30]
    expect: {x: [0.3, 5], turned: [180, 100000]}
    wordings: [zigzag, drive in a zig-zag]
  fun/figure-of-eight:
    expect: {x: 0, y: 0, turned: [700, 740], moving: false}
    wordings: [drive in a figure of eight]
  fun/bounce:
    world: room
    lines: ["*", 60]
    expect: {travelled: [4, 9], collisions: 0}
    wordings: [bounce off the walls]
  fun/do-not-crash:
    world: wall-1m-ahead
    lines: ["*", go forward 2 metres, 30]
    expect: {collisions: 0}
    wordings: ["don't crash", "don't bump into anything"]
  fun/song:
    expect: {beeps: [8, 200], pitches: [3, 20], travelled: 0}
    wordings: [sing a song, play twinkle twinkle little star, play jingle bells]
