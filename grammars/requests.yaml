WORLD_NAME:
  room: [(default/normal/first) room]
  open: [open (floor/space/field), empty (floor)]
  maze: [maze/labyrinth]
  track: [(line/race) track]
  lamp: [lamp (room)]
MAZE: [maze]
CHANGE_WORLD: [switch/change/swap (over/back) (to), use/try/choose/select/pick/open]
GO_TO: [go/move (back) to/into, take me/us to, put yourself/the_robot in/into/on]

PUT: [put/place/add/build/create/make/set/drop/stick/lay (down/up) (another)]
OBJECT:
  wall: [wall/walls/barrier]
  box: [box/boxes/obstacle/obstacles/block/something]
  lamp: [lamp/lamps/light/torch]
  line: [(black) line/lines/tape, strip/piece/line of tape]
TAKE_AWAY: [remove/delete, take away, get rid of]
SHIFT: [move/drag/shift]
PUT_YOURSELF: [put/place yourself/the_robot at]
SCENE:
  reset:
    - reset/restart (the/this) (world/room/simulator/simulation/scene/map/maze/position/your_position)
    - start again/over
    - put everything back (the_way_it_was/as_it_was) (at_the_start)
  dark:
    - make it/the_room/the_world/everything (go) dark/night/night_time/darker (in_here)
    - turn/switch off/out (the) room/ceiling/main light/lights
    - turn/switch (the) room/ceiling/main light/lights off/out
    - turn/switch off/out the light/lights in the room
    - darken the room/world
  light:
    - make it/the_room/the_world/everything light/bright/day/daytime/brighter (again/in_here)
    - turn/switch on (the) room/ceiling/main light/lights
    - turn/switch (the) room/ceiling/main light/lights (back) on
    - turn/switch on the light/lights in the room
    - let there be light
  rub out: [rub it/that/everything out, rub out everything/that/it, erase it/that/everything/all, erase/clear/delete/rub_out (my/the/your) drawings/pictures, clear/erase/wipe/clean/rub_out/remove (the/your) ink/trail/drawing, clear/erase/wipe (the) floor/map/screen, cs/clearscreen]

LOAD: [load (the/my) (file/script/program/rules) (from/in/called/named), open/import (the/my) file/script/program/rules (from/in/called/named)]
RUN: [run/execute/read/play/open/import (the/my) (file/script/program) (called/named)]
SAVE:
  - save/write/store/export (all) (my/the/your/these/our) (rules/words/rules_and_words/words_and_rules/them/it/this/everything) to/as/in/into (a_file_called/a_file_named/the_file/file)
SAVE_WITHOUT_NAME: [save (all) (my/the/your/these/our) (rules/words) (to_a_file)]
SAVE_TO: [to/as/in/into/called (a_file_called/a_file_named/the_file/file)]
SHOW_AS: [show/give (me/us), (let_me/can_i/could_i/may_i/can_we) see/look_at, write/translate/convert/turn/put/print/export/say/rewrite]
WHAT_WOULD: [what is/are/does/do/would, how does/do/would, how do/would i/you write/do/say]
LOOK_LIKE: [look (like), be]
IN_PYTHON: [in/into/to/as (a) python/myro (code/program/file/script)]
THE_PYTHON: [(the/my/your/some) python/myro (code/program/version), (the/my) code]
PROGRAM:
  that: [that/this/it, that/this/the_last order/command/line/sentence/rule/one]
  rules: [(all) (my/the/your/our) rules/words (and_words/and_rules)]
  chat: [everything/all/it_all/all_of_it/all_of_that/all_that, (my/the/our/this) (whole) program/chat/conversation]
WHOLE_PROGRAM: [(my/the/our/this) (whole) program]

HELP:
  - help (me)
  - i need (some) help
  - what (else) can you do
  - do something (cool/fun)
  - show me what you can do
  - i do not know what to type/say/do
  - what can/do/should i say/type/do
  - how does this/it work
  - i am confused
  - how do i use/start (this/you)
  - (show_me) (the/some) commands/examples/instructions/help
  - what commands are_there/do_you_know/do_you_understand
HOW_DO_I: [how do/can i (make/write/add/use/ask/make_you), tell me about]
HELP_ON: [on/with/about/for]
HELP_TOPIC:
  moving: [moving/move/movement/motion/driving/drive/turning/turn/turns/stop/stopping]
  sounds: [sounds/sound/beep/beeps/beeping/say/speech]
  lights: [lights/light/leds/led]
  drawing: [drawing/draw/pen/picture/camera/photos/colours/colors/writing]
  pictures: [pictures]
  places: [places/trips/routes]
  fun: [fun/dancing/dances/tricks]
  tunes: [tunes/songs/music]
  behaviours: [behaviours/behaviors/mazes]
  steps: [steps/sequences/sequence/until/repeat/repeating/wait]
  questions: [questions/question/sensors/sensor/sensing/asking]
  rules: [rules/rule/when/whenever/promises/never]
  worlds: [worlds/world/scene/simulator/map]
  scripts: [scripts/script/files/file/saving/loading/save/load]
  shapes: [shapes/shape/circles/curves/compass]
  teaching: [teaching/teach/words/word/learning]
  values: [values/value/variables/variable/numbers/sums/maths/math/counting/inputs/wheels]
  chance: [chance/random/randomness/dice]
  recording: [recording/record/plots/plotting/measuring/stopwatch]
  python: [python/myro]
  challenges: [challenges/challenge]
  why: [why/explaining/explain]
  mistakes: [mistakes/mistake/suggestions/undo/undoing]
  games: [games/game/playing]
  thymio: [thymio/buttons]
  keys: [keys/keyboard/shortcuts]
  start: [topics]

CALIBRATE: [calibrate (yourself/the_robot), (start/begin/run) calibration]

CARRY_ON:
  resume: [carry/go on, continue/resume/unpause, as you were]
  or drive: [keep (on) going/moving/driving, continue moving/driving/going]
GOODBYE: [i am done/finished, goodbye/bye/quit/exit/cheerio/farewell/goodnight, good bye/night, bye bye/for_now, see you/ya (later/soon)]
SMALL_TALK:
  greeting: [hello/hi/hey/hiya/howdy/hii/heyy/helloo/helo/hallo/hola/sup (there), what is up, good morning/afternoon/evening, how are you (today)]
  thanks: [thanks/thank_you/cheers/ta (very_much/so_much/a_lot), well done, good/great/nice job/work/robot, (that_is) good/great/nice/cool/perfect/awesome/brilliant]
  name: [what is your/ur name, do you have a name, who/what are you]
  lesson: [(let_me/i_will/i_am_going_to/i_want_to) teach you (something/a) (new) (word/move/trick/command), (here_is) (a) new word/move/trick/command/rule (for_you), learn this]
  # The answers to these are in small_talk_replies.yaml.
  introduction: [(hello/hi/hey) (,) nice/pleased to meet you]
  real: [are you/u (a) real/alive/human/person/ai/robot (robot/person), are you chat_gpt/chatgpt/siri/alexa, who made/built/created/programmed you, do you have a mum/mom/dad/family/brain/pet]
  age: [how old are you/u, when is your birthday]
  gender: [are you a boy/girl (or_a_girl/or_a_boy/or_girl/or_boy)]
  favourite: [what is your favourite/favorite colour/color/food/animal/game/song/thing, do you like me/school/pizza/cats/dogs]
  friend: [(will_you/can_you/do_you_want_to) be my friend, i like/love you, i like/love your wheels/lights/pen/drawing, you_are/your/ur (so) cute/cool/funny/clever/smart/awesome/nice/amazing/the_best]
  rude: [you_are/your (so) dumb/stupid/silly/rubbish/bad/boring/useless, i hate you]
  joke: [tell (me/us) a joke, do you know any/a jokes/joke, say something funny, make me laugh]
  senses: [can/do you/u hear/see (me/us), are you there/awake/listening/on, wake up, test/testing]
  ready: [start/begin, i am bored]
  silly: [poop/poo/fart/lol/haha/hahaha/lmao/bruh/hehe/butt/bum/wee/boo]
  talk: [can you/u talk/speak, talk (to_me), say something]
  feelings: [are you/u happy/sad/ok/okay/tired/bored/hungry/scared/angry/broken/asleep/dizzy, do you/u have feelings, do you/u eat/sleep/dream (batteries/food)]
  body: [do you/u have eyes/arms/legs/hands/ears/a_face/a_mouth, what do you look like, what are your lights for]
  workings: [how do you work, how were you made, what are you for, what is this (game/thing)]
  things: [what is/are that/those/this (brown) box/boxes/square/squares/thing (for), what is in the box]
  knock: [knock knock]
  tag: [(let_us/can_we/can_you) play hide_and_seek/tag/football/soccer/catch, tag your/you_are it]
  top speed: [how fast can you go/drive/move, what is your top speed]
  crash: [what happens if/when you crash]
  other:
    - yes/no/yeah/nope/sorry
    - that is right
    - never mind
    - forget it
    - yeah/yes/yep/ah/oh right
    - right ok/okay/on/you_are/o
PANIC:
  - "stop/halt :"
  - stop/halt/freeze (it/that) (right) (there/now) (,) you (silly/stupid/naughty/daft/crazy/dumb/bad/mad) (little) robot/thing/machine/bot
  - no/nope (,) (no) (,) (no) (,) stop
  - stop/halt/freeze/pause (everything/moving/there/that) for a (little/short) moment/bit/while/sec/tick/mo
WHICH_ROBOT:
  real:
    - run/try/put/use mine/it/this/my_rules/my_program on the real robot/one/scribbler
    - use/switch_to the real robot/one/scribbler
  simulated: [(go/switch) back to the/my simulator, use/switch_to the/my simulator]
MEASURE_IN:
  - measure/work/count/think (everything/lengths/distances/distance/all_distances/all_lengths/things/it) in/using/with
  - (all) (my) lengths/distances/measurements/numbers/units/everything are/is/will_be (measured) in
  - (default) unit/units (of_length) is/are/=/:/should_be
  - set/change/switch/make (the/your) (default) unit/units (of_length) (to)
  - switch/default to
  - assume
AS_THE_UNIT: [as/for (the/your) (default) unit/units, for (all) lengths/distances/everything, by default]
NO_UNIT: [forget/clear/reset (the/your) (default) unit/units]
TIME_PACE:
  "2": [speed up (the) time/clock/simulator/simulation, speed time up, make time (go/run) faster]
  "0.5": [slow down (the) time/clock/simulator/simulation, slow time down, make time (go/run) slower]
  usual: [(go_back_to/back_to/use) normal/real/usual time]
RUN_TIME: [(make/run/let) time (go/run) (at), speed up time, speed time up, (set) (the) time/clock/simulator/simulation speed (to)]
AS_FAST: [faster, as fast, speed]

PICK_CHALLENGE:
  - (start/do/try/play/open/begin/go_to/go_back_to/back_to/redo/give_me/skip_to/i_want/can_i_do/let_me_do) challenge (number)
COURSE_REQUEST:
  start:
    - give_me/set_me/give_us/i_want/i_would_like/can_i_have/can_i_do/start/begin/do/try (first) challenge
    - start/begin/do/continue (with) (my) challenges
  next:
    - (give_me/i_want/can_i_have/start/do/try/go_to/on_to/move_on_to) next/another challenge
    - (give_me/i_want) new challenge
    - skip (this) challenge
  list: [(list/show/show_me) (all) (my) challenges, what/which challenges are_there/do_you_have/have_i_done]
  task:
    - what is (my/this) challenge/task (again)
    - repeat/read/show/show_me/tell_me (my) challenge/task (again)
  hint: [(give_me) another/next hint/clue]
  again:
    - restart/reset/retry (this/my) challenge
    - start/try/do (this/my) challenge again/over
  check:
    - check/mark/test/judge/grade/submit my/this/our answer/program/solution/work/homework
    - check/mark/submit (it/answer)
    - did i do/get it right
    - is my answer/program right/correct
  watch: [(let_me) watch (it/that), show me what went wrong]
  leave: [stop/quit/leave/end/exit (this) challenge/challenges, no more challenges]
