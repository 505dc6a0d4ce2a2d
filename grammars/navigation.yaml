VISIT:
  - go/drive/move/walk/head/get/run/come/roll/travel/park (yourself) (right) (up/down/over/across) to/into/in/at/near/near_to/near_of/next_to/beside/close_to/toward/towards
  - go/drive/move/walk/head/get/run/roll over/up/down/across to
  - head/make for
  - head to where
  - goto/visit/approach/reach/find
  - go (and) find/visit
  - go/come (and/to) stand/sit/wait in/at/by/beside/next_to
  - go/drive/move (to/over_to) where
  - go (and) hide in
  - take/bring yourself over to
  - make/find your way over/up/across to
  - proceed/zoom/scoot/race/hurry (over) to
TAKE_A_ROUTE: [plan/take/find/follow a/the (short/shortest/quickest/best) route/way/path to, use the/your map to go/get to]
BY_THE_MAP: [by/using/with the/your map, (by) the shortest/quickest route/way/path]
STOP_THERE: [and go there/to_it, and (then) stop/stay/wait/park there/beside_it/next_to_it/by_it/at_it, without hitting/touching/bumping_into anything/it/the_wall/the_walls]
FACE_IT:
  - face/facing (to/toward/towards)
  - turn/rotate/spin/swivel/pivot (yourself/around/round) (on_the_spot) to/toward/towards/to_face/and_face/to_look_at/to_point_at
  - look/point/aim/orient (yourself) (straight) at/to/toward/towards
  - turn/rotate/spin (around/round) (on_the_spot) so/so_that/until you/your face/facing/are_facing/are_pointing_at/are_looking_at
  - turn/point/look in the direction of
  - set (your) heading to/toward/towards
BACK_TO_IT: [turn your back to/on/toward/towards, face/turn/point/look away from]
HEADING_FOR: [to/toward/towards/into/up_to/over_to, in the direction of]
GO_ROUND:
  past:
    - go/drive/move/get/steer/swerve/walk/navigate/detour/pass/work_your_way/make_your_way/find_a_way (on) around/round/past
    - go/get/drive to the other/far side of
    - pass/bypass/dodge/skirt/sidestep/overtake/circumvent
    - take/make a detour around/round/past
  lap:
    - circle/orbit/encircle/circumnavigate/lap/loop (around/round)
    - go/drive/move/walk/run all_the_way/right/once/completely/in_a_circle around/round
    - do/make/drive/run/take/complete a/one (full/whole/complete) lap/loop/circle/circuit/orbit/turn around/round/of/around_of
ONE_LAP: [once, one time, all the way (around/round), completely, and come back]
REJOIN:
  - (and/then) (then) rejoin/resume/get_back_on/get_back_to/return_to/come_back_to/go_back_to (the/your) (original/same/old) line/path/course/track/route/way
  - to the other/far side
  - and (then) end/finish (up) on the same line
  - without hitting/touching/bumping_into it
OBSTACLE: [(that/this) obstacle/object/thing/obstruction]
STOP_AT: [stop/halt/park (when_you_are/when_you_get/once_you_are/at), get (to) (within)]
STOPPING: [stopping, and/but stop/halt (when_you_are/when_it_is/when_its/at), and/but leave, leaving, and/but stop with]
UNTIL_YOU_ARE: [until/till you are/get (to) (within), (up) to (within)]
SHORT_OF: [(away) from, gap to/from, short/shy of, before, in front of, ahead of, of, off, before you reach/hit/get_to]
SHORT: [short/away/before/gap, to spare]
AWAY: [away/ahead (from_you/of_you), in front (of_you)]
RETRACE:
  alone:
    - retrace/backtrack (along) (all) (your/the) (own) steps/path/route/trail/tracks/way/footsteps/journey (back/backwards) (to_the_start/to_where_you_started/to_where_you_began/home)
    - backtrack/retrace
    - follow (your) (own) steps/trail/tracks/footsteps back/backwards (to_the_start/to_where_you_started/home)
    - follow your (own) path/route back/backwards (to_the_start/to_where_you_started/home)
    - go/come/drive/head/return/walk/get (back) (exactly) (by/along/on) (the) (exact) same way/path/route/road/trail (back) (that/as) (you_came/you_come/you_went/you_took/you_got_here)
    - go/come/drive/head/walk/get back/home (exactly) (by/along) the way/path/route (that) you came/went/took/got_here
    - return (exactly) (by/along) the way/path/route (that) you came/went/took
    - go/come/drive/head back along/over your (own) steps/path/route/trail/tracks
    - go/come back (exactly) how you came/got_here
    - reverse/undo your steps/path/route/journey
    - replay/drive/follow/do your/that/the path/route/journey in_reverse/backwards

NEAREST: [nearest/closest]
LANDMARK:
  box: [(that/this) (big/little/brown) box/crate/block/cube]
  wall: [(that/this) wall]
  lamp: [(that/this) lamp/light]
  line: [(that/this) (black) line/tape]
ROOM_PART:
  middle: [(very/exact) middle/centre/center/midpoint (point), room/map centre/center]
  top left: [top/upper/north left/west (hand) (corner), left top/upper corner, northwest/nw corner, corner (at/in/on) (the) top/upper/up (on) (the) left (side)]
  top right: [top/upper/north right/east (hand) (corner), right top/upper corner, northeast/ne corner, corner (at/in/on) (the) top/upper/up (on) (the) right (side)]
  bottom left: [bottom/lower/south left/west (hand) (corner), left bottom/lower corner, southwest/sw corner, corner (at/in/on) (the) bottom/lower/down (on) (the) left (side)]
  bottom right: [bottom/lower/south right/east (hand) (corner), right bottom/lower corner, southeast/se corner, corner (at/in/on) (the) bottom/lower/down (on) (the) right (side)]
  top: [top (edge/side/wall), north/northern edge/side/wall/end]
  bottom: [bottom (edge/side/wall), south/southern edge/side/wall/end]
  left: [left (hand) edge/end, west/western edge/side/wall/end, left (hand) side of the room/map]
  right: [right (hand) edge/end, east/eastern edge/side/wall/end, right (hand) side of the room/map]
  far side: [other/far/opposite side/end of the room/map]
CORNER: [corner]
OF_THE_ROOM: [of/in/on the/this room/map/world/floor/screen/arena/area]
A_POINT: [point/position/coordinates/coordinate/location/spot/place (at/where)]
IS_AT: ["=", is, ":", equals, of]

HOW_FAR_TO:
  - how far/close/near (away/off) is/are (it/you) (away) (from_here) (to/from/until)
  - how far/close/near (away) (it_is/you_are) (to/from/until)
  - how many cm/centimetres/centimeters/metres/meters (away) (is/are) (it/you/there) (to/from/until)
  - how much distance/room/space (is_there/there_is/is_left/do_you_have/have_you_got) to/until/before/between_you_and (you_hit/you_reach)
  - (what_is/measure) the/your distance/gap/range to/from/between_you_and/from_you_to/from_here_to
  - (measure) distance to/from
FROM_HERE: [(away) from you/here/where_you_are, away/is, is (away) from you]
WHERE_IS: [where is]
NAME_IT: [call/name/label, let us call/name]
IS_CALLED: [is (now) called/named]
NAME_OF: [name of]
NOW: [now, from now on]
