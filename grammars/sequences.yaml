REPEAT:
  plain: [repeat/do/repeating/doing/loop/looping/iterate]
  # "Run twice" is a drive, and "run that twice" a repeat.
  with an object: [perform/run/go_through/make]
THAT:
  - (all/all_of) that/this/it/these/those (all)
  - the following (steps)
  - these/those (two) steps/moves/things
  - the/that/this (whole) same/thing/sequence/lot/pattern/process
  - both (of_those/of_these/steps)
  - this/that pair/routine/cycle/combination
  - the (following) sequence/steps/routine/pattern
  - those/these (two) actions/commands/instructions
KEEP_DOING: [keep (on) doing/repeating]
AND_REPEAT: [repeat (that/this/it), keep doing/repeating that/this/it, so on]
AS: ["(,) while/whilst/as/during", "(,) at the same time as", "(,) and meanwhile/at_the_same_time"]
AT_THE_SAME_TIME:
  - (both) at the same time
  - simultaneously/together/meanwhile
  - as/while you go/do/turn (it/so/that/along/round/around)
  - on/along the way
  - while doing it/so/that
  - in/on (the) same time/moment
  - at (the) same moment
INSTEAD_OF:
  - (,) instead of
  - (,) rather than
  - (,) in place of
ONCE_MORE: [once more, one more time]
AFTERTHOUGHT:
  - again
  - (,) so (that) i/we can/could see (better/more/it)
  - (,) so (that) i/we can/could get/have a (better/closer) look/view
  - (,) yes/yeah
  - (,) i guess/think/suppose
  - after that
  - as well
  - too
  - this time
  - for a change
  - (,) whichever/whatever (one) comes/happens/is first/sooner/earlier/shorter
  - (,) depending (on) which/what comes/happens first
  - (,) at (the) most
  - max/maximum/tops
  - (,) (with) no stopping
  - (,) without stopping/stop
  - (,) and do not stop
  - (,) automatically
  - (,) nice and loud/loudly/clear/clearly
  - (,) loudly
  - (,) and (do) nothing else
  - only
  - (,) to let_me_know/warn_me/tell_me/warn_us/let_us_know
  - (,) as a warning/signal
  - (,) to avoid it/them/a_collision/crashing
  - (,) to get away (from_it)
  - (,) so (that) you do not crash/hit_it/bump_into_it
  - (,) that would/will be great/good/nice/lovely/perfect/helpful
  - (,) from here/there/where_you_are
AFTER:
  plain:
    - (but) (only) after (having)
    - (,) (but) (only) after you
    - ", but/only after (having)"
    - ", after having"
    - (,) (but) (only) after/once/when you (have/are) (first) finished/done
    - (,) (but) (only) after/once/when you have (first)
    - (,) but first
    - (,) (but/and) before that/this/doing_that/doing_so/you_do_that/you_do/it
    - (,) having (first)
    - (,) preceded by
    - following
    - after to
  or then: [", after"]
BEFORE: ["(,) (but) before (you/to)", "(,) prior to"]
FIRST: [first, beforehand, before that/this/it, at first, first of all]
DELAY: {after: [after], in: [in]}
IF: [if]
THEN: ["(,) then", ":", ","]
OTHERWISE:
  - (,) (and/but) otherwise/else
  - (,) or else/otherwise
  - (,) (and/but) if not
  - (,) (and/but/or) if there is not (one/any)
  - (,) (and/but/or) if there is none
  - (,) (and/but/or) if you do/can not (see_one/see_it)
  - (,) (and/but/or) if it is not
  - (,) (and/but/or) if no
  - (,) (and/but/or) in other/opposite/contrary case
  - (,) failing that
UNTIL:
  - "(,) (or) until/till/til/untill/'til"
  - up until/till
  - until such time as
UNLESS: ["(,) unless", "(,) except when/if", "(,) but not when/if"]
KEEP:
  keep: [keep/continue/carry_on (on/to)]
  start: [start/begin/commence (to), get]

STOP:
  - stop/halt/freeze/brake/whoa/woah/cease/abort (it/that/there/here/everything/yourself)
  - stop/stay/wait/hold_it (right) there/here/where_you_are
  - stop dead/completely/in_your_tracks
  - stop what you are doing
  - stop (all) (the/your) motors/wheels/movement/motion/engine/engines
  - stand/stay/hold/keep/be/sit/remain still
  - stay put
  - hold it/position/your_position
  - come to a (complete/full/dead) stop/halt/standstill/rest
  - emergency/full/all/everything stop
  - (that_is) (far) enough
  - that will do
  - hit/apply the brakes
  - turn/switch off your/the motors
  - stop/halt/freeze right there/here/where_you_are
  - stop you
  - stop early/sooner/earlier/short
  - stopping (early)
  - stop/halt (the) robot
  - cease (all) movement/motion
  - kill/cut (the/your) motors/engine
  - pull over/up
  - stop moving/driving around/about
  - halt all motion/movement
  - stop (it) dead
  - time out
  - do not go any further
  - no further
  - hold up
  - hold your horses
  - stop for good
  - bring yourself to a stop/halt
  - make/do (a) stop
  - stop to move/drive/go
  - stop a moment/second/minute/sec/mo
STOP_DOING: [stop/quit/cease/halt, no more, give up, cut out, leave off, knock off, cancel]
WAIT: [wait/stay/pause/sleep/rest/delay, hold/hang on, do nothing]
MOMENT: [a (little/short/brief) moment/bit/while/tick/mo/beat, a little, briefly]

NO_DOING: ["no", avoid]
DONT:
  never:
    - (you) (must/should/may/shall/will/can/are_to) never (ever)
    - promise (me) (that) you will not (ever)
    - do not ever
    - you must/should/may/shall not (ever)
    - you are not/never to/allowed_to/permitted_to
    - you are forbidden/banned to/from
    - i forbid you to/from
    - promise (me) (that) (you_will) never/not (to)
    - promise (me) to never/not
    - i never want you to
    - i do not ever want you to
    - i want you (to) never (to)
    - make sure (that) you never
  plain:
    - do not
    - can/could/would you not
    - i do not want you to
    - try not to
    - let us not
    - no need to
    - no longer
    - do not bother (to)
    - you do not need/have to
    - you need not
    - there is no need (for_you) to
    - i would rather you did/do not
    - i no longer want you to
    - i do not need you to
    - you do not have to
    - (please) refrain from
    - better not
    - you should not have to
    - no need for
    - enough (with/of)
ANY_MORE:
  plain: [any more/longer, anymore/again/yet/anywhere, at all, an inch, a muscle, no more]
  never: [from now on, in (the) future, at any point/time, ever (again), under any circumstances, no matter what, whatever happens]
CHECK: [check/look/see/test/scan (for/if/whether/to_see_if), have a look (for)]
IF_SO:
  - if so/yes
  - if there is/are (one/any)
  - if you do/can/are
  - if it is (there)
  - if you (can) see/find/detect one/it
AFTER_EACH: [after each/every (one/step/move/turn/time), each time]
UNTIL_DONE: [until/till you (have) done/did/do it/that/this/them (all)]
