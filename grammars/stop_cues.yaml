# Words that stop a running robot from anywhere in a line, unless the line parses as something else.
# Every phrase of the token types in `token_types` is a cue too.
token_types: [STOP, STOP_DOING, PANIC, WAIT, DONT, NO_DOING, NOT_MEANT]

# Matched in any spelling: stretched, spaced, run together, or one edit away.
stop_words: [stop, stopping, stahp, stawp, halt, freeze, brake, brakes, abort, cease, whoa, woah,
  wait, pause, cancel, quit, enough]

alarms:
  - nope/nah/naw/nein/nuh/noes
  - uh/ut/ruh oh/roh
  - oops/whoops/woops/yikes/eek/eep/argh/aargh/agh/gah/ack/aah/ahh/aaah/wah/woa/whoah/woh/wo
  - watch/look out
  - watch/mind it/yourself/where/the/my/that
  - careful/caution/beware/danger/emergency/mayday/sos
  - wrong way/direction/side/one/turn
  - not that/this way/far/fast
  - not there/that/so_fast/again
  - too far/fast/close/near/much
  - crash/crashing/collide/collision/smash
  - gonna/going_to/about_to/will hit/fall/break/bump/smash/ram
  - falling
  - you are hitting/breaking
  - cut/knock/pack it/that out/off/in
  - kill/terminate/disengage/deactivate/desist/shutdown/esc/escape/estop/break/belay
  - shut/power (it/yourself) down/off
  - turn/switch (it/yourself/this/that) off
  - end/drop it/this/that/now/program
  - hold/chill/settle/standby
  - calm down
  - stand down/by
  - never mind
  - nevermind/nvm
  - scratch/forget that/it
  - time out
  - red light
  - ctrl/control c
  - come back
  - pull the plug
  - hang/hold on/up a sec/second/minute/moment/mo/tick/bit
  - wait a sec/mo
  - one sec/moment
  - still moving/going/driving/turning/spinning/running
  - get/keep away/off/back/out
  - back off
  - not the/my
  - everything/motors/wheels/power off
  - hit the/a
  - bad robot
  - sit/heel
  - ow/ouch/hurts/hurting/smoke/smoking/fire/burning/caught/tangled/dragging/stairs/cliff
  - crap/shit/fuck/damn/dammit/wtf/bloody

# Alarms only in a shouted line. Any shouted line that does not parse is an alarm too.
exclamations: [help, hey, oi, wall, edge, end, omg, what are you doing, where are you going]

symbols: 🛑✋⛔🚫⏹❌

# These contain a cue, but raise no alarm.
exceptions:
  - i do not know/understand/think/care/mind/get
  - "no idea/clue/problem/worries/thanks"
  - the rest
  - bus stop
# So do these, at the start of a line.
opening_exceptions:
  - (please) do_not/never (ever) stop

# These add nothing to a cue: "cancel that".
padding: [it, that, this, there, will/would/could/can not you, shall we, yeah/yea]

# After a stop, these alone do not ask for a motion: "Stop. Right. Now."
bare_directions: [left, right, back, backward, backwards, forward, forwards, ahead, other, way]
