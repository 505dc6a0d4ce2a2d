BEEP:
  - beep/beeping/bleep/bleeping/honk/honking/buzz/chirp/toot/boop
  - go beep
  - sound/honk/beep/toot the/your/a buzzer/horn/beeper/alarm
  - sound the/your/a beep
  - make (the/your) buzzer/speaker beep/sound
  - ping/ding/squeak
  - beeps
  - let me/us know with a beep
  - warn/alert/tell me/us with a beep
  - signal with a beep
PLAY:
  - make/making/play/playing/do/give/give_me/give_us/emit/sound/produce/let_out
  - let me/us hear
  - can/could i hear/have
  - i/we want/would_like/need (to_hear/to_have)
  - let us have
  - let out
  - do me
BEEP_NOUN:
  - beep/beeps/bleep/bleeps/tone/tones/note/sound/sounds/noise/noises
  - beep/beeping sound/sounds/noise/noises
  - honk/honks/toot/toots/buzz/chirp/chirps/boop/boops
  - (warning) signal/alarm
  - warning beep/sound/tone
  - sound/beep signal/signals
BEEP_QUALITY:
  plain: [nice/loud/single/separate/good/wee]
  long: [long, for a long time]
  short: [short/quick/brief/briefly/quickly/little]
  high: [(at/with/in) (a) high (pitch/pitched/note/tone/frequency)]
  low: [(at/with/in) (a) low/deep (pitch/pitched/note/tone/frequency)]
PITCH_LEAD: [at/of/with, (at/with) (a) pitch/frequency (of)]
HERTZ:
  "1": [hz/hertz]
  "1000": [khz/kilohertz]

SAY:
  - say/saying/shout/announce/print/yell/whisper (out_loud/aloud) (the_words/the_word/the_phrase/the_sentence) (:/,)
  - "say this :"
  - use your speaker/voice to say
  - call/shout out
  - repeat after me (:/,)
  - say (to) me/us (the_words/the_word/the_phrase) (:/,)
  - tell/read/utter/recite/repeat/speak/pronounce (me/us/out) the words/word/phrase/sentence (:/,)
  - say these/this/the_following words/phrase/sentence (:/,)
  - read/say this/these_words aloud/out/out_loud (:/,)

ALOUD:
  - out loud
  - aloud/loudly
  - to me/us
  - to the class
  - back (to_me)
  - in a loud voice
  - nice and loud/loudly/clearly

SWITCH:
  - turn/turning/switch/switching/put/putting/set/keep/leave/flick/make/have/shut/power/pop/stick/get
  - i want/need/would_like
  - can/could i have
  - let us have
  - let/hold
  - flip/click/press
TO:
  - to/go/back/turn/turned/switched/be/come
  - stay/stays/remain/remains/goes/comes/turns/to_stay/to_be/to_remain
  - must/should/will/shall (always) be/stay/remain/go/come/turn
ON_OFF:
  "on":
    - on
    - lit
    - glow/shine
    - light up
    - illuminated/glowing/shining/burning/alight
    - lit up
    - switched/turned on
  "off": ["off", out]
LIGHT_UP:
  "on": [light (up), activate/illuminate/enable/shine, open]
  "off": [deactivate/extinguish/disable/kill, close]
BLINK: [blink/blinking/flash/flashing]
LED:
  - light/lights/led/leds/led_light/led_lights/headlight/headlights/bulb/indicator
  - l e d
  - lightbulb/light_bulb/diode/headlamp/headlamps
WHICH_LED:
  left: [left (hand) (side), lefthand]
  right: [right (hand) (side), righthand]
  centre: [centre/center/middle/central/top]
  left right: [both (of), bottom]
  left centre right: [all (of/three/3), every/each]

PEN:
  down:
    - pen/marker/pencil down
    - pendown/pd
    - put/set/bring/lower/drop/place (the/your) pen/marker/pencil down
    - put/set down (the/your) pen/marker/pencil
    - lower/drop (the/your) pen/marker/pencil
    - start/begin drawing
  up:
    - pen/marker/pencil up
    - penup/pu
    - put/lift/raise/pull/bring/take (the/your) pen/marker/pencil up
    - pick (the/your) pen up
    - lift/raise (up) (the/your) pen/marker/pencil
    - pick up (the/your) pen
    - take/lift (the/your) pen/marker/pencil off (the) (paper/floor)
    - stop drawing

TAKE:
  - take/taking/snap/shoot/capture/grab/get/make/click/do/acquire (me/us/you/yourself) (another)
  - send/sent/sending/give/show/provide/transmit/upload/share/relay (me/us) (back/over/with) (another)
  - take/snap/capture and send (me/us) (another)
  - i/we want/need/would_like (to_see) (another)
  - let me/us get/have/see (another)
  - can/could/may i/we get/have/see (another)
  - (how_about/time_for) another
  - how about
  - (i_am) requesting
  - i/we request/could_use (another)
  - time for
PICTURE:
  - (new/quick/good/nice/current/updated/fresh/last/final/clear) picture/photo/photograph/pic/image/snapshot/snap/visual/shot/screenshot
  - (new/quick) pictures/photos/photographs/pics/images/snapshots/shots
PICTURE_OF:
  - of what you (can) see (in_front_of_you/ahead)
  - of what you are seeing/facing/looking_at
  - (of) (what_is/whatever_is) (directly/right) in front (of_you)
  - (of) (what_is/whatever_is/what_lies/everything) (straight/directly/right/up) ahead (of_you)
  - of (the) area/scene/view/space/way/path (straight/directly/right/up) ahead/in_front (of_you)
  - of what/whatever is there/here/before_you/in_view/in_sight/out_there
  - of whatever you (can) see
  - of whatever/where you are seeing/facing/looking_at/looking
  - of where you are (at)
  - (facing/looking) forward/straight_ahead
  - of/from (the/your/this/that) (current/new) view/location/position/spot/angle/surroundings/direction
  - (from) here/there/where_you_are
  - with your camera
SEND_IT:
  - (and) (then) send/show (it/that) (back/over) (to_me/to_us/me)
  - (back/over) to me/us
  - over/back
  - so (that) i/we can/could see (it/where_you_are/where_we_are/what_is_there/what_you_see)
  - so (that) i/we can/could get/have/take a (better/closer/good) look/view
  - so (that) i/we know where you/we are
SHOW_VIEW:
  - show/send/give me/us (the/your) (current) view
  - show/send me/us what you see/can_see/are_seeing/are_looking_at
  - show me/us what is in_front_of_you/ahead/ahead_of_you/there
  - let me/us see what you see/can_see/are_seeing/are_looking_at
  - can/could i/we see what you see/can_see/are_seeing/are_looking_at
  - i want/would_like to see what you see/can_see/are_seeing
  - take/snap/send/shoot (me/us) another (one)

PLAY_NOTES:
  plain: [play/playing/sing/singing/hum (me/us)]
  notes: ["play/playing/sing/singing/hum/beep (me/us) (a/the/this/these) note/notes/tune/melody (:)"]
# Semitones above middle C.
NOTE: {"0": [c/do/doh], "2": [d/re/ray], "4": [e/mi], "5": [f/fa/fah], "7": [g/so/sol/soh], "9": [a/la/lah], "11": [b/ti/te/si]}
ACCIDENTAL: {"1": ["sharp/#/♯"], "-1": [flat/♭]}
NOTE_QUALITY: {high: [high/top], low: [low], middle: [middle], long: [long], short: [short/quick], brief: [brief], dotted: [dotted], held: [held, very long]}
SAY_QUOTED: [tell/read/repeat/speak/pronounce/utter/recite/call (me/us/out/everyone/everybody/the_class)]
SAID_READING:
  sight: [what you (can) see/sense/detect]
  position: [where you are]
  heading: [which/what way/direction you are facing/pointing/heading]
  travelled: [how far you have gone/come/travelled/traveled/driven/moved]
  brightness: [how bright/dark it is (in) (here)]
  battery: [how much battery/power/charge you have (left)]
  speed: [how fast you are going/moving/driving, speed]
REST: [rest/rests/silence/pause, silent note/beat, (musical/quarter/crotchet) rest]
ON_AND_OFF: [on and (then) off (again)]
