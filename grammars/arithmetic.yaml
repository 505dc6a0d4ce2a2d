PLUS:
  plus: [+, plus, added to]
MINUS:
  minus: ["-", minus, take away, subtract]
MULTIPLY:
  times: ["*", multiplied by]
  over: ["\\/", ÷, divided by]
  remainder: [mod/modulo]
# These have other uses, so are no sign of a sum by themselves.
LOOSE_TIMES:
  times: [times/x]
  over: [over]
POWER:
  power: [^, "* *", (raised) to the power (of)]
POWERED: {"2": [squared], "3": [cubed]}
FUNCTION:
  root: [square root (of), sqrt]
  absolute: [absolute value of, abs]
  rounded: [rounded value of]
  sine: [sine/sin (of)]
  cosine: [cosine/cos (of)]
FUNCTION_AFTER:
  rounded: [rounded (off/to_the_nearest_whole_number)]
PAIR:
  plus: [sum of]
  times: [product of]
  remainder: [remainder of/when, remainder when/if you divide]
  smaller: [smaller/smallest/lesser/minimum/min of]
  larger: [larger/largest/bigger/biggest/greater/maximum/max of]
  difference: [difference between]
  average: [average/mean of]
PAIRED_WITH: {and: [and], by: [(is) divided by, by, "\\/", ÷]}
SHARE: {"2": [twice/double], "3": [thrice/triple]}
OTHER_UNIT:
  VOLT: [volts/volt/v]
  HERTZ: [hz/hertz]
  CM_A_SECOND: [cm/centimetres/centimeters/centimetre per/a second, "cm \\/ s"]
  METRE_A_SECOND: [m/metres/meters/metre per/a second, "m \\/ s"]
  SQUARE_CM: [square cm/centimetres/centimeters]
  SQUARE_METRE: [square metres/meters/metre/meter]

GAUGE:
  brightness:
    - (current/ambient/room) brightness (level/reading/value)
    - (current/ambient) light level/levels/reading/intensity
    - light sensor (reading/value)
    - amount of light
    - how bright it is
  brightness_left:
    - (amount_of) brightness/light/light_level on/to/at/from the/your left (side)
    - left (hand) brightness/light_level
    - left light sensor/reading (reading/value)
  brightness_right:
    - (amount_of) brightness/light/light_level on/to/at/from the/your right (side)
    - right (hand) brightness/light_level
    - right light sensor/reading (reading/value)
  brightness_ahead:
    - brightness/light_level ahead/in_front (of_you)
    - front/centre/center/middle brightness/light_level/light_sensor (reading/value)
  distance_ahead:
    - distance/gap (reading/sensor) (straight) ahead/in_front (of_you)
    - front distance (sensor) (reading/value)
    - forward/centre/center/middle distance sensor/reading (reading/value)
    - (front/centre/center/middle) proximity (sensor) (reading/value)
    - distance sensor/reading (reading/value)
  distance_left:
    - distance/gap (reading/sensor) on/to/at the/your left (side)
    - left (hand) distance/proximity sensor/reading (reading/value)
  distance_right:
    - distance/gap (reading/sensor) on/to/at the/your right (side)
    - right (hand) distance/proximity sensor/reading (reading/value)
  distance_behind:
    - distance/gap (reading/sensor) behind (you)
    - rear distance/proximity (sensor) (reading/value)
    - back distance/proximity sensor/reading (reading/value)
  battery: [battery (level/voltage/reading), voltage]
  heading: [(current) heading]
  x: [(current) x position/coordinate, your x]
  y: [(current) y position/coordinate, your y]
  travelled:
    - (total) distance (that) (you_have/you) travelled/traveled/driven/covered/gone/moved (so_far)
    - how far you have gone/come/travelled/traveled/driven/moved
    - odometer/mileage (reading)
    - your distance
  turned: [(total) angle (that) (you_have) turned, how far/much you have turned]
  speed: [your (current) speed, how fast you are going/moving]
  left_wheel: [speed of the/your left wheel/motor, left wheel/motor is speed]
  right_wheel: [speed of the/your right wheel/motor, right wheel/motor is speed]
  clock: [clock (time), the (current) time (now), current time, time since the start]
  stopwatch:
    - stopwatch/stop_watch/timer (time/reading)
    - time on the/your stopwatch/stop_watch/timer
    - elapsed time
    - time elapsed/taken
# Readings only where nothing else could be meant: after "record", or before "is more than".
LOOSE_GAUGE:
  brightness: [light]
  travelled: [distance]
  speed: [speed]
  clock: [time]

RANDOM:
  number: [random (whole) number/value/integer/amount]
  distance: [random distance/length]
  angle: [random angle/direction]
  time: [random time/duration/while, random amount/length of time]
  speed: [random speed]
  pitch: [random pitch/frequency/note]
ANY_NUMBER: [(any/some) number/distance/angle, anywhere/somewhere]
DIE_ROLL: [(random) die/dice roll/throw, roll/throw of a/the die/dice]
AT_RANDOM: ["(,) (chosen/picked/pick/choose) at random", randomly, by chance]
UP_TO_MOST: [(of) up to, (of) at most, no more than]
RANDOM_CALL: [(pick) random, randint/rand]
YOU_HAVE: [you/i/we (have) (counted/seen/saw/crossed/got/left), there are/were]

RELATION:
  more: [more/greater/bigger/larger/higher/longer/further/brighter/faster than, above/over/past/exceeds/passes, ">"]
  less: [less/smaller/lower/fewer/shorter/darker/slower than, below/under, "<", drops/falls below/under]
  not less:
    - at least
    - more/greater/bigger/larger than or equal to
    - no less/smaller/fewer than
    - "> ="
    - ≥
    - reaches/hits/has_reached
    - gets/comes (up) to
  not more: [at most, less/smaller than or equal to, no more/greater/bigger than, "< =", ≤, drops/falls/gets_down to]
  same: [equal to, the same as]
  not same: [different from/to, "! =", "< >", ≠, does not equal]
SAME_AS: ["= (=)", equals/shows/says/reads]
PARITY: {even: [(an) even (number)], odd: [(an) odd (number)]}
DIVISIBLE: [divisible by, a multiple of]
BRIGHTER: {more: [brighter/lighter than], less: [darker/dimmer than]}
NEARER:
  less: [(gets/comes) closer/nearer/less than]
  not more: [(gets/comes) within]
  more: [(gets/goes) further/farther (away) than, more than]
TOO_CLOSE: [(a_bit/a_little/far/much/way) too close/near, very/really/extremely/super (very/really) close/near]
HAND: [(my) hand/finger]
SHARE_OF: [of]
ALIKE: [the same, equal]
READS: [shows/says/reads]
