LET: [let/set/make/change/reset/initialise/initialize/define (variable/the_value_of)]
DECLARE: [var/variable/const/int/float, suppose/assume/imagine/remember (that), let us say (that), start/begin with]
LET_BE: [be (equal_to), (be) the same as, to (be/equal), "=", equal/equals (to), start/begin (out/off) at/as/from, back to, as]
BECOMES:
  plainly: ["=", ": =", becomes, is set to, starts/begins (out/off) at/as, should/will be]
  loosely: [is/are (now) (equal_to), equals]
STORE: [store/save/remember/keep/put/assign/copy (the_value/the_number)]
STORE_AS: [as/in/into (a/the) (variable/value) (called/named), to the variable, to]
WORK_OUT: [work out, calculate/compute/evaluate/measure/read/take, how much is]
CALL_IT:
  - call/name it/that/this/the_answer/the_result/my_answer/the_number/the_reply
  - store/save/remember/keep/put it/that/the_answer/the_result/my_answer as/in/into
NEW_VALUE: [make/create/define/declare/add/start (me) (a) (new) variable/value/counter (called/named)]
STARTING_AT: [set it to, (that/which) starts/starting/start_it at/from, with (the/a) value (of), "equal_to/=/at"]
RESET: [reset/zero]

ADD: {plus: [add/adding (on)], minus: [subtract/subtracting/take/taking/deduct/remove/knock (away)]}
ADD_TO: {plus: [to/onto/on_to], minus: [(away) from, off (of)]}
CHANGE_VALUE:
  plus: [increase/increasing/increment/raise/grow/lengthen/bump_up/count_up]
  change: [change]
  minus: [decrease/decreasing/decrement/reduce/lower/shrink/shorten]
  times: [multiply/multiplying/scale/times]
  over: [divide/dividing]
CHANGES_BY:
  plus: ["+ =", goes up (by), increases/grows by]
  minus: ["- =", goes down (by), decreases/shrinks by]
  times: ["* ="]
  over: ["\\/ ="]
BIGGER: {plus: [bigger/larger/longer/higher/more/greater], minus: [smaller/shorter/lower/less]}
SCALE: {"2": [double/doubling], "3": [triple/treble/tripling], "0.5": [halve/halving]}
CUT: [cut/divide/split]
IN_HALF: [in half/two]
AS_BIG: [as big/large/long/high/much, bigger/larger/longer]
CHANGES_BY_ONE: {plus: ["+ +"]}
READ_OUT: [read/speak/call out, read aloud, tell me/us out_loud/aloud, tell everyone/everybody/the_class]
ANSWER_TO: [answer to/of, result of]
THE_NUMBERS: [(all) (the) numbers (from)]
TURN_BY_CHANCE:
  side:
    - turn/go (to) a random side
    - pick/choose (a) side/left_or_right (at_random/randomly) and turn (that_way)
    - turn either way at random
  angle: [face/turn/point (in/to) a random direction/way, turn randomly/at_random]

COUNT_ALOUD:
  up: [count/counting (out_loud/aloud) (up)]
  down: [count/counting (out_loud/aloud) down/backward/backwards/back, (do_a) countdown]
TO_LAST: [(up/down) to/until/till, through]
IN_STEPS_OF: [by, in steps of, step]
IN_STEPS: {"2": [in/by twos], "3": [in/by threes], "5": [in/by fives], "10": [in/by tens]}
PICK: [pick/choose/give_me/think_of/generate]
ROLL_A_DIE: [roll/throw a/the die/dice]
FLIP_A_COIN: [flip/toss a/the coin]
COIN_SIDE:
  "1": [(it_is/it_lands_on/it_comes_up/you_get) heads]
  "2": [(it_is/it_lands_on/it_comes_up/you_get) tails]
FOR_EACH: [(repeat) for (each/every)]

ASK: ["ask (me/us/the_user) (:/,)"]
STOPWATCH_BUTTON:
  start: [start/reset/restart/zero the/your/a stopwatch/stop_watch/timer (again/from_zero/to_zero/from_0/to_0), start timing]
  halt: [stop/pause/halt the/your stopwatch/stop_watch/timer, stop timing]
  resume: [resume/continue/unpause the/your stopwatch/stop_watch/timer]

RECORD:
  - record/recording/log/logging/sample/sampling
  - write/note/jot down
  - keep (a) record/log/track of
  - measure and record/log
  - take/make a reading/record/log/note of
IN_THE_TABLE: [in/into/to the/your/a table/log/recording]
WHERE_IT_IS: [position/location/coordinates, where you are]
USE_RECORDING:
  plot:
    - plot/graph/chart (it/that/them/this)
    - plot/graph/chart the/my/your recording/data/readings/results/table/log
    - show/draw/make/give (me/us) a/the plot/graph/chart (of_it/of_that/of_the_recording/of_the_data)
  show: [show/list/print/display (me/us) the/my/your recording/data/table/log, what have/did you recorded/record]
  clear: [clear/erase/delete/forget/reset/wipe the/my/your recording/data/table/log, start a new recording]
PLOT: [plot/graph/chart, show/draw/make/give (me/us) a/the plot/graph/chart of]
OVER_TIME: [over/against time]
SAVE_RECORDING:
  - save/write/store/export the/my/your recording/data/readings/results/table/log (to/as/in/into) (a_file_called/the_file/file)

RUN_WHEEL: [run/running/set/spin/spinning/turn/turning/drive/driving/move/moving/put/power/rotate/make, drive/go/move with]
FIX_WHEEL: [fix]
WHEEL:
  left: [left (hand) wheel/motor (speed/power)]
  right: [right (hand) wheel/motor (speed/power), right one]
  both: [both (of) (the/your) wheels/motors, (both) wheels/motors]
WHEEL_AT: [(go/run/spin/turn/going/running/turning) at/to/with/on, go/run/spin, "=/:"]
WHEEL_STILL: [still/stopped/off]
MOTORS: [(run/set) (the/your) motors/wheels (at/to)]
THE_BRIGHTER:
  brighter:
    - (the) brighter/stronger (it/the_light/the_room) (is/gets)
    - (the) more light (there_is/you_see)
    - as/when it/the_light/the_room gets brighter
    - in brighter light
  darker:
    - (the) darker/dimmer (it/the_light/the_room) (is/gets)
    - (the) less light (there_is/you_see)
    - as/when it/the_light/the_room gets darker/dimmer
THE_FASTER:
  faster: [(the) faster/quicker (you) (should/must/will) (go/drive/move)]
  slower: [(the) slower (you) (should/must/will) (go/drive/move)]
GO_FASTER:
  faster: [go/drive/move faster, speed up]
  slower: [go/drive/move slower, slow down]

HOW_BIG: [how big/long/large/high/far/much is, what is on, how much time has passed on, what does]
IS_WHAT: [is/makes/equals what/how_much/how_many]
ARE_LEFT: [(do/have) i/we/you (have/got) (left/now), are (there) (left), left]
PASSED_OVER: [(that) you cross/pass/go_over/drive_over/drive_across]
COMES_TO: [equal/equals/make/makes/come_to/say/read/show/worth/set_to, "="]
ADDS_UP: [add up to, make (altogether/together/in_all)]
ROUND: [round (off)]
TO_A_WHOLE: [off, (off) to the nearest whole_number/integer, to a whole number]
COUNT: [count/tally (up) (all), start/begin counting, keep (a) count/tally of, count/tally the number of]
COUNTING: ["(,) (while/and) counting"]
STOP_COUNTING: [stop/quit counting]
BUMPS: [bumps/crashes/collisions]
HOW_MANY: [how many, what is the number of]
TIMES_THAT: [how many times, how often, (the) (number_of) times (that), each/every time]
COUNTED_YET:
  - did/have you see/seen/count/counted/cross/crossed/pass/passed/find/found/detect/detected/have/had (so_far/in_all/altogether)
  - did/have you go/gone/drive/driven over/across/past
  - was/were/are/is that/there (so_far/in_all/altogether)
  - you (have) saw/seen/counted/crossed/passed/found
  - so far
VALUES: [(my/our/the/your) (named) values/variables]
WHAT_VALUES: [what/which values/variables do you have/know/remember]
