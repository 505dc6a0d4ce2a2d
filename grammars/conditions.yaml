AND:
  - (,) and/but/&
  - (,) and/but also
  - (,) as well as
  - (,) (but/and) only if/when/while/whenever
  - (,) (but) provided/providing/given (that)
  - (,) (but) while/whilst
  - (,) (but) (only) as/so long as
  - (,) and/but at the same time
  - (,) on condition that
  - (,) plus/yet/with
  - (,) and also at/in (the) same time
OR: ["(,) or/nor", "(,) or if/when/whenever", "(,) and when/whenever"]
NOT: [not/never, no longer, not ever]
NONE: ["no", neither, no more]

YOU: [you/u/it/i/we/he/she (ever), robot, sensor/sensors, ir/infrared/obstacle sensor/sensors]
SUBJECT:
  - way/path/road/coast/room/floor/ground/side/wheels/wheel/motors/motor/everything/all/things
  - environment/surroundings/place/area/world/space/classroom
  - this room/place
  - light level
  - lighting
THERE: [there]
HELPER: [do/does/can/could/have/has/will/should/did (still), still/ever, (are) able to, happen to]
BE:
  - is/are/am/be (still/getting/being/running/going)
  - get/gets/got/become/becomes/go/goes/turns/seem/seems/look/looks/feel/feels/run/runs/comes
  - has/have got/gotten/become/gone/been
  - is/are/get/gets very/really/quite/completely/totally
  - appears/seems to be
  - stands/lies
  - is/are/get/gets/getting a bit/little
  - is/are/get/gets/getting rather/pretty/too/so/fairly/all/kinda/nice_and
  - has/have (just) turned/fallen
  - should/happens_to be
  - stays/remains/stay/remain
  - is/are located/situated/placed/standing
  - is/are/get/gets/gone all
  - is/are both
THAT_IS:
  - that/which is
  - blocking/standing/sitting
  - located/placed/situated/somewhere
  - that/which is located/standing

# Only these may stand with no subject: "find the lamp" is an order, not a condition.
PLAIN_SEE: [see/seeing/detect/detecting/sense/sensing]
SEE:
  - see/sees/seeing/seen/saw
  - detect/detects/detecting/detected/sense/senses/sensing/sensed
  - notice/notices/noticed/spot/spots/spotted/find/finds/found/perceive/observe/register
  - meet/meets/met/encounter/encounters/encountered/reach/reaches/reached
  - approach/approaches/approaching/face/faces/facing
  - come/comes/get/gets/got to/up_to/near/close_to/near_to/too_close_to
  - come/comes across/upon/up_against
  - arrive/arrives at
  - pick/picks/picking/picked up
  - cross/crosses/crossed/crossing
  - drive/go/roll over/onto
  - have/has/got
  - have/has got
  - about/going to hit/bump_into/crash_into
  - nearly/almost hit/touch
  - arrive/arrives/arrived to/on
  - touch/touching on
  - feel/feels/discover/discovers/identify/recognise/recognize/spy/glimpse/catch_sight_of
  - set/lay eyes on
  - come/comes/get/gets/drive/drives/go/goes (too/very/really) close/near (to)
  - are/is met/faced/confronted with/by
  - head/heading/driving/going/moving toward/towards/for
  - run/runs/ran across
  - stand/step/land/roll/drive/are/get/gets on/onto/on_top_of
  - pass/passes over
  - make/makes it to
  - register/registers/report/reports/show/shows/indicate/indicates
NEAR: [near/near_to/close_to/next_to/by/at/on/over/on_top_of/in_front_of/blocked_by/up_against]
BUMP:
  - hit/hits/touch/touches/touched/touching
  - bump/bumps/bumped/crash/crashes/crashed/bang/smash (into/in_to/against)
  - run/runs/ran/drive/drives into
  - collide/collides/collided (with)
PRESENT:
  - detected/seen/sensed/spotted/found/visible/present/there/reached
  - appears/appear/shows_up/turns_up/pops_up/approaches
  - in/into sight/view/range
  - blocks/blocking you/your_way/your_path/the_way/the_path
  - in (the/your) way
  - exists/exist
  - comes/come (up/along)
  - is near/close/nearby
  - gets/comes (too) close/near
  - looms/emerges
  - picked up
  - encountered/registered/noticed/met
GONE: [gone, disappears/disappeared/ends, goes/go away, out of sight/view/range/the_way]
GONE_FROM: [lose/loses/lost/leave/leaves (sight_of), off, clear of, away from, stop/stops seeing]

THING:
  wall:
    - wall/walls/obstacle/obstacles/obstruction/obstructions/barrier/barriers/object/objects
    - something/anything/thing/things/stuff
    - any kind/sort of obstacle/wall
    - edge of the map/room
    - blockage/blocker/hindrance/impediment
    - any walls/wall/obstacles/obstacle
    - something/anything (at_all) solid/big
    - that/this wall/obstacle/thing
  no wall: [nothing]
  line:
    - (black/dark) line/lines/tape
    - black
    - (black/dark) stripe/strip/marking/mark
    - (black/dark) tape line
    - (black/dark) line/strip of tape
    - sticky/masking tape
    - that/this (black/dark) line/tape
  light: [(bright) light/lights/lamp/torch/flashlight, light source]

PLACE:
  ahead:
    - ahead (of_you/of_it/of_the_robot)
    - (in) front (of) (you/it)
    - infront (of) (you)
    - in front of the robot
    - before/facing you
    - in your/the/its way/path
    - up ahead
    - in front (of) your face/nose
    - up front
    - at/to the/your front
    - forward/forwards
    - blocking you/your_way/your_path/the_way
    - in (the/your) road
    - coming (up)
    - in front you
  left: [left (hand) (side) (of_you/of_it/of_the_robot), lefthand (side)]
  right: [right (hand) (side) (of_you/of_it/of_the_robot), righthand (side)]
  behind: [behind (you/it/the_robot), at/to/in your/the back/rear, in back of you, rear]
  both sides:
    - both/each sides/side (of_you)
    - both (the/your) left (side) and (on/to) (the/your) right (side/sides)
    - both (the/your) right and (the/your) left
    - (the) two sides
    - each and every side
    - left and (the/your) right (hand) sides
    - (all) around you on both sides
  anywhere:
    - either/one side (of_you)
    - nearby/near/close/close_by/around/anywhere/there/here/in_here/where_you_are
    - near/close_to/next_to/beside you
    - in this/the room/place/area
    - around you/here
    - at your/this location/position
  below: [under/underneath/beneath/below (you/it), on the floor/ground]
CLOSE: [right/directly/straight/dead/close/immediately/somewhere/anywhere/off/over]

STATE:
  dark:
    - dark/dim/night/night_time/nighttime/gloomy/pitch_black/pitch_dark/in_the_dark/in_darkness (out/outside)
    - a bit/little dark/dim/gloomy
    - rather/pretty/too/very/quite/so dark/dim/gloomy
    - darkness/dusk/unlit/murky/dingy
    - low/dim light/lighting
    - all dark
  not dark: [light/bright/day/daytime/lit]
  stuck: [stuck/stalled/stall/stalls/stalling/jammed]
  not stuck: [unstuck]
  wall: [blocked/obstructed]
  not wall: [clear/free/open/empty]
  light: [brighter/lighter/brightest]
EVENT:
  dark:
    - (room) lights/light go/goes/turn out/off
    - someone/i turn/turns/switch off/out the lights
    - night falls
    - its dark
    - (room) lights/light are/is off/out
    - there is no light in here/the_room
    - (ambient) light (level) is low/dim/poor
    - lights/light (have) gone/been_turned/been_switched off/out
    - someone/i (has/have) turned/switched off/out the lights/light
    - there is (a) darkness
    - you are in (the) dark/darkness
    - (room) lights/light off/out in here/the_room
    - room lights/light off/out
    - you (can) see/detect/sense (the) dark/darkness
    - it is dark at all
  not dark: [(room) lights/light come/comes/go/turn (back) on, someone/i turn/turns/switch on the lights]
  stuck: [you/it can not move, you/it can not go any further]
  battery_low: [low battery/batteries/power, you have (a) low battery, you are (running) low on battery/power, you need charging/new_batteries]
SENSOR: [(ir/infrared/obstacle) sensor/eye]
TRIGGERED: [triggered/blocked/activated/fires/triggers, goes off]
BATTERY: [battery/batteries (level), power/charge/voltage]
CHARGE:
  battery_low: [low/flat/dying/weak/nearly_empty/almost_empty/almost_dead/running_out]
  not battery_low: [ok/okay/fine/good/charged/all_right/alright]

ARRIVE: [reach/reaches/reached, arrive/arrives/arrived at, get/gets/got/come/comes to/near/close_to/near_to/up_to]
LAMP: [(bright) light/lamp/torch/flashlight]
LASTING: [for (more_than/longer_than/over/at_least), longer than]
PASSED: [(has/have/is/are) passed/elapsed/gone_by, is/are up/over, pass/passes]
NEXT_TO_YOU: [next_to/beside/near/close_to/by you, nearby/near/close_by, ahead/in_front (of_you) and]
BUT_NONE:
  - (,) and/but/with/while (there_is/you_see) none
  - (,) and/but there is not one/any
  - (,) and/but you do/can not see one/any/it
  - (,) and/but not one/any/also
  - (,) unless/except_when/except_if there is (also) one (too)
  - (,) unless/except_when/except_if you (can) (also) see one
  - (,) only (,) (and/but) not
  - (,) and/but you have not (got) one/any

WHO_PLAYS: {robot: [you/u/robot], user: [i/we]}
RESULT:
  won: [win/wins/won, beat/beats/beaten me/us/you]
  lost: [lose/loses/lost, get/are/am beaten]
  drew: [tie/tied/drew, draw/drawn a game]
A_GAME: [(a/the/this) game/round/match, against/to me/you]
GAME_ENDS:
  drew: [it/the_game/a_game/game is/ends_in/was a draw/tie, there is a draw/tie, we draw, nobody wins]
  not drew: [it/the_game/a_game/game is not a draw/tie]
  any: [(a/the) game/match ends/finishes/is_over/is_finished/has_ended]
