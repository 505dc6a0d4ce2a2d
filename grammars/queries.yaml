QUESTION_TAG:
  - or not/no
  - any more
  - anymore
  - yet
  - at all
  - by any chance
  - (,) is/are/do/can (not) it/there/you (not)
  - ", right/yes/no/correct"
  - (,) yes or no
  - (,) do you think
  - (,) would you say
  - to/for you
  - (,) according to (your) (light) sensor/sensors
  - with your sensor/sensors
  - in your opinion
  - (,) then
  - in there
  - at all where you are
WONDER:
  - tell me/us if/whether
  - let me know whether
  - check/see if/whether
  - check for
  - do you know if/whether
  - i wonder/want_to_know/would_like_to_know if/whether
  - do/would you think/say/reckon/know (that)
  - does/do (your) (light/ir/infrared/obstacle/line) sensor/sensors say/show/think/report/indicate/tell_you (that)
  - is it true (that)
  - (can_you) confirm/verify (that/if/whether)
  - tell me/us (,)
  - say (to) me if/whether
  - i am wondering/curious if/whether
  - i was wondering if/whether
  - check/test (to_see_if/that)
  - have a look (and_see) if/whether
  - can you tell if/whether
  - does it look/seem like
  - report if/whether
TELL_ME:
  - tell/show/give me/us (about)
  - show/report/read/check/display
  - "question :"
  - say (to) me/us
  - let me/us know
  - report/state/calculate/print (to_me)
  - can/could/may i have/get/know
  - i want/need/would_like (to_know)
  - tell the_class/everyone/everybody
WHAT_IS: [what/how is/are]
WHAT_DOES: [what do/does, what is/are]
SAYS: [say/read/show/see/reading/saying/showing/doing/is/are/like]
WHAT_SIDE: [what is, what do/can you see]

TOPIC:
  sight:
    - what do/can you see/sense/detect
    - what are you seeing/sensing
    - what is around/near you
    - where is the wall/light/lamp/line/obstacle
    - which side/way is the wall/light/lamp/line/obstacle (on)
    - which side is brighter/brightest
    - tell me/us what you (can) see
  battery:
    - how much battery/power/charge/juice/energy (do_you_have/have_you_got/have_you/is/is_there) (left/remaining)
    - how many volts (do_you_have/have_you_got) (left)
    - how full/low/charged is your/the battery
  brightness: [how bright/dark/light is it/the_room (in) (here), how much light is_there/do_you_see/can_you_see]
  position: [where are you (on_the_map), where you are, where is the robot, where am i]
  heading: [which/what way/direction are_you/you_are facing/pointing/heading]
  travelled:
    - how far/much/long_a_way (in_total/in_all/altogether) (is_it_that) (have/did/has) you/u/we/it/the_robot (have/did) (already) travelled/traveled/gone/driven/moved/come/been/go/drive/travel/move/went/drove/walked/walk/rolled/covered
    - what/which/how_much/how_many/how_long/how_big (is/was) (the/your/a) (total/overall/whole/full) distance/ground/way/metres/meters/centimetres/centimeters/cm (in_total) (that) (have/did/has) you/u/we/it (have/did) (already) did/do/travelled/traveled/driven/covered/drive/travel/cover/go/gone/moved/move/drove/went/done/made/make/walked/passed
    - how long was/is your/the journey/trip/path/route/way
    - (the) (total) distance (that) you (have) driven/travelled/traveled/covered/gone/moved/drove/done
    - how far did the robot go/get/travel/move
    - how far did/have you get/got
    - how many metres/meters/centimetres/centimeters/cm
  last_move:
    - how far/long/much/big was/is that/it/this/the_last/your_last/that_last (one/move/drive/step/trip/bit/leg/stretch/turn/movement)
    - how far/much did/have you just go/gone/drive/driven/move/moved/travel/travelled/traveled/walk/turn/turned/reverse/come
    - how far/much did you go/drive/move/travel/walk/turn/reverse/get just_now/just_then/then/that_time/this_time/last_time/last/there/on_that_one
    - how far/much did you go/drive/move/travel/walk/turn on/in/with that/the_last/your_last/that_last move/drive/step/trip/command/order/go
    - how many metres/meters/centimetres/centimeters/cm/degrees/feet/inches was that/it
    - what distance was that/it
    - what distance did you just go/drive/move/travel/cover
    - what was the distance/length of that/the_last/your_last/that_last move/drive/step/trip
  last_time:
    - how long did/has that/it/this/the_last_one/your_last_move/that_move take/taken/last (you)
    - how long did you take (to_do_that/over_that)
    - how much time did/has that/it/this/you take/taken
    - how many seconds did that/it/this/you take (you)
    - how much time did/do you need (for_that/for_this/for_it)
    - how many seconds was that/it
    - how long that/it took
    - what was your time
  turned: [how far/much have/did you turned/turn/rotated/rotate, how many degrees have/did you turned/turn]
  speed: [how fast are you going/moving/driving, what is your speed]
  moving: [are you (still) moving/driving/going]
  activity: [what are you doing/up_to, where are you going, what is going_on/happening]
  world: [what is this map/place/room, which/what world is_this/are_you_in/are_we_in, what/which worlds are_there/do_you_have/do_you_know, list (the) worlds, worlds]

READING:
  sensors:
    - (all/all_your/all_the) sensors/readings/status
    - (all/all_your/all_the) sensor readings/values/data/status
    - (left/right) ir/infrared/obstacle/line/stall sensor/sensors/reading/readings/values
    - (left/right) ir/infrared/obstacle/line/stall/light sensor value/values/reading/readings
    - left/right/centre/center/middle light sensor
  battery: [battery/batteries (level/voltage/status/life/charge), voltage/charge]
  brightness: [brightness, light level/levels/sensor/sensors/reading/readings]
  travelled:
    - (total/overall) distance (travelled/traveled/driven/covered/moved)
    - (total) travelled/traveled/travel/driven distance
    - (total) distance (that) you (have) travelled/traveled/driven/covered/gone/moved
    - odometer/odometry/mileage (reading)
    - (total) path length
  position: [(current) position/location/coordinates]
  heading: [(current) heading]

PEN_QUESTION:
  down: [is (the/your) pen down, are you drawing]
  either: [is (the/your) pen up or down, is (the/your) pen down or up]
  up: [is (the/your) pen up]
IN_ALL:
  - so far
  - in total/all
  - altogether/overall/total
  - all together
  - until/till/up_to now
  - since (the) start/beginning/starting/you_started/we_started
  - today/already
  - from the start/beginning
  - (,) then
SHOW:
  - show/display/open/view (me/us)
  - let me/us see/view/look_at/have_a_look_at
  - can/could/may i/we see/view/look_at/have_a_look_at
  - i/we want/would_like to see/view/look_at
  - where is
  - bring/pull up
THE_LAST: [the/that/your/my (last/latest/previous)]
YOU_TOOK: [(that) you (have) (just) took/taken/made/snapped (earlier/before/just_now)]
TO_ME: [to me/us]
