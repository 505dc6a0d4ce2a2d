WHY:
  - why (was/were/would/on_earth/on_earth_did)
  - how come
  - for what/which reason
  - what (is_it_that/was_it_that) made/makes/caused/causes/told (you) (to)
  - (what_is/what_was) the reason (for/why/that/of)
  - what was that (all) for/about
  - what (just) happened
  - explain (yourself/that/your_last_move/what_you_just_did/what_happened/your_last_action)
  - which/what rule made/caused/told you (to)
  - which/what rule (just) fired/was_that/did_that
  - why ever
  - whyever
  - (for) why
  - (the) reason (for/why/that/of)
  - what is/was your reason (for)
  - what (was_it_that) triggered/prompted/led_to/caused (you_to)
  - explain (the_reason_for)
  - what is/was (the) cause/trigger (of/for)
  - what is/was (up) with
  - because of what
  - which/what rule triggered/caused
ASK_LEAD:
  - tell me/us
  - explain (to_me/to_us)
  - i wonder/want_to_know/would_like_to_know/do_not_understand
  - do you know
  - tell/explain (to) the_class/everyone/everybody
  - state/give (me/us)
WHY_END: [just now/then, like that/this, there/then/again/for/yet/though/suddenly/before/earlier, is/was that, by yourself, on your own, all of a sudden]
DID: [did/have]
WAS: [was/were]
EVER: [ever/already/last, at all, at any/some point/time, so far]
PAST_ASPECT:
  count: [how many times, how often]
  when: [when, (at) what time]
LAST_TIME_YOU: [when was the last time (that) you, when did you last]
FIRE: [fire/fired/firing/work/worked/working/run/running/trigger/triggered/happen/go_off/do_anything/doing_anything]
CRASH: [(just) crash/crashed/collide/collided, (just) crash/crashed/bump/bumped into it/that/the_wall, hit it/that/the_wall, get/got stuck]
DEED:
  anything:
    - (do/did/done/doing) that/this/it/so
    - do/done/doing anything
    - (that/this/it) happen/happened
    - act/behave
    - that/this/it
    - (that/your) last move/action/movement
    - what you (just) did
  turn:
    - (just) (start/started/keep/decide_to/decided_to) turn/turned/turning/rotate/rotated/rotating/spin/spun/spinning/swerve/swerved/steer/veer (around/round/away)
    - (make/made/do/did) (that/this) turn/rotation
    - change/changed direction/course
    - go/went that way
    - went/moved
    - that/this/your (last) turn/rotation/turning
    - last turn
    - make/made/take/took a (left/right) turn
    - (your/the) last turn/rotation
  move: [move/moved/moving/go/going/gone/drive/drove/driven/driving (anywhere)]
  reverse: [reverse/reversed/reversing, back/backed/backing up/off/away, go/went/going/gone back/backward/backwards]
  stop: [stop/stopped/stopping/halt/halted/freeze/froze, stand/standing/sitting still/there, waiting]
  beep: [beep/beeped/beeping, (make/made/making) that/a noise/sound]
  say: [say/said that/it]
  lights: [turn/turned on your light/lights, turn/turned your light/lights on]
  blink: [blink/blinked/blinking/flash/flashed/flashing]
  picture: [take/took/taken a/that picture/photo]
