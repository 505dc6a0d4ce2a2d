AGAIN:
  - (and/go) again (again)
  - encore/repeat/ditto/redo
  - (do/try/make/run/play) it/that/this again/once_more/once_again/one_more_time/another_time/a_second_time
  - (do/try/go/make) once more/again
  - (do/try/go/make/repeat) one more (time/go)
  - (do/make) another (one/time/go) (of_those/like_that)
  - do/try again
  - (do/make/repeat/go) (exactly) (the/that) (exact) same (thing/move/one/command/action/movement/step/as_before/as_last_time) (again/once_more/one_more_time)
  - repeat/redo it/that/this (again/once_more/one_more_time/once)
  - repeat again/once_more/yourself
  - repeat/redo/do/rerun (the/my/your/that) last/previous (command/move/step/thing/one/instruction/action/order/movement/motion) (again/once_more/one_more_time)
  - repeat/redo that/this command/move/step/instruction/action/movement
  - repeat/do what you just did (again/once_more)
  - repeat/do again (the) same (thing/move/movement)
  - (do/make) (the) same again/once_more/one_more_time/one_time_more
  - (do/make/repeat) (it/that/this) one time more
  - (and) (the) same again
  - (go) another go/round
  - do it/that over
  - repeat (the/that) (same) move/movement/action/command/step (again)
  - (let_us) have another go
  - once again
AGAIN_VERB: [do/repeat/try (it/that/this/the_same/all_that/all_of_that), run/perform it/that/this, repeat the/that last command/move/step]

ANOTHER: [(and/do) another, a further, an extra/additional]
MORE: [more/further/farther/extra/longer, some more, more of that/the_same]

AS_FAR:
  same: [(the/that) same distance/amount, that far/much/distance again]
  share: [as far/much (as_before/as_that/as_last_time)]

OTHER_WAY:
  - (do) (the) same (thing) (again) (,) (but) (in) the other/opposite way/direction
  - (do) (the) same (thing) (again) (,) but backward/backwards/in_reverse
  - (no) (in/to) (the/your) other/opposite way/direction/side (round/around)
  - (that_is_the) wrong way/direction
  - your other left/right
CORRECTED: [(do) (the) same (thing) (again) (but), "(no) (,) (sorry) (,) i meant/mean/said"]

PACE:
  "2": [(but) (a_bit/a_little/a_little_bit/much/even) faster/quicker, more quickly, but fast/quickly]
  "0.5": [(but) (a_bit/a_little/a_little_bit/much/even) slower, more slowly/gently, but slow/slowly]
PACE_VERB:
  "2": [speed/hurry up (a_bit/a_little), hurry/accelerate, (you_are/that_is) too slow]
  "0.5": [slow (it) down (a_bit/a_little), not so/too fast, stop going so/too fast, (you_are/that_is) too fast, take it easy]
SO_FAR_ON: [after/in/within/when/once, as soon as]
KEEP_GOING:
  continue: [keep (on) going/moving, continue (on), carry on]
  turn: [keep/continue/carry_on (on) turning/rotating]
