MOVE:
  go:
    - go/going/move/moving/drive/driving/roll/rolling/travel/travelling/traveling/proceed/proceeding (yourself)
    - get/get_a move on
    - off you go
    - drive/roll/move yourself
    - get going/moving/rolling/driving
    - start off/out
    - set out
    - be on your way
    - start/begin (your/the) motors/engine/engines/movement/motion
    - make (a) move/movement
    - away you go
  # With a side, these turn and then drive.
  walk:
    - walk/walking/run/running/march/marching/jog/sprint/trot/stroll/toddle/plod/trundle/scurry/cruise
    - head/set/drive/go/move/walk/run off
  # These drive only with a direction or an amount.
  come:
    - come/start/pull/pop/nip/commence/begin/initiate/head/heading/ride
    - zoom/dash/race/speed/zip/whizz/motor/hurry/chug/progress/wheel/glide
    - take/bring/get yourself
  # Nor do these turn: "keep left" and "slide left" are not turns.
  slide: [keep/slide/shift/scoot/shuffle/shuffling/scooch]
  nudge: [nudge/budge (yourself)]
  cover: [cover]
  continue:
    - continue/carry_on/go_on/carry_straight_on
    - drive/move/roll/press/walk/push/crack/travel on
    - continue/proceed on
  creep: [creep/creeping/crawl/crawling/tiptoe/sneak/amble/dawdle]
  ease: [edge/inch/ease/easing/inching/edging]
  step: [step/stepping]
  advance: [advance/advancing]
  up: [move/go/pull/scoot/come up]
  curve: [curve/curving/arc/bend/swerve (yourself)]
  reverse:
    - reverse/reversing/retreat/retreating
    - back/backing (yourself/straight/it) up/off/away
    - backup
    - back
    - backing
    - back on up
  turn:
    - turn/turning/rotate/rotating/pivot/pivoting/swivel/swing/steer (yourself)
    - twist/wheel/yaw/revolve/flip (yourself)
    - turn/rotate (your) body/self
    - angle/reorient yourself
    - turn/rotate you
  veer: [veer/veering/bear]
  face: [face/facing/look/point/aim/orient (yourself), turn (around/round) to/and face/point]
  spin: [spin/spinning/twirl/twirling/whirl/pirouette]
  make:
    - make/do/take/hang/perform/execute/making/doing/taking
    - pull/give_me/give_us/complete/flip/bang/chuck

COME_BACK:
  always:
    - come/coming (straight/right/all_the_way/on) back (again/here/to_me/to_us/to_here)
    - return/returning (back) (again/here/to_me/to_us)
    - get back (here)
    - go/come/drive/get/head/move/reverse/return/back (up/back) to where you (just) were (before/just_now)
    - go/come/drive/get/head/return (back) to (the/your) previous/last position/place/spot
  after moving:
    - go/come/drive/get/head/move/reverse/return/back (straight/right/all_the_way) (up/back) (to) where you (first/originally) started/began/came_from/were (from/off/out)
    - go/come/drive/get/head/return (back) to/in (the) same place/spot/position
  after a drive:
    - (go/drive/head/get/walk/run/move/roll/travel/reverse/all_the_way) (straight/right/all_the_way) back (again)
    - go/drive/back/reverse (up/back/backward/backwards) (by) the same distance/amount (back/backward/backwards)
TO_AND_FRO:
  back: [back and forth, backward/backwards and forward/forwards]
  forward: [to and fro, forward/forwards and backward/backwards/back, there and back, forth and back]
  left: [left and right, (from) side to side, left (,) right]
  right: [right and left]

DIRECTION:
  forward:
    - forward/forwards/ahead/onward/onwards/fwd/fd/frontwards/straight_on
    - to (the) front/forward (direction)
    - in front
    - in (the/a) forward direction
    - straight forward/forwards/ahead
    - right ahead
    - straightforward/frontward/forth/front
    - ahead/in_front of you
    - to/towards your/the front
    - the way you are facing/pointing
    - forward motion/movement
  backward:
    - back/backward/backwards/bk/bwd
    - in reverse
    - to (the) back/backward/rear
    - in (the/a) backward/reverse direction
    - behind (you)
    - to/towards your/the back/rear
    - rearward/rearwards/astern
    - to behind
    - backward/reverse motion/movement

SIDE:
  left:
    - left (hand) (side/direction)
    - leftward/leftwards/lt
    - anticlockwise/counterclockwise/ccw (direction)
    - anti/counter clockwise (direction)
    - counter clock wise
  right:
    - right (hand) (side/direction)
    - rightward/rightwards/rt
    - clockwise/cw (direction)
    - clock wise
TOWARD:
  to:
    - to/toward/towards (you)
    - over/round to
    - to/and face
    - so (that) you face/are_facing
    - until you face/are_facing
    - (in/to) (the) direction (of)
  "on":
    - on/in/at
    - by

MANNER:
  straight: [straight/directly/dead, in a straight line, in a line, nice and straight]
  along: [along/again/more/further/farther]
  over: [over/out]
  on the spot:
    - on the spot
    - here
    - in place
    - where you are
    - sharp/sharply/hard
    - where you stand
    - without moving (forward)
    - in the same place/spot
    - on your (own) axis
  around: [around/round]
  about:
    - halfway around/round
    - to/and face backward/backwards/behind_you
    - about face/turn
    - u turn
    - uturn/uey
    - (to/and_face/to_face) the other/opposite way/direction
    - in the other/opposite direction
    - (around/round) (so) (that) you are/face (facing) backward/backwards/behind_you
    - (around/round) (so) (that) you are/face (facing) (the) other/opposite way/direction
    - (around/round) until you are/face (facing) backward/backwards/the_other_way
    - right around/round
    - to (the) opposite side
    - back the way you came
    - back to/the how/where/way you were (facing/pointing) (before)
    - (to_face) the way you came
    - halfway
    - (around/round) and look/point/face (in) the other/opposite way/direction
    - (around/round) and look/point/face behind_you/backward/backwards
  full circle: [all the way around/round, in a (full/complete) circle]
  circles: [in circles, round/around and round/around]
  curve: [in/along/on a/an (gentle) curve/arc, curving]
  away: [away, away from it/them/the_wall/the_obstacle]
TURN_NOUN:
  turn: [turn/rotation]
  turns: [turns]
  angle: [angle]
  spin: [spin/twirl]
  curve: [curve/arc]
COMPASS:
  "0": [(due) east/eastward/eastwards (direction)]
  "45": [north east, northeast]
  "90": [(due) north/northward/northwards/northerly (direction)]
  "135": [north west, northwest]
  "180": [(due) west/westward/westwards (direction)]
  "225": [south west, southwest]
  "270": [(due) south/southward/southwards (direction)]
  "315": [south east, southeast]
# As on the map. These are apart from COMPASS and UNIT, since they have other meanings, and can be names.
UP_OR_DOWN: {"90": [up/upward/upwards], "270": [down/downward/downwards]}
GRID_CELL: [space/spaces/square/squares/tile/tiles]

GO_BACK:
  - go/come/drive/head/get/move/walk/navigate/travel/run/going/coming/driving (straight/all_the_way/on/over) (back) to/towards
  - go/come/drive/head right back to
  - return/returning (back) to
  - back to
  - find/make your way (back) to
  - take yourself/me/us (back) to
  - go/come/drive/head/get/move back
  - return
  - pop/nip/hop/trundle/scoot/roll/toddle/trot/hurry/wander/journey (on) back/over/along to
  - bring yourself back to
  - go/come back again to
  - return yourself/again to
  - (go/come) back at/in
  - return at/in
  - go/come/drive back toward/towards
GO_HOME:
  - (go/come/drive/head/get/move/walk/navigate/run/return/going/coming/returning) (straight/on/all_the_way) (back) (to) home
  - find/make your way (back) home
  - take yourself/me/us (back) home
  - go/return/come (back) where you started/began/came_from
  - pop/nip/trundle/scoot/toddle/trot/hurry/roll (on) (back) home
  - home time
  - rtb/rth
  - go/come back (to) where you were originally/first
# Taught places join this list.
PLACE_NAME:
  home:
    - (very) start/beginning/origin/base/home
    - start/starting/original/initial/home/first point/position/place/spot/location/base/square/pose
    - (the_place/the_spot/the_point/place) where you/we (first/originally) started/began/start/begin/set_off (from/off/out/at)
    - the place/spot/point you/we started/began (from/at)
    - (the_place/the_spot) where you were at the start/beginning
    - (the_place/the_spot) where you were at first
    - where you came from
    - (the_place/the_spot/the_point/the_position) where you have/had started/begun (from)
    - (the_place/the_point) from where/which you started/began/came
    - (the_place/the_spot/the_point) you came/set_off from
    - point/place of start/origin/departure
    - departure/beginning point/position
    - (the_place/the_spot) where you were when_we_started/to_begin_with/originally/in_the_beginning/first
    - the position where you started/began

BY:
  - for/by/through/of/during
  - ":/="
  - (for) a distance/total/duration/period of
  - by/through/at/with/to/make an angle of
  - (for) (a) minimum of
  - (for) a time of
  - during (a) time/period of
  - (for) up to
  - (for) at most
  - (for) (a) maximum/max (of)
  - (for) no/not more/longer/further than
  - for the next
  - for a count of
  - (by/for) (an) amount of
A_BIT: [a (little/tiny/wee/small) bit, a little/tad/touch, slightly/slight, (little) bit, little, some]
PART_TURN: [turn/turns/circle/rotation/revolution/spin, (of) (the) way around/round]
FULL_TURN: [full/complete/whole turn/turns/circle/circles/rotation/rotations/spin/spins, revolution/revolutions/rotations/spins]

SPEED:
  "0.25":
    - very/really/super/extra slowly/slow
    - as slowly/slow as you_can/possible
    - really/very/super really/very/duper slowly/slow
    - (ever) so slowly/gently
    - dead slow
  "0.5":
    - (quite/rather/fairly/a_bit/a_little) slowly/slow/gently/carefully/steadily/cautiously
    - nice/nicely and slow/slowly/gently/gentle/steady/easy
    - slow/slowly and steady/steadily/carefully/gently
    - (at/with/in/on) (a) (nice) low/slow/reduced/gentle/lower/slower/leisurely speed/pace/power/mode
    - (but) not (too/so) fast/quickly
    - but slow/slowly
    - (slow/slowly) like a snail/turtle/tortoise
    - as slow/slowly as a snail/turtle/tortoise
    - at a crawl/snail_is_pace
    - (with) little/small/less speed
    - in slow motion
    - (and/but) take your time
    - taking your time
    - (and/but) take it slow/slowly/easy/steady
    - without hurry/hurrying/rushing
    - steady/softly/calmly/leisurely
    - at a walking/steady/easy pace
    - (but) (do_it/go/keep_it) slow/slowly/gently
    - slowly does it
    - (but) do not go (too) fast
    - at half (of) (your/the) normal/usual/full/top/maximum/max speed/pace
    - (at) half pace/throttle
    - half as fast
  "0.75": [(at) medium/moderate speed/pace]
  "1": [(very/really/super) (duper/really/very) fast/quickly/quick, (at) full/top/max/maximum/high/normal speed/power, as fast/quickly as you_can/possible, full steam, flat out]
SPEED_NOUN: [speed/power, full/top/maximum speed/power, throttle/velocity, normal/usual/max speed]
AT: [at/with]
PERCENT: ["%", percent, per cent]
PER_SECOND: [per/a/each/every second/sec, "\\/ s/sec/second"]

MOVED:
  go: [gone/went/moved/driven/drove/travelled/traveled/walked/rolled]
  reverse: [reversed, backed up]
  turn: [turned/rotated/pivoted]
  spin: [spun]
  make: [made/done/taken/completed]
UP_TO: [(up/over/right_up/all_the_way) to/toward/towards, as far as]
NOT_TOUCHING:
  - (,) (but) without touching/hitting/bumping/bumping_into/crashing_into/running_into
  - (,) but/and do not touch/hit/bump/bump_into/crash_into/run_into
ROCK: [rock/rocking/sway/swaying/pace/pacing/shuttle/shake/wiggle/wobble (yourself)]
EACH_WAY: [each way/time, both ways, in each direction]
