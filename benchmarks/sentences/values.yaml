# Model-written and model-labelled, from the README alone.
# Named values
- {say: "set my score to 12", does: "", values: {score: 12}}
- {say: "let the gap be 35 cm", does: "", values: {gap: 0.35}}
- {say: "make a variable called lives and start it at 3", does: "", values: {lives: 3}}
- {say: "width = 40 cm", does: "", values: {width: 0.4}}
- {say: "store the number 18 in total", does: "", values: {total: 18}}
- {say: "set a to 6 and b to 9", does: "", values: {a: 6, b: 9}}
- {say: "Let's say the angle is 72 degrees.", after: ["turn left angle"], does: "L72", values: {angle: 72}}
- {say: "give delay a value of two and a half seconds", does: "", values: {delay: 2.5}}
- {before: ["set score to 14"], say: "set best to whatever score is", does: "", values: {score: 14, best: 14}}
- {before: ["set lives to 3"], say: "how many lives do I have left?", does: "", answer: 3}
# Changing them
- {before: ["set score to 10"], say: "add five to the score", does: "", values: {score: 15}}
- {before: ["set lives to 3"], say: "take one away from lives", does: "", values: {lives: 2}}
- {before: ["set size to 15 cm"], say: "make size three times as big", does: "", values: {size: 0.45}}
- {before: ["set gap to 50 cm"], say: "halve the gap and then drive that far", does: "F25", values: {gap: 0.25}}
- {before: ["set n to 7"], say: "n = n + 1", does: "", values: {n: 8}}
- {before: ["set points to 20"], say: "change points by -4", does: "", values: {points: 16}}
- {before: ["set side to 30 cm"], say: "make side 10 cm shorter", does: "", values: {side: 0.2}}
- {before: ["set total to 6"], say: "double the total, then subtract 2 from it", does: "", values: {total: 10}}
- {before: ["set score to 31"], say: "put the score back to zero please", does: "", values: {score: 0}}
- {before: ["set length to 40 cm"], say: "increase length by 25 percent", does: "", values: {length: 0.5}}
- {before: ["set p to 2", "set q to 9"], say: "swap p and q", does: "", values: {p: 9, q: 2}}
- {before: ["set points to 4"], say: "points goes up by 3", does: "", values: {points: 7}}
# Sums, and sums as amounts
- {say: "what's 7 times 8?", does: "", answer: 56}
- {say: "work out 3 + 4 * 5", does: "", answer: 23}
- {say: "what is (12 - 4) / 2", does: "", answer: 4}
- {say: "how much is 1 metre take away 35 cm?", does: "", answer: 0.65}
- {say: "whats the remainder when you divide 17 by 5", does: "", answer: 2}
- {before: ["set n to 9"], say: "what is n squared minus 1?", does: "", answer: 80}
- {say: "say the answer to 144 divided by 12", does: "", figures: [12]}
- {before: ["set sides to 5"], say: "turn right 360 divided by sides degrees", does: "R72"}
- {before: ["set size to 20 cm"], say: "go forward twice the size and then back half the size", does: "F40 B10"}
- {before: ["set n to 4"], say: "drive forward n times 10 cm", does: "F40"}
- {before: ["set n to 2"], say: "beep n + 1 times", does: "beep beep beep"}
- {before: ["set gap to 25 cm"], say: "reverse by gap plus 5 cm", does: "B30"}
- {before: ["set width to 30 cm", "set height to 20 cm"], say: "set perimeter to 2 * (width + height)", does: "", values: {perimeter: 1.0}}
- {before: ["set pace to 10 cm per second"], say: "go forward 30 cm at pace", does: "F30"}
- {before: ["set note to 440"], say: "beep at note times 2 hertz", does: "beep"}
- {before: ["set sides to 6"], say: "repeat sides times: forward 15 cm and turn left 360 / sides degrees", does: "6*(F15 L60)"}
# Comparisons and loops
- {before: ["set score to 12"], say: "is the score bigger than 10?", does: "", answer: true}
- {before: ["set n to 7"], say: "is n an even number?", does: "", answer: false}
- {before: ["set gap to 80 cm"], say: "is gap at least a metre", does: "", answer: false}
- {before: ["set score to 10"], say: "if score is 10 or more, spin left", does: "L360"}
- {before: ["set lives to 2"], say: "if lives equals 0 beep, otherwise go forward 20 cm", does: "F20"}
- {before: ["set n to 5"], say: "if n is between 1 and 10 then take a picture", does: "picture"}
- {before: ["set p to 3", "set q to 8"], say: "if p < 5 and q > 5, beep twice", does: "beep beep"}
- {before: ["set n to 4"], say: "turn left unless n is 4, in which case turn right", does: "R90"}
- {before: ["set n to 0"], say: "while n is less than 3, beep and add 1 to n", does: "beep beep beep", values: {n: 3}}
- {before: ["set n to 1"], say: "keep doubling n until it is over 50", does: "", values: {n: 64}}
- {before: ["set side to 10 cm"], say: "do this 4 times: go forward side, turn right, and make side 5 cm longer", does: "F10 R90 F15 R90 F20 R90 F25 R90", values: {side: 0.3}}
- {say: "for i from 1 to 3, go forward i times 10 cm and turn left", does: "F10 L90 F20 L90 F30 L90"}
- {before: ["set total to 0"], say: "for each n from 1 to 10 add n to total", does: "", values: {total: 55}}
- {before: ["set lives to 3"], say: "repeat until lives is zero:\n  say lives\n  take 1 from lives", does: "", figures: [3, 2, 1], values: {lives: 0}}
- {before: ["set score to 0"], say: "when the score gets to 3, beep", after: ["set score to 3"], does: "rule beep", values: {score: 3}}
# Readings
- {say: "how bright is it in here?", does: "nothing"}
- {say: "is your battery above 6 volts?", does: "", answer: true}
- {before: ["go forward 30 cm", "go backward 10 cm"], say: "how far have you travelled altogether?", does: "F30 B10", answer: 0.4}
- {before: ["turn left 45 degrees"], say: "save your heading as bearing", does: "L45", values: {bearing: 45}}
- {before: ["go forward 50 cm"], say: "set trip to the distance you have driven so far", does: "F50", values: {trip: 0.5}}
- {world: dark, say: "is the brightness more than 50%?", does: "", answer: false}
- {say: "drive forward until you have travelled 60 cm", does: "", within: {travelled: [0.57, 0.66], heading: [-3, 3]}}
- {before: ["go forward 40 cm"], say: "what's your x position?", does: "F40", answer: 0.4}
- {say: "whenever the battery drops below 6 volts, say charge me", does: "rule"}
# Stopwatch
- {say: "start the stopwatch, wait 3 seconds, then stop the stopwatch", after: ["set t to the stopwatch"], does: "", values: {t: 3}}
- {before: ["start the stopwatch, wait 4 seconds and stop the stopwatch"], say: "what does the stopwatch say?", does: "", answer: 4}
- {say: "start your stopwatch and drive forward until it reaches 2 seconds", does: "", within: {travelled: [0.26, 0.35]}}
- {before: ["start the stopwatch", "wait 5 seconds"], say: "has the stopwatch gone past 3 seconds?", does: "", answer: true}
- {say: "reset the timer, wait 2 seconds and store the timer in lap", does: "", values: {lap: 2}}
- {say: "start the stopwatch, go forward 60 cm, and if the stopwatch shows more than 2 seconds turn left", does: "F60 L90"}
# Counting
- {say: "count up to six for me", does: "", figures: [1, 2, 3, 4, 5, 6]}
- {say: "count backwards from 5 to 1", does: "", figures: [5, 4, 3, 2, 1]}
- {say: "count from 2 to 10 in twos", does: "", figures: [2, 4, 6, 8, 10]}
- {say: "Can you count by fives from 5 up to 30?", does: "", figures: [5, 10, 15, 20, 25, 30]}
- {before: ["set n to 4"], say: "count out loud from 1 to n", does: "", figures: [1, 2, 3, 4]}
- {say: "count down from 20 to 0 in steps of 5", does: "", figures: [20, 15, 10, 5, 0]}
- {world: tapes, before: ["count the lines", "go forward 160 cm"], say: "how many lines did you count?", does: "rule F160", answer: 3}
- {world: tapes, before: ["set stripes to 0"], say: "every time you see tape, add one to stripes", after: ["go forward 120 cm"], does: "rule F120", values: {stripes: 2}}
- {world: tapes, say: "keep count of the lines you cross", after: ["go forward 70 cm"], does: "rule F70"}
- {say: "count how many times it goes dark", does: "rule"}
# Chance
- {say: "go forward a random distance between 20 and 50 cm", does: "", within: {travelled: [0.19, 0.51], heading: [-2, 2]}}
- {say: "turn left by a random angle from 30 to 60 degrees", does: "", within: {heading: [29, 61], travelled: [0, 0.01]}}
- {say: "pick a number from 1 to 6 and call it roll", after: ["go forward roll times 10 cm"], does: "", within: {travelled: [0.09, 0.61]}}
- {say: "turn either left or right, you choose at random", does: "", within: {heading: [-91, 91], travelled: [0, 0.01]}}
- {say: "flip a coin: if it's heads go forward 20 cm, if it's tails go back 20 cm", does: "", within: {travelled: [0.19, 0.21], x: [-0.21, 0.21]}}
- {say: "roll a dice and go forward that many steps", does: "", within: {travelled: [0.19, 1.21]}}
- {before: ["set n to a random number between 1 and 10"], say: "is n smaller than 11?", does: "", answer: true}
# Words with inputs
- {say: "to hop with a distance, go forward that distance and beep", after: ["hop 30 cm"], does: "word F30 beep"}
- {say: "to box size: repeat 4 times, go forward size and turn right", after: ["box 25 cm"], does: "word 4*(F25 R90)"}
- {say: "to chirp n times, beep n times", after: ["chirp 3 times"], does: "word beep beep beep"}
- {say: "to waggle by an angle, turn left by the angle and then right by the angle", after: ["waggle by 40 degrees"], does: "word L40 R40"}
- {say: "define dogleg with length and angle: go forward length, turn left angle, go forward length", after: ["dogleg 20 cm and 45 degrees"], does: "word F20 L45 F20"}
- {before: ["to dash with length, go forward length"], say: "dash 10 cm, turn right, then dash half a metre", does: "word F10 R90 F50"}
- {before: ["to dash with length, go forward length", "set gap to 15 cm"], say: "dash gap times 3", does: "word F45"}
- {say: "to poly with sides and size:\n  repeat sides times:\n    go forward size\n    turn left 360 / sides degrees", after: ["poly 3, 20 cm"], does: "word 3*(F20 L120)"}
# Recursion
- {say: "to blastoff with n: if n is more than 0, beep and then blastoff with n minus 1", after: ["blastoff 3"], does: "word beep beep beep"}
- {say: "to coil with size: if size is under 35 cm, go forward size, turn right and coil with size + 10 cm", after: ["coil 10 cm"], does: "word F10 R90 F20 R90 F30 R90"}
- {say: "to shrink with length:\n  if length is less than 10 cm, stop\n  go forward length\n  turn left\n  shrink with half the length", after: ["shrink 48 cm"], does: "word F48 L90 F24 L90 F12 L90"}
- {say: "to climb n: if n > 0 then go forward 10 cm, turn left, go forward 10 cm, turn right and climb n - 1", after: ["climb 2"], does: "word 2*(F10 L90 F10 R90)"}
- {before: ["set total to 0"], say: "to gather with n, if n is at least 1, add n to total and gather with n - 1", after: ["gather 4"], does: "word", values: {total: 10}}
# Wheel speeds
- {say: "run both wheels at 10 cm per second for 3 seconds", does: "F30"}
- {say: "set the left wheel to 5 cm/s and the right wheel to 15 cm/s", does: "cruise"}
- {say: "left wheel 8 cm a second, right wheel 12 cm a second, for 2 seconds", does: "", within: {travelled: [0.18, 0.22], heading: [5, 70]}}
- {say: "drive the left wheel forward at 5 cm/s and the right wheel backward at 5 cm/s for 1 second", does: "", within: {x: [-0.02, 0.02], y: [-0.02, 0.02], heading: [-100, -15]}}
- {before: ["set v to 10 cm per second"], say: "run the left wheel at v and the right wheel at v for 2 seconds", does: "F20"}
- {say: "make your left motor go at 50% and your right motor at 25%", does: "cruise"}
# Recording
- {say: "record the brightness", does: "", recorded: true}
- {say: "log your battery voltage every second", after: ["wait 3 seconds"], does: "", recorded: true}
- {say: "go forward 20 cm and write down the light level, and do all that 3 times", does: "3*(F20)", recorded: true}
- {say: "turn left 30 degrees and put your heading in the table", does: "L30", recorded: true}
- {say: "record the distance travelled every half second while you drive forward 45 cm", does: "F45", recorded: true}
- {before: ["set score to 8"], say: "record the score and the time", does: "", recorded: true, values: {score: 8}}
# Must be refused
- {say: "add 1 to the tally", does: "nothing"}
- {say: "beep and then go forward mystery cm", does: "nothing"}
- {before: ["set gap to 20 cm"], say: "add 5 seconds to gap", does: "nothing", values: {gap: 0.2}}
- {before: ["set angle to 45 degrees"], say: "go forward by angle", does: "nothing", values: {angle: 45}}
- {before: ["set n to 30"], say: "go forward n", does: "nothing", values: {n: 30}}
- {say: "turn right 90 divided by 0 degrees", does: "nothing"}
- {say: "record the temperature every minute", does: "nothing"}
- {before: ["set size to 30 cm"], say: "if size is more than 10 seconds, beep", does: "nothing", values: {size: 0.3}}
- {say: "while fuel is more than 0, go forward 10 cm", does: "nothing"}
- {before: ["set score to 5"], say: "add 1 to score and pick up the ball", does: "nothing", values: {score: 5}}
