GAME:
  tic-tac-toe:
    - tic/tick/tik/tit tac/tack/tak/tat toe/to/tow/toes
    - tictactoe/ticktacktoe/tiktaktoe/tictac_toe/ttt
    - noughts/naughts/nought/knots/zeros/zeroes/circles and/n/& crosses/cross
    - crosses and/n/& noughts/naughts/zeros/circles
    - xs/x_is/exes/x and/n/& os/o_is/ohs/o
    - os/o_is and xs/x_is
    - three/3 in (a) row/line
  connect-four:
    - connect four/4/for
    - connectfour
    - four/4 in (a) row/line
    - four/4 connect
  rock-paper-scissors:
    - rock/stone (,) paper (,) (and/or) scissors/scissor (shoot)
    - rock/stone (,) scissors/scissor (,) (and/or) paper
    - paper (,) scissors/scissor (,) (and/or) rock/stone
    - paper (,) rock/stone (,) (and/or) scissors/scissor
    - scissors/scissor (,) paper (,) (and/or) rock/stone
    - scissors/scissor (,) rock/stone (,) (and/or) paper
    - rock \/ paper \/ scissors
    - rps/roshambo/rochambeau/ro_sham_bo/janken
  achi: [achi]
  konane: [konane/kōnane, hawaiian checkers/draughts]
  checkers: [(english/american) checkers/chequers/draughts/drafts]
  chess: [chess]

LETS_PLAY:
  - play/playing/start/begin/launch/open/run/try/load/do/have (up)
  - set/fire/boot/bring/open/load up
  - (i/we) (quite/rather/do/would_quite/would_rather) want/wanted/would_like/would_love/wish/fancy/feel_like/choose/pick (to) (play/playing/try/have/do/start)
  - (do/would) you want/fancy/care/feel_like (to/for) (play/playing/have/try)
  - would you like (to) (play/have/try)
  - can/could/may/shall/should i/we (play/have/start/try/do/get)
  - are you up/ready for
  - (are_you) ready/up to/for (play)
  - how/what about (playing)
  - care for
  - (it_is) time for
  - i challenge you (to/at/in)
  - challenge/verse/beat/face/take/play me (on) (at/in/to)
  - (i_bet) i can/will beat you at/in
  - switch/change (over) to
  - let us go (for)
  - we/i play
  - we are (going_to) play/playing
  - today we are (going_to) play/playing
  - is (it) possible (to) play
  - start/begin playing/to_play
  - give me/us
  - fancy/care (to) (play/playing)
  - (i/we) want/would_like (to) make/play_at/play_to/play_in/do
  - make/create/get/prepare/initiate/commence/host (me/us)
  - play at/in/to
  - so (that) we/i can play
  - i am in the mood for
  - i could do with
  - (i_am) dying/keen/ready to play
  - (you) (are) up for
  - any chance of
  - join me in/for
  - we would like to try
  - (let_us) get (on_with/started_with/going_with)
  - wanna/do_you_wanna
  - let us play/have/try/do/start/make (at)
  - i dare you to (play)
  - our next/first game/activity is
  - i will play you (at)
  - put on
  - (let_us) begin/start/finish/continue/carry_on (off) with
  - (let_us) have a bash/crack/stab/try/go/shot at
  - 1 v 1 (me) (in/at)
  - one v/on one (me) (in/at)
  - start/play/open/load it (up)
  - i would not mind (playing)
  - i/we want/would_like to challenge you (to/at/in)
  - we/you could/might/should/can play/try/have/do
  - i was hoping/wondering (if) we could play
GAME_NOUN:
  - (quick/little/new/nice/fun/cheeky/friendly/fresh/one) game/match/round/go/bit/spot (of/at/called/named)
  - (a) few games/rounds (of)
  - something
  - new/quick/board/grid/challenge/session
  - (game) board/grid (for)
  - game called
TOGETHER:
  - with/against/versus/vs me/us/you/the_class/the_robot/the_computer/the_children/my_class
  - together/today/then/next/first/anyone/time/mode
  - for fun
  - as a class
  - you and/versus/vs/against me/i
  - me and/versus/vs/against you
  - it is
  - going/started
  - (up) on the screen
  - if you like/want/dare
  - right now
  - for (the) class/children/lesson
  - with (the) children/pupils/students/kids
REMATCH:
  - rematch/replay/revenge
  - play/playing (me/it) again/once_more/another
  - another/one_more/next game/round/match
  - restart/reset (the) game/board
  - start (the) game again/over
  - new/fresh game/board/round/match
  - clear the board
WHO_STARTS:
  user:
    - (let) i/me (will/can/want_to/would_like_to/get_to) go/goes/play/move/going/am/am_going/be first
    - (let) i/me (will/can/want_to/would_like_to/get_to) start/begin/starting
    - can/could/may/shall i go/play/move/be first
    - can/could/may/shall i start/begin
    - you (can/will/should) go/play/move/are/be second
    - me first
    - my turn/go/move first
  robot:
    - you (can/will/should/get_to/may) go/play/move/going/are/are_going/be first
    - you (can/will/should/get_to/may) start/begin/starting (first/this_time)
    - (the) robot/computer starts/begins/goes_first/first
    - you (can) make/have/take the first move/go/turn
    - (let) i/me (will/want_to/would_like_to) go/play/move/be/am/going second
    - can/could/may i go/play/move/be second
    - you first
    - after you
TWO_PLAYERS:
  - (for/with/in) two/2 player/players/people/humans (mode/game)
  - with/against/versus/vs (a/my/another) friend/sister/brother/mum/mom/dad/partner/classmate/person/human/teacher
  - (against) each other
  - (for) me and my friend/sister/brother/mum/mom/dad/partner
  - human/player/person versus/vs/against human/player/person
  - multiplayer
WHOSE_PIECE:
  user:
    - (let) i/me (will/want_to/would_like_to/can) be/am/play/take/have/use/want/being (as/with)
    - can/could/may i be/play/take/have/use (as/with)
    - make/with me (as)
    - as
    - with
    - give me
  robot: [you (will/can/should) be/are/play/take/have/use (as/with)]
MARK:
  X: [x/xs/ex/cross/crosses/red/black/x_is, red/black pieces/side]
  O: [o/os/nought/noughts/naught/naughts/circle/circles/yellow/white/o_is, white pieces/side]
BEST_OF: {best of: [(in/as) best (out) (of)], first to: [first to]}
OUT_OF: [(out) of]
GAMES: [games/game/rounds/round/matches/match/throws]
ROWS_AND: ["rows (and/by/,)"]
ON_A_BOARD: [on/with/use/size, (on/with/use) (a) board (of) (size), make the board]

AGAINST:
  - on/at/against/versus/vs/with/as/using/use/in
  - (set/switch/change/put/make) (it/the_level/the_difficulty/the_player) to/on
  - make it
  - be/go
PLAYER_NOUN: [player/opponent/strategy/search/mode/level/difficulty/setting, on me]
LEVEL_NOUN: ["(on/at/set/change) (the) level/difficulty/mode/player/opponent (:)"]
LEVEL:
  easy: [easy/easiest/beginner/simple]
  medium: [medium/normal/intermediate]
  hard: [hard/difficult/expert]
  perfect: [perfect/perfectly/impossible/unbeatable/hardest/strongest/solver, solved (table)]
PLAYER:
  random: [random/randomly]
  rules: [rules, rule based]
  hill-climbing: [hill climbing/climber]
  alpha-beta: [alpha beta, alphabeta/minimax]
  timed: [timed]
  engine: [(chess/uci) engine, stockfish/stock_fish]
  menace: [menace/matchboxes/matchbox]
  menace-odds: [menace (with) odds, odds (menace), computer menace]
  mix: [mix]
  last-throw: [last throw]
  best: [best/ensemble]
LOOKAHEAD: [lookahead/look_ahead/looking_ahead/depth]
MOVES_AHEAD: [(move/moves/ply/plies) lookahead/look_ahead, moves ahead]
TIE_BREAK:
  left: [left (tie_break/tiebreak/tie_breaks)]
  right: [right (tie_break/tiebreak/tie_breaks)]
  random: [random (tie_break/tiebreak/tie_breaks)]

THROW_LEAD:
  - (i) (will) choose/pick/throw/play/take/say/go/do/have/got/show/chose/picked/threw (with/for)
  - i am going with/for
  - my throw/move/choice/pick is
  - mine is
  - "(one/1 (,) two/2 (,) three/3) (,) shoot/go"
THROW:
  rock: [rock/stone/rocks/✊]
  paper: [paper/✋]
  scissors: [scissors/scissor/✌]

ABOUT_GAME: [of/for/in/at/to/about/with/on]
GAME_REQUEST:
  take_back:
    - (can/could/may) (i/we) undo/cancel/revert/reverse/return/retract/withdraw/erase/remove/delete/redo/change/take_back/roll_back my/our/that/this (last/previous/latest) move/go/turn/play/x/o/cross/piece/counter/mark
    - (can/could/may) (i/we) undo/cancel/revert/retract/take_back (the) (last/previous/one) move/go/turn (i_made/i_just_made)
    - (can/could/may) (i/we) take/have/get my/that/the (last) move/go/turn/x/o/cross/piece/counter/piece/mark back/off/away/out (off/out) (of/from) (the_board/the_middle/the_centre/the_center)
    - takeback/takebacks/backsies/takesies_backsies/mulligan
    - go/move/step back (by) a/one move/turn/go
    - go/step a/one move/turn/go back
    - undoing/cancelling/taking_back my/that (last) move/go/turn
    - rewind (a/one) (move/turn/go)
  resign:
    - (i/we) (hereby/officially/formally) resign/surrender/forfeit/concede/capitulate/yield (this/the/from_the/from_this) (game/match/round/one/defeat)
    - i/we (totally) give up/in (on) (this/the) (game/match/round/one)
    - i/we quit (this/the) (game/match/round/one)
    - i/we am/are giving/resigning/surrendering/conceding/forfeiting/quitting (up/in)
    - (i) (am) throw/throwing/chuck/chucking in the towel
    - (i) admit/accept (my) defeat
    - white flag
  put_away:
    - stop/quit/finish playing (this/the) (game)
    - end/quit/leave/exit/stop/cancel/abandon/close the/this game/match
    - put the/this game/board away
    - no more games
    - (i) do not want to play (this) (game) any_more/anymore
  your_turn: [(it_is) your turn/go/move, over to you]
  easier: [(make_it/play/go) (a_bit/a_little) easier, (this/that/it) (is) too hard/difficult]
  harder: [(make_it/play/try) (a_bit/a_little) harder, (this/that/it) (is) too easy]
  hint:
    - (give_me/give_us/can_i_have/could_i_have/can_i_get/i_need/i_want/got) hint/hints/clue/tip/suggestion/advice
    - where should/shall/can/do i go/play/move/drop_it/put_it (next)
    - what/which (move/square/column) should/shall i play/throw/pick/choose/make (next)
    - what is my/the best move
    - what would you play
    - suggest/recommend (a) move
  who_is_winning:
    - who is winning/ahead/losing/leading/in_the_lead (the_game)
    - who will/is_going_to win
    - am/are i/you winning/losing/ahead
    - can i (still) win
    - how am i doing
    - how is the game going
    - who (has) won (the_game)
  why:
    - why (did/do/would/have) you (just) play/played/choose/chose/pick/picked/put_it/drop_it/throw/threw there/that/here/that_one/that_move/that_square/that_column/rock/paper/scissors
    - why (did/do) you make/made that/this move
    - why there/that_move/that_square/that_column
    - explain your/that move/throw/choice
  show_board:
    - (show/display/print/see/give/read) (me/us/out) (the/our) (current/game) board/grid (again)
    - can/could/may i/we see the board/grid/game
    - let me/us see the board/grid/game
    - show (me/us) the game
    - what does the board look like
    - where is the board
  draw_board: [draw/sketch (me/us/out) the/our/this (current) board/game/position/grid (with_your_pen/on_the_floor)]
  moves_so_far:
    - (show/list/print/tell/give/read) (me/us) (the/our/all_the) moves so far
    - (show/list/print/read) (me/us) (the/our/all_the) moves/move_list/move_history/scoresheet
    - what moves have we played/made
  pgn:
    - (show/print/give/export/write) (me/us) (the/this/our) (game) (as/in) pgn
  score:
    - (what_is/tell_me/show/show_me) (the/our/my) score/scores/scoreboard
    - how many games have i/you won
  whose_turn:
    - whose/who_is turn/go/move is it
    - whose turn/go/move
    - is it my/your turn/go/move
    - which (one/piece/colour/color) am i
    - what/which level are you (playing) (on/at)
    - who is x/o
  how_to_play:
    - how do/does/can you/i/we/one play (this/it) (game)
    - how to play (this/it) (game)
    - what/explain/tell_me (are) the rules of/for/to (this/the) (game)
    - teach me (how) to play (this/it)
    - how do i make a move
    - i do not know how to play (this/it)
  list_games:
    - what/which (other) games do/can you/we/i know/play/have (how_to_play)
    - what/which games are there/available
    - what can/shall we/you play
    - do/can you know/play (any) games
    - list/show (me) (your/the/all) games
    - games
  list_players:
    - what/which players/levels/opponents do_you_have/do_you_know/are_there/can_i_play
    - list/show (me) (your/the/all) players/levels/opponents
    - who can i play (against)
    - what is your/the strongest/hardest level
  matchbox:
    - show/open (me/us) (your/the) matchbox/matchboxes/match_box/beads
    - what is in your matchbox/matchboxes
    - how many beads do you have
  is_learning:
    - is menace getting (any) better/smarter/cleverer
    - is menace learning/improving (anything)
    - has menace got/gotten/become (any) better
    - has menace improved/learnt/learned (anything)
    - how good/well is menace (doing/playing/now)
    - how is menace doing/getting_on
    - are you getting (any) better at tic tac toe
  plot_learning:
    - plot/graph/chart/show/draw (me/us) (your/the) learning/progress (curve/graph)
    - plot/graph/chart what you (have) learnt/learned
  forget_learning:
    - forget/unlearn (all/everything) (what/that) you (have) learnt/learned (about_games/from_playing)
    - empty/reset/clear (your/the) matchboxes/beads/learning
    - reset menace
    - forget your learning/training

STAGE: [let/have/make/pit/match/simulate/hold/stage]
VERSUS: [(play/playing) against/versus/vs/v/with, play/plays/and/fight, take on, vs .]
BETWEEN: ["between/of/:"]
TOURNAMENT: [(round_robin) tournament/league, round robin, all (the) players play each other]
CONTEST_NOUN: [contest/competition/duel/battle/showdown/match/game]
TRAIN: [train/practise/practice (yourself)]
START_IT: [start/begin/launch it (up), (let_us) get it going/started, let us begin/start/play]
SAVE_GAME: [save/export/store/write (the/this/our/my) (chess) game/match/pgn/moves]
AS_PGN: [as/in/to (a) pgn (file/format)]
LOAD_GAME:
  - load/open/import/resume/continue/restore/read (the/my/our) (saved) (chess) game/match/pgn (file) (from/in/called/named)
  - open/import/resume/continue
