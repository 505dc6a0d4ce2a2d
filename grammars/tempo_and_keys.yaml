KEY:
  space: [space (bar/key/button), spacebar, key of space]
  up: [up (arrow) (key/button), arrow up (key)]
  down: [down (arrow) (key/button), arrow down (key)]
  left: [left (arrow) (key/button), arrow left (key)]
  right: [right (arrow) (key/button), arrow right (key)]
BUTTON:
  any: [(any/any_of_your/one_of_your/your) button, any/one of your/the buttons]
  "no": [no button/buttons, none of your/the buttons]
  centre: [(your) centre/center/middle/round button]
  forward: [(your) forward/forwards/front (arrow) button, your up/top button]
  back: [(your) back/backward/backwards/rear (arrow) button, your down/bottom button]
  left: [your left (arrow) button]
  right: [your right (arrow) button]
HELD: [(being) held/touched (down), being pressed/pushed, pressed/pushed down, down]
HOLDS: [hold/holds/holding/touch/touches/touching (down), am/is/are pressing/holding/pushing/touching (down)]
OTHER_KEY: [a/b/c/d/e/f/q/s/w/x/z/enter/escape/shift/tab (key), any key]
WHO_PRESSES: [i/we/you/someone/somebody/anyone, the user]
PRESS: [press/presses/pressed/push/pushes/tap/taps/hit/hits (on)]
PRESSED: [pressed/pushed/tapped/hit, gets pressed]
BEATS_A_MINUTE: [bpm, beats a/per minute]
TEMPO:
  "180": [(but) faster/quicker]
  "240": [twice as fast]
  "80": [(but) slower]
WHAT_CAN_YOU:
  pictures: [what (else/pictures/things/shapes) can you draw, what pictures do you know/have, can you draw, draw, i want to draw]
  tunes: [what (songs/tunes/music) can you sing, what/which songs/tunes/music do/can you know/play]
  fun:
    - what/which dances/tricks do/can you know/do
    - (can_i/let_me/i_want_to/how_do_i) drive/control/steer/move (you) with/by/using (the/my) arrow_keys/arrows/keys/keyboard
    - (use) (the) arrow keys
    - can/may i drive/steer/control (you)
    - let me drive/steer
  moving: [how do/can i make/get it/you/the_robot (to) move/go/drive/turn, how do you move]
  drawing: [what does the/your pen do, what is the/your pen for]
I_AM: [(and) i am]
YEARS_OLD: [years/year old]
INTRODUCES:
  introduction: [my name is, i am called, call me]
  renaming: [your name is, you are (now) called, i (will) call/name you, can i call/name you]
# In builtin_behaviours.txt, where each "if" is one rule.
READY_RULES:
  keep clear:
    - do_not/never/try_not_to (ever) crash/collide (into/with/in_to) (anything/things/stuff/walls/obstacles/wall/boxes/any_walls)
    - do_not/never/try_not_to (ever) bump/run/drive/bang/smash/knock/go into/in_to anything/things/stuff/walls/obstacles/wall/boxes/any_walls
    - do_not/never/try_not_to (ever) hit/touch anything/things/stuff/walls/obstacles/wall/boxes/any_walls
    - be_careful/take_care/make_sure/mind/watch_out (and) not_to/you_do_not/do_not crash/hit/bump/collide/run_into/drive_into (into/with) (anything/things/stuff/walls/obstacles/wall) (as_you_move/as_you_go)
    - watch/look out for walls/obstacles/things/boxes
    - mind the walls/boxes
    - no crashing/crashes/collisions/bumping (into) (anything/things/walls)
    - avoid crashing/crashes/collisions/bumping (into) (anything/things/walls)
    - avoid hitting anything/things/walls
    - no crash (into/with) (anything/things)
    - stay/keep away from walls/obstacles/things
    - stop crashing/bumping (into) (anything/things/walls)
    - enable/use collision avoidance
    - watch/look where you_are/your going
    - keep clear
# More of the words in builtin_behaviours.txt, builtin_dances.txt and builtin_tunes.txt.
ACTION_WORD:
  play twinkle twinkle: ["play/playing/sing/singing/hum/beep/beep_out/do (me/us) (the_song/the_tune/the_song_of/song/tune) twinkle (,) (twinkle) (,) (little_star)"]
  play jingle bells: [play/playing/sing/singing/hum/beep/beep_out/do (me/us) (the_song/the_tune/the_song_of/song/tune) jingle bells, play/sing (me/us) a christmas song/tune/carol]
  play little lamb: [play/playing/sing/singing/hum/beep/beep_out/do (me/us) (the_song/the_tune/the_song_of/song/tune) (mary_had_a) little lamb]
  play frere jacques: [play/playing/sing/singing/hum/beep/beep_out/do (me/us) (the_song/the_tune/the_song_of/song/tune) frere/frère jacques, play/playing/sing/singing/hum/beep/beep_out/do (me/us) (the_song/the_tune/the_song_of/song/tune) brother john]
  play ode to joy: [play/playing/sing/singing/hum/beep/beep_out/do (me/us) (the_song/the_tune/the_song_of/song/tune) ode to joy, play (some) beethoven]
  play old macdonald: [play/playing/sing/singing/hum/beep/beep_out/do (me/us) (the_song/the_tune/the_song_of/song/tune) old macdonald/mcdonald (had_a_farm)]
  play london bridge: [play/playing/sing/singing/hum/beep/beep_out/do (me/us) (the_song/the_tune/the_song_of/song/tune) london bridge (is_falling_down)]
  play row your boat: ["play/playing/sing/singing/hum/beep/beep_out/do (me/us) (the_song/the_tune/the_song_of/song/tune) row (,) (row) (,) (row) your boat"]
  play hot cross buns: [play/playing/sing/singing/hum/beep/beep_out/do (me/us) (the_song/the_tune/the_song_of/song/tune) hot cross buns]
  play yankee doodle: [play/playing/sing/singing/hum/beep/beep_out/do (me/us) (the_song/the_tune/the_song_of/song/tune) yankee doodle]
  dance:
    - dance/dancing/boogie/disco/groove (around/about)
    - do/have/make/perform/show_me/show_us/give_me/give_us a/your (little/silly/cool/funny/nice/quick/best) dance/boogie/jig (routine/moves)
    - show me/us your best/dance/best_dance moves
    - bust a move
    - do/show_me a (cool) trick
    - (have_a) dance party
    - dance/disco/party time
    - run (the/your) dance routine
  do a happy dance: [do/doing a/your (little) happy/victory dance, happy/victory dance, dance happily/for_joy]
  do a robot dance: [do/doing a robot dance, robot dance, dance like a robot]
  waltz: [waltz/waltzing, do/dance a waltz]
  nod: [nod/nodding (your_head) (yes)]
  shake: [shake/shaking (your_head/yourself/it) (no), shimmy, shake your body/bum/booty/butt]
  celebrate: [celebrate/celebrating/cheer/party, be happy, do a celebration, have a party]
  zigzag:
    - zigzag/zigzagging/zig_zag/zig_zagging/zig_and_zag (forward/forwards/along/across_the_room)
    - go/drive/move/walk/travel/run/do/make (forward/forwards) (in) (a/some) zigzag/zig_zag/zigzags/zig_zags (pattern/line/path/shape/form/motion) (across_the_room)
    - weave (left_and_right/from_side_to_side/about/forward)
  draw something: [surprise me, draw/doodle (me/us) something/anything (nice/cool/pretty), draw (me/us) a (nice/random/pretty) picture, draw whatever/anything/what you like/want, show me/us your (best) drawing]
  draw a pattern: [scribble (everywhere), draw/make (me/us) a (nice/pretty/cool/colourful/colorful) pattern (with_lots_of_colours/with_lots_of_colors), draw a mandala]
  follow the wall:
    - follow/following/hug/hugging/trace/track (along) (the/that/a) wall/walls/edge/edges (around/round) (of/around/round) (the_room)
    - go/drive/move/walk/run/travel/ride/roll/stay/keep along/alongside/beside/next_to/close_to (the_side_of) (the) wall/walls/edge/edges (of_the_room)
    - go/drive/move/walk/run/travel (all_the_way) around/round the edge/edges/outside/perimeter/border/walls (of_the_room)
    - patrol/trace/follow the perimeter/border/boundary (of_the_room)
    - (start) wall following/follow/hugging (mode)
    - stick/keep to the wall/walls/edge
    - be a wall follower
    - go/drive all_the_way_around/all_the_way_round/around/round the (whole) map
  follow the right wall:
    - follow/following/hug/hugging the right (hand) wall
    - follow/following/hug/hugging/go_along/drive_along (the) wall/walls on/to (your/the) right (hand) (side)
    - keep/keeping (the) wall/walls on/to (your/the) right (hand) (side)
    - follow (the) wall (,) keeping it on/to (your/the) right
    - use the right hand rule
  follow the left wall:
    - follow/following/hug/hugging the left (hand) wall
    - follow/following/hug/hugging/go_along/drive_along (the) wall/walls on/to (your/the) left (hand) (side)
    - keep/keeping (the) wall/walls on/to (your/the) left (hand) (side)
    - follow (the) wall (,) keeping it on/to (your/the) left
    - use the left hand rule
  solve the maze:
    - solve/solving/do/finish/complete/escape/exit/beat/navigate/run (from/through) the/this/a maze/labyrinth
    - find/make/work your/a/the way through/out_of (the/this) maze/labyrinth
    - go/get/drive through/out_of (the/this) maze/labyrinth
    - find/reach/get_to/go_to the end/exit/way_out/goal of/from/in (the/this) maze/labyrinth
    - find the/your/a way out
    - find the exit
    - (run) maze solver/solving
  bounce off walls:
    - bounce/bouncing/rebound/ricochet (around/round/about) (off/off_of/from/against/between) (the) (wall/walls/things/everything/room) (like_a_ball)
    - be/act_like/go_around_like/move_like/drive_like a (bouncy/bouncing) ball/pinball
  find the line:
    - find/seek/locate/look_for/search_for/hunt_for (the/a) (black/dark) line/tape/track
    - go (and) find/look_for (the/a) (black/dark) line/tape/track
    - get back on/onto (the) line/tape/track
  do a lap:
    - do/drive/run/make/complete/race a/one (full/whole/complete) lap/circuit (of/around/round/on) (the_track/the_line/the_tape)
    - follow (the) (black) line/tape/track (for) one/a/1 (full/whole/complete) lap/circuit/round/loop
    - follow (the) (black) line/tape/track once around/round
    - go/drive/race/run around/round (the) (black) line/tape/track once/one_time
    - go/drive/race/run once around/round (the) (black) line/tape/track
    - one lap
    - follow/stay_on (the) (black) line/tape/track (,) (and/for) (do) a/one/1 (full/whole/complete) lap
    - follow (the) (black) line/tape/track all the way around/round and stop where you began/started
  close the loop: [close the loop]
  keep to left branches:
    - (always) take/taking/choose/follow (the/every) left (hand) branch/branches/fork/forks (at_junctions/at_the_junction/at_every_junction/at_each_junction)
    - follow the line/tape (,) (and) (always) take/taking (the) left branch/branches/fork/forks (at_junctions/at_the_junction/at_every_junction)
    - follow the line/tape (,) (and) (always) turn/turning/go/going/keep/keeping left at (the/every/each) junction/junctions/fork/forks
    - keep/stick to (the) left branches
  keep to right branches:
    - (always) take/taking/choose/follow (the/every) right (hand) branch/branches/fork/forks (at_junctions/at_the_junction/at_every_junction/at_each_junction)
    - follow the line/tape (,) (and) (always) take/taking (the) right branch/branches/fork/forks (at_junctions/at_the_junction/at_every_junction)
    - follow the line/tape (,) (and) (always) turn/turning/go/going/keep/keeping right at (the/every/each) junction/junctions/fork/forks
    - keep/stick to (the) right branches

  do a light show: [do/make/give_me/put_on a light show, light show, disco/party lights]
  sound a siren: [sound/make/do/play a/your (police) siren (noise/sound), (police) siren, be/sound_like/act_like/pretend_to_be a police_car/fire_engine/fire_truck/ambulance]
  moonwalk: [moonwalk/moonwalking, do the/a moonwalk/moon_walk]
