TEACH:
  # After one of these, a comma is enough between the name and its steps, or nothing at all.
  plainly:
    - (in_order) to (do/make/be) (a)
    - when/whenever/if/every_time/each_time/any_time i/we say/type/shout/write/tell_you/tell_you_to/ask_you_to/ask_for (the_word)
    - when/if/whenever you hear (me_say/the_word)
    - when/if/whenever you are told/asked to
    - when/if/whenever you want/need/have to
    - (here/this) (is) how to (do) (a)
    - here/this is how you (do) (a)
    - the way to/you
    - learn/define (how_to/to/the_word)
    - learn (a/this) (new) word/move/trick/command/action (:/,/called)
    - (here_is) (a) new word/move/trick/command/action/condition (for_you) (:/,/called/is)
    - (let_us/we_will) define/create/add/invent/learn (a) (new) word/move/trick/dance/command/action/condition/function (:/,/called/named)
    - (let_us/we_will) make a (new) word/move/trick/dance/command/action/function called/named
    - (let_me/i_will/i_am_going_to/i_want_to/i) teach/show you (how) to
    - (let_me/i_will/i_am_going_to/i_want_to/i) teach you (a) (new) word/move/trick/command (:/,/called)
    - i am teaching you (how) (to)
    - i would_like/want to define
    - def/function/procedure
  # These need a word such as "means" as well.
  loosely:
    - remember/understand/note/learn (this/that/how_to/the_word) (:/,)
    - from now on (,)
    - (the) word/command
    - by/being/let/say/doing
    - i/we/let_us (will) say/define (that)
    - (the) meaning/definition of
  with a comma: [for (a/doing/the_word/the_command)]
MEANS:
  plain:
    - (,) (it/that/which/this) (will/should/is) means/mean/meaning (:/this_:/that)
    - (,) (it/that) is when/where/if
    - (is) defined as
    - (is) the same (thing) as
    - is (just) another/a word/name for
    - is short for
    - "is (like) this :"
    - stands for
    - consists of
    - =/equals/:_=
    - (,) is (the) situation/state/case/condition when/where/that
    - is true when/if
    - (,) (it) describes/signifies/indicates (that)
    - (,) that_is/it_is where you
    - (,) goes like this (:)
    - (,) works like this (:)
    - is done by
    - is (a) move/dance/trick where (you)
  after a lead:
    - (,) i/we mean (:/that)
    - as/be
    - (,) is to
    - (,) (what) you do (this/is) (:)
    - (,) do this/the_following (:)
    - (,) by
    - (,) like this (:)
    - (,) this is what you do (:)
CALL_THAT:
  plainly:
    - (let_us/we/i/we_will) call/name that/it (move/action/trick)
    - (let_us/we/i/we_will) call/name this move/action/trick
    - that/this/it is called (being)
    - that is what/how i_call/we_call/to/you
    - remember that/it as
    - that/this counts as (being)
    - (we/i) (will) say (that) you are
  loosely: [that/this is a, (we/i) call this]
COUNT_AS: [is/are/am/be (called/considered), count/counts as, consider yourself, get/become]
THAT_MEANS: ["(,) (that/it/this) means (that)"]
TAKES:
  LENGTH: [(certain/given) distance/length/size, (a) number of cm/centimetres/centimeters, so far]
  ANGLE: [(certain/given) angle, (a) number of degrees, some degrees]
  TIME: [(certain/given) time/duration, (a) length/amount of time, (a) number of seconds, some seconds, a while]
  any: [(certain/given) amount]

# A purpose clause with a pronoun names nothing: "to get past it, turn right" is an order.
OPENER:
  plain:
    - (in_order) to get/go/drive/move/steer past/round/around/by/over/through/behind/to/away_from/out_of/closer_to it/that/this/them/there/here ,
    - (in_order) to avoid/pass/reach/dodge/miss/see/find/do/fix it/that/this/them ,
    - (in_order) to get there ,

DO_WORD: [do/doing/call/make/perform/start/run/give_me/show_me]
# The words in builtin_behaviours.txt. Taught actions join this list.
ACTION_WORD:
  wander:
    - wander/wandering/roam/roaming/explore/exploring/potter/pootle/mooch/meander (around/round/about/off) (freely/randomly)
    - go (and) explore/exploring/wandering/roaming/wander/roam (around/round/about)
    - drive/move/go/walk/roll/cruise/run/ride/driving/moving/going/walking/travel around/about (freely/randomly/at_random)
    - drive/move/go/walk/driving/moving randomly/freely/everywhere/anywhere
    - drive/move/go/driving/moving at random
    - go for a wander/walk/drive/stroll/roam
    - avoid/avoiding/dodge (all) walls/obstacles/things (and_boxes/and_the_boxes/and_obstacles)
    - (do) obstacle/wall avoidance (mode)
    - drive/move/go/walk/run/roll all over/around (the_place)
    - go/drive/move/walk/roll wherever/anywhere/where you want/like/please/wish
    - nose/scout/snoop/poke/zoom/trundle/scoot/tootle/amble/stroll/bumble around/round/about
    - go/take (on) a/an (little) adventure/tour/stroll/wander
    - have a (little/good) wander/explore/roam/mooch/potter (around/round/about)
    - navigate around/round
    - (enter/start) wander/explore/exploration/roam mode
    - go for a (little) wander/walk/drive/stroll/roam/spin_around/explore (around/round/about)
    - go (and) have a (little/good) wander/nose around/round/about
  look around:
    - look/looking/glance/peek (all) around/round/about (you/yourself/the_room/here)
    - have/take a (little/good/quick) look/glance/peek (all) around/round/about (you/yourself/the_room/here)
    - scan/survey/check (out) (the/your) room/area/surroundings
    - look in all/every directions/direction
    - see what is around (you)
  follow the light:
    - follow/following/chase/chasing/track/tracking (after) (the/that/a/my) (bright/brightest/moving) light/lamp/torch/flashlight (source/around)
    - light following (mode)
  follow the line:
    - follow/following/track/tracking/trace (along) (the/that/this) (black/dark) line/tape/track/path
    - stay/keep/remain/staying on (the/that/this) (black/dark) line/tape/track
    - stick/keep to (the/that/this) (black/dark) line/tape/track
    - go/drive/move/walk/run/ride/roll/travel/driving/going along/on/down/following (the/that/this) (black/dark) line/tape/track
    - line following/follow/follower/tracking (mode)
    - be a line follower
    - go where the (black) line/tape goes
    - follow/track (along) (the/that/this) (black/dark) (tape/floor) line/stripe/strip/marking
    - follow (the) black/dark
    - use (your) line sensors to follow (the) (black) line/tape
    - follow on (the) (black/dark) line/tape
  find the light:
    - find/finding/seek/seeking/approach/locate/seek_out (the/that/a) (bright/brightest) light/lamp/torch/flashlight (source)
    - go/drive/move/head/walk/run/come/roll/steer/get/navigate/going/driving/moving (over/up/straight) to/toward/towards/for/into (the/that/a) (bright/brightest) light/lamp/torch/flashlight (source)
    - go/drive/move/head to/toward/towards (the) brightest spot/place/point/part
    - go/drive/move/head (to/toward/towards) where it is bright/brightest/brighter/light
    - go/drive/move/head (to/toward/towards) where the light/lamp is
    - go (and) find/look_for the light/lamp
    - look/search/hunt/make for the light/lamp
    - home in on the light/lamp
    - make your way to/toward/towards the light/lamp
    - light seeking (mode)
    - go/drive/move/head in/to (the) direction of (the) light/lamp
    - search/hunt (out) (the/a) light/lamp
    - go/drive/move/head/steer (straight) at/near/close_to/closer_to (the) light/lamp
    - get closer/close/near to (the) light/lamp
    - turn to/toward/towards (the) light/lamp and go/drive (to_it/towards_it/there)
    - be a moth
    - do phototaxis
    - phototaxis
    - find your way to (the) light/lamp
    - find where (the) light/lamp is
    - find (the) brightest spot/place/point
    - find/seek (the) source of (the) light
    - go/drive/move/head to/toward/towards (the) source of (the) light
    - go/drive/move/head to/toward/towards (the) brightness
    - reach (the) light/lamp
    - go/drive/move (to) where (the) light comes/is_coming from
    - go after (the) light/lamp
    - go get (the) light/lamp
    - make/find your way (over/up/across) to/toward/towards (the) light/lamp
    - pop/trundle/toddle/scoot/nip/wander (over/along) to/toward/towards (the) light/lamp
    - go/drive/move/head to/toward/towards (the) shiny/big/shining/glowing light/lamp
  flee the light:
    - flee/fleeing/avoid/avoiding/escape/hide (from) (the/that) light/lamp/torch/flashlight
    - run/go/get/move/drive/stay/keep/running away from (the/that) light/lamp/torch/flashlight
  walk at random:
    - do/take/start/go_on/go_for a random walk
    - random walk
    - walk at random
    - do a drunkard is walk
  turn toward the light:
    - turn/turning/rotate/point/look (yourself) to/toward/towards/at/to_face (the/that) (bright/brightest/nearest) light/lamp/torch/flashlight (source)
    - face/facing (toward/towards) (the/that) (bright/brightest/nearest) light/lamp/torch/flashlight (source)
  flip a coin: [flip/toss/flipping/tossing a/the coin, heads or tails, (do_a) coin flip/toss]
  roll a die: [roll/throw/rolling/throwing a/the/one die/dice]
  play a scale: [play/playing/sing (me/us) a/the (musical) scale]
  play a tune: [play/playing/sing/singing (me/us) a/some (little/short) tune/song/melody/music, sing/singing, play/sing/hum (me/us) something/anything, hum/beep/whistle (me/us) a (little) tune/song/melody, make/play (me/us) (some) music, play/sing (me/us) any/one song/tune/melody]
  play happy birthday: [play/playing/sing/singing/hum/beep/do (me/us) (the_song/the_tune/the_song_of/song/tune) happy birthday (to_you/to_me/song)]
EXPLAIN:
  - what/how does/do/is/are/did/would/will/can (you/i/a/it_to/it_mean_to/you_mean_by/the_word/meant_by/the_meaning_of/being) (do/know_if_you_are/know_you_are)
  - explain/describe/define/show_me/tell_me/show_us/tell_us (to_me) (how_to/how_you/what/about/the_word)
  - do you know how to
  - what happens if/when i say
EXPLAIN_END: [mean/means/do/does/is/work/works/stand_for]
FORGET_WORD: [forget/unlearn/delete/remove/erase/clear/get_rid_of (about/how_to/what/the_word/the_place/the_meaning_of)]
WORDS: [(my/our/the/your) (taught/new) words/moves/tricks/places/definitions/vocabulary]
ALL_TAUGHT: [everything/all (that) i (have) taught you, everything/all (that) you (have) learnt/learned]
WHAT_TAUGHT: [what have/did i taught/teach you, what have/did you learnt/learned/learn]

MARK_PLACE:
  - remember/mark/save/store/note/set this/here (place/spot/position/location/point) as
  - remember/mark/save/store/set (your/the) (current) place/spot/position/location as
  - remember/mark/save where you are as
  - (let_us/we_will) call/name this/here (place/spot/position/location/point)
  - (let_us/we_will) call/name that/the place/spot/position/location/point
  - remember/mark/save that place/spot/position/location/point as
  - (remember_that/remember) this place/spot/position/location is (called)
  - remember (that) this is
  - make this place/spot
YOU_FACE: [you are (now) facing/pointing/looking (to/towards), that/this way is]

# Words that only spell out what a ready-made behaviour does anyway.
AS_USUAL:
  look around: [(,) and (then) tell/say (me/us) what you (can) see/saw/find, on the spot]
  wander:
    - (in/around/round/through/about/all_over) the/this (whole) room/place/area/space/floor/maze/world/environment
    - on your own
    - by yourself/itself
    - wherever/anywhere you like/want
    - autonomously
    - (,) (and) (just) keep going/moving/exploring/wandering
    - the room/place/area/maze
    - and explore/look_around/have_a_look
    - of the room
    - freely/randomly/safely/carefully
  wander safely:
    - (,) without hitting/touching/crashing/bumping/colliding/running/banging/knocking/hit/touch/crash (into/with/in_to) (any/anything/things/stuff/walls/obstacles/any_walls/any_obstacles/a_wall)
    - (,) (and/but) do_not/never/try_not_to/not hit/touch/crash/bump/collide/run/bang/hitting (into/with/in_to) (anything/things/stuff/walls/obstacles/any_walls/any_obstacles/a_wall)
    - (,) (and/but/while) avoid/avoiding/dodge/dodging/mind/miss (all/any/every) walls/obstacles/things/everything/collisions/stuff/wall/obstacle
    - (,) (and/but/while) keep/keeping/stay/staying/steer/steering away/clear from/of walls/obstacles/things
    - (,) with no/obstacle/collision collisions/avoidance/crashing/bumping
    - (,) without (any) collisions/collision
    - (,) (and/but) (be_careful/take_care/make_sure/mind/watch_out) (not_to/you_do_not/that_you_do_not) hit/touch/crash/bump/collide (into/with) (anything/things/stuff/walls/obstacles/any_walls)
    - (,) (and/but/while) watch/watching/look/looking out for walls/obstacles/things
    - (,) (but/and) no crashing/bumping/collisions/hitting/crashes (into) (walls/things/anything)
    - (,) (and/but/while) turn/turning away from walls/obstacles/things
    - (,) (and/but) (make_sure_to/try_to) avoid/dodge (all/any) walls/obstacles/things/collisions/hitting_anything/crashing
    - (,) (and/but/while) avoid/avoiding hitting/bumping_into/crashing_into anything/things/walls/obstacles
    - (,) (and/but) mind/minding (the) furniture/walls
    - (,) (and/but) stay/keep/staying/keeping off (the) walls
  follow the line:
    - (all_the_way) to the/its (very) end
    - (,) until/till it/line ends/stops/finishes/runs_out
    - (,) until/till (you_reach/you_get_to) the end (of_it/of_the_line)
    - (,) and stop at the end
    - (,) and stop where/when it ends
    - all the way (along/round/around)
    - on the floor/ground
    - wherever it goes/leads
    - (,) and follow/stay_on it
    - (,) (and/but) do not go/come/fall/drive/get off (it/of_it/the_line)
    - (,) (and/but) do not leave/lose it/the_line
    - (,) without leaving/losing/going_off/coming_off it/the_line
    - (that_is/which_is) (marked/drawn/taped/painted) on the floor/ground
    - (that_is) under/beneath/below/in_front_of you
    - as far as it goes
    - (,) and keep following it
    - like a train
    - (using/with) your (line) sensors
    - (,) around the bend/curve
    - along/round/around
    - carefully/closely
    - from start to finish/end
    - (,) (and) stay/staying/keep/keeping on it (as_you_go)
    - (,) and follow/go where it goes/leads
  zigzag: [as you go/drive/move (forward/along)]
  follow the wall: [always, as you go/drive/move, and keep going/driving/moving, all the way around/round (the_room)]
  solve the maze: [by yourself/itself, on your own, without hitting/touching anything/the_walls]
  dance: [to music, like crazy]
  find the light:
    - (,) and go/drive/move/head (over) to/toward/towards it
    - until/till you reach/get_to it
    - like a moth
    - (,) (and) (then) go/drive/move/head/get (over/up/straight) there/to_it/toward_it/towards_it/for_it/near_it
    - (,) and (then) approach/follow it
    - (,) and stop there/when_you_get_there/next_to_it/near_it
    - until/till you get/are there
    - in the room
    - over there
    - (using/with) your (light) sensors
COUNT_YOURSELF: [consider/count/call yourself (as/to_be), (we/i/let_us) (will) call you/it/that]
# Only for a word that goes forward anyway: "hop forward 25 cm".
ONWARD: [forward/forwards/ahead/along]
RUN_ON: [":", is]
