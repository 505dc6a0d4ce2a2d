# These can open nothing but a move, so they may also follow the start of a game or an order.
MOVE_LEAD_IN_FULL:
  - i/we (will/shall/would/want_to/would_like_to/am_going_to/are_going_to) take/have/choose/pick/play/go/select/claim/grab/try/start/begin/open/do/mark/use/move/nab/occupy (for/with)
  - i/we want/chose/picked/took/would_like/fancy/need/prefer/bagsy
  - i/we am/are taking/choosing/picking/playing/going/having/claiming/starting (for/with)
  - "my (first/next/opening) move/choice/pick/go/turn is/will_be/:"
MOVE_LEAD:
  - take/choose/pick/play/select/claim/grab/mark/try/go/do/use/fill/bagsy/bags/dibs/occupy/taking/going/playing/have (me) (for/with)
  - (i/we) (will/shall/would/want_to/would_like_to/am_going_to) put/place/drop/stick/pop/plonk/bung/chuck/throw/slot/insert/set/write/draw/make/add/move/slide/jump/hop/lay/shove/release/enter/play/mark/cross (down/off)
  - (i_am/we_are) putting/placing/dropping/sticking/moving/popping
  - can/could/may/shall i/we have/take/go/play/get/pick/choose/put/place/drop/do/try (for/with)
  - let me/us have/take/go/play/pick/choose/put/place/drop/do/try/grab/start (for/with)
  - give me/us
  - how/what about
  - make it/mine/that
  - it is
  - it has (got) to be
  - i call (dibs)
  - mine is
  - i say
  - for my (first/next) move/go/turn (i_will/i) (take/choose/pick/play/go/want)
  - the class chooses/picks/wants/has_chosen/would_like/says
  - our move/choice is
  - "move/answer :"
  - put me down for
I_WANT:
  - i/we want/would_like/need/wish/have/decide/choose/prefer (to)
  - i/we will/shall/must/should/am/are/do/had_better/would_better/would_rather/may_as_well/might_as_well
  - i/we am/are/will going/have to
  - can/could/may/shall/might i/we (to)
  - let/allow me/us (to)
  - am/are i/we allowed/able to
  - is (it) possible/ok/okay/alright/allowed to/if_i/that_i
  - (it_is) time to
  - i am afraid (that/i_must/i_have_to)
GO_ON: [right the/so/um/er/erm/uh/ok/okay/i_think, go on (then), my turn/go, i reckon]
MY_PIECE:
  "":
    - it/mine/one/me/this_one/that
    - (my/our/this/one) (first/next) piece/counter/disc/disk/token/chip/coin/checker/mark/marker/stone/move/symbol/sign/thing/go/circle/ball/one
  X: [(my/our/one) (first/big) x/ex/cross/red/black (piece/counter/disc/disk/token/chip/one/mark/stone)]
  O: [(my/our/one) (first/big) o/nought/naught/yellow/white (piece/counter/disc/disk/token/chip/one/mark/stone)]
GOES: [goes/go/will_go/can_go/should_go/is/is_going/down/drops/falls]
MOVE_TAIL:
  - (is/will_be/as) my/our (first/next) move/choice/pick/go/square/column
  - (is) mine
  - it is
  - (and) (now) (it_is) your turn/go/move
  - i think/guess/reckon/suppose/choose/pick/want/take/play/will_take/said
  - then/again/there/maybe/first/innit/lol/haha/though/anyway/yeah/as_well
  - this time
  - to start/begin (with)
  - will do (nicely)
  - sounds/looks good
  - for my (first/next) move/go/turn
  - that one
  - for the win
  - with my/an/a x/o/cross/piece/counter
  - of/on the board/grid
  - if it is free/empty
PUT_THERE: [(i) (will) put/drop/place/go/play, that is where i want/put]
SO_AS_TO: [to/and/so_i_can/so_that_i/so_i]
TACTIC:
  block:
    - block/blocking (you/it/that/your_line/your_row/your_win/your_three/your_move)
    - stop you (from) winning
    - stop your line/row/win
  win:
    - winning move/square/column/one
    - win it
    - finish/complete my line/row

IN:
  - in/on/at/into/onto/to/of/along/for/inside/within/from/through/over
  - in/on/up/down/over/across/out to/at/in/on/into
  - up/down the
  - (,) that/which is (in/on/at)
  - (,) and/so/then (in/on/at)
  - (,) i e
  - "(,) aka/:/="
  - ","
  - ", in/on/at"
  - \/
WAY:
  top: [(very) top/upper/up/uppermost/topmost/highest/high/top_most (side/part/bit/half)]
  bottom: [(very) bottom/lower/down/bottommost/lowest/low/bottom_most (side/part/bit/half)]
  left: [left (hand) (side), lefthand (side)]
  right: [right (hand) (side), righthand (side)]
  far left:
    - far/very/extreme/farthest/furthest/most/very_far/utmost (to_the/on_the) left (hand) (side/end)
    - leftmost/left_most/left_end/left_hand_end/leftest
    - all the way (over) (to/on/at) (the) left (side/end)
    - left all the way
    - as far (to_the) left as possible/it_goes/you_can/i_can/you_can_go
  far right:
    - far/very/extreme/farthest/furthest/most/very_far/utmost (to_the/on_the) right (hand) (side/end)
    - rightmost/right_most/right_end/right_hand_end/rightest
    - all the way (over) (to/on/at) (the) right (side/end)
    - right all the way
    - as far (to_the) right as possible/it_goes/you_can/i_can/you_can_go
  middle:
    - (very/dead/exact) middle/centre/center/central/mid/middlemost/centremost/centermost
    - halfway/half_way/midway (down/up/along/across)
    - bullseye/bull_is_eye/heart
  corner: [corner/corners, (one) (of) (the) (four/4) corners]
  edge: [edge/edges/side/sides/end/ends/outside/outer/border/outermost, very/far end/edge]
  anywhere: [somewhere/anywhere/wherever/whichever/either/someplace/any_one/any_old (you_like/you_want/really)]
COMPASS_WAY:
  top: [north]
  bottom: [south]
  left: [west]
  right: [east]
  top left: [northwest]
  top right: [northeast]
  bottom left: [southwest]
  bottom right: [southeast]
# Here "right" is no side.
VERY:
  middle:
    - right/bang/smack/slap/straight/plumb/dead (bang/dab/smack) in/at/into/down/on the (very) middle/centre/center
    - slap/smack (bang/dab) (in) middle/centre/center
  top: [right at/on/up/along the (very) top]
  bottom: [right at/on/down/along the (very) bottom]
  corner: [right in/into/at the/a corner]
  edge: [right on/at the (very) edge/end/side]
ROW: [row/rows/line/rank/horizontal (line/row)]
COLUMN: [column/columns/col/colum/file/lane/stack/chute/tube/vertical_line/vertical_row/vertical]
SQUARE:
  - (little/empty/free/open) square/squares/box/boxes/cell/cells/spot/spots/space/spaces/place/position/slot/slots/hole/field/tile/point/gap/bit/part/case
  - one/ones
  - board/grid
NUMBERED: [number/no/#/num/numbered/marked/labelled/labeled/nr, no ., with (the) (number)]
COUNTED:
  left:
    - (in/over/along/across) (counting/counted/starting/when_you_count/if_you_count) from (the/my) (far) left (hand) (side/edge/end)
    - (in) from the start/beginning
    - along/across/over
  right:
    - (in/over/along/across) (counting/counted/starting/when_you_count/if_you_count) from (the/my) (far) right (hand) (side/edge/end)
    - (in) from the end
  top: [(down) (counting/counted/starting) from the top, down]
  bottom: [(up) (counting/counted/starting) from the bottom, up]
ON_A_SIDE: {left: [on/to the left (side)], right: [on/to the right (side)]}
FROM_LAST: [(to/from) (the) last]
LAST_BUT_ONE: [penultimate, next to last, last but one, (one) before the last]
FINAL: [(very) final/last]
NEXT_TO:
  above: [(right/directly/straight) above/on_top_of/up_from, north of]
  below: [(right/directly/straight) below/under/underneath/beneath/down_from, south of]
  left_of:
    - (directly/immediately) (to/on) (the) left (hand) (side) of/from
    - west of
  right_of:
    - (directly/immediately) (to/on) (the) right (hand) (side) of/from
    - east of
  beside: [(right/directly) next_to/beside/by/alongside/adjacent_to/touching/near/near_to/close_to, (one) (in) after]
  opposite: [(diagonally/directly) opposite (to/from/of), across from]
ON_THE_BOARD:
  your last:
    - your last/latest/previous (one/move/piece/counter/disc/x/o/mark/go/stone)
    - where/the_one you (just) went/played/put_yours/did
  my last:
    - my last/latest/previous (one/move/piece/counter/disc/x/o/mark/go/stone)
    - where/the_one i (just) went/played/put_mine/did
  last: [last/latest/previous move/piece/counter/disc/mark/go/stone, that/it (one)]
  yours: [yours/you, your one/move/piece/counter/disc/x/o/mark/stone/cross/nought]
  mine: [mine/me, my one/move/piece/counter/disc/x/o/mark/stone/cross/nought]
FILE_LETTER: {"1": [a], "2": [b], "3": [c], "4": [d], "5": [e], "6": [f], "7": [g], "8": [h], "9": [i]}
SLIDES_TO: [(jumps/slides/moves/goes/hops/over/across/up/down/left/right) to/into/onto, ">"]
HEADING:
  above: [(jumps/slides/moves/goes/hops) up/upward/upwards/north]
  below: [(jumps/slides/moves/goes/hops) down/downward/downwards/south]
  left_of: [(jumps/slides/moves/goes/hops) (to_the) left/west]
  right_of: [(jumps/slides/moves/goes/hops) (to_the) right/east]

# Outside a game these mean something else, or nothing.
IN_GAME_REQUEST:
  # Whichever came last: a move, or a change to the rules.
  undo:
    - take/have that/it/this (one) back
    - take back (that/this) (one)
    - redo/change/scratch/scrap/cancel/erase/undo that/it/this (one)
    - change my mind
    - rub that/it out
    - (have/get/take/give_me) (a/another) do_over/redo/undo
    - pretend i/that did not do_that/happen
  take_back:
    - go/play/pick/choose somewhere else
    - i did not mean/want to go/play/put_it/pick/choose there/that
    - (that_is/that_was) (the) wrong square/move/column/spot/place/one/box
    - (have/take) my/that/the go/turn/move again/over
    - can/could/may i/we try (that/it) again
    - put the board back (a_move/one_move/as_it_was/how_it_was)
    - (have/get/take/give_me) (a) do_over/redo/mulligan/takeback/undo on/of/for (that/this/my) (last) move/one/go/turn
    - (have/get/give_me) my/that (last) move/go/turn/x/piece back
    - return/give_me_back my move/turn/go
    - remove/erase/delete/rub_out/wipe/undo/cancel/take_back/take_away/take_off/scrap/scratch the/my/that (last) x/o/cross/piece/mark/move/go/counter (that) (i_just/i) (played/made/put/placed/did/put_down)
  resign:
    - (i) (want/want_to/need_to/have_to/will/must/would_like_to/think_i_will) give up/in
    - i am done/finished/out/beaten/defeated (with_this_game/with_this/playing)
    - i have had enough
    - (the) game/win/victory is yours
    - you can have this/the one/game/win
    - call/count it/this (as) your/a win (for_you)
    - (record/accept/take/consider) (that/this/it) (as) my resignation/surrender
    - (i) (offer/tender/give_you) my resignation
    - (i) hand/give/concede you the game/win/victory
    - (i) hand/give/concede the game/win/victory to you
    - i (have) abandon/abandoned/renounce/retire (the_game/this_game)
    - i am calling it (a_day/quits)
    - call it quits/a_day
    - you are the winner
    - i give
  # With a question mark these only ask.
  you win:
    - you (have) win/won (this_one/this_time/this_game/this_round/the_game)
    - i (have) lose/lost (this_one/this_game/the_game)
  hint: [what should/shall/can i do, what would you do, i am stuck, help me (out)]
  why: [why did/do you go/move there/here]
  how_to_play: [what are the rules, how does this/it work]
  show_board: [show (me) it]
PLAY_ON: [one more, another (one/go), yes]
RESTART: [start/begin again/over/afresh, restart/reset]
LIFT: [(i) (will) lift/remove/erase/delete (off)]
# These change nothing, alone or beside a move.
GAME_REMARK:
  - good/nice/clever/great/smart/sneaky/well move/one/game/played
  - gg/ugh/argh/oops/whoops/uh_oh/darn/damn/drat/blast/bother/fine/fair_enough/no_fair/not_fair
  - you are (much/way/far) too good/clever/smart/strong (for_me/at_this)
  - i can not win/beat_you (this/this_one)
  - (this/it/that) is hopeless/boring/pointless/no_use
  - (that_was/it_was/i_made) (a/my) mistake/accident/bad_move/slip/misclick
  - i (have) changed my mind
  - there is no point/way/hope
  - (i) make/made/did (a) mistake/error/wrong_move/bad_move
  - (it/that/this) was/is (a) wrong/bad/silly/stupid (move/one/go)
  - that is it/enough/me
  - you know what
  - (by) mistake/accident
  - my finger/hand slipped
  - i (mis) typed/clicked/pressed/picked/chose/put (it) (the/in_the) wrong (one/thing/square/number/place)
  - i was not ready/thinking/looking
  - i was (only) testing/joking/demonstrating
  - (this/it/that) is too hard/difficult (for_me)
  - i am bored/losing/going_to_lose/rubbish/bad/terrible (at_this)
  - i can not do/play this/it (any_more/anymore)
  - you are (very/so/much/way/too) good/clever/smart/strong/better (than_me/for_me)
  - you got/beat/have_beaten/have_got me
  - fair play/dos (to_you)
  - congratulations/congrats/bravo/whatever/nah/meh/sorry
  - i want to try/choose/pick again/another_one/something_else/a_different_one
  - (so) i can try/choose/pick/go again
  - (let_me/let_us/i_will) try again
SO: ["(,) so/because/since/as/cos/cause"]

# Chess and checkers.
WRITTEN_MOVE: {O-O: [o o, oo, zero zero], O-O-O: [o o o, ooo, zero zero zero]}
I_PLAY:
  - i/we (will/shall)
  - my friend/opponent (will)
  - "my/our (first/next/opening) move/choice/go/turn (is/will_be)"
  - for my (first/next) move/go/turn (i_will/i)
  - how/what about
  - it is
PLAYS:
  - play/plays/playing/move/moves/moving/put/putting/place/push/pushes/pushing/advance/advances/advancing/develop/develops/developing/bring/send/slide/shift/use/using/try/do/go/goes/going/have/make/let/choose/pick/get/drop (with/for/out/up)
  - open/opens/opening/start/begin/reply/replies/respond/responds/answer/answers/continue/counter with
  - make the move
  - perform/execute
  - retreat/retreats/withdraw
MY_OWN: [my/our (own)]
THIS_ONE: [that/this]
AIMS: [attack/attacking/threaten/threatening/defend/defending/protect/protecting/guard/guarding/pin/pinning/fork/forking/block/blocking]
PIECE_KIND:
  pawn: [pawn/pawns/prawn/pon/pond/porn/p/♙/♟]
  knight: [knight/knights/night/nite/horse/horsey/horsie/n/♘/♞]
  bishop: [bishop/bishops/♗/♝]
  rook: [rook/rooks/tower/rock/ruck/r/♖/♜]
  castle: [castle]
  queen: [queen/queens/q/♕/♛]
  king: [king/kings/k/♔/♚, crowned piece/one/checker/man]
  man: [man/men]
ANY_PIECE: [piece/pieces/one/checker/chequer/counter/disc/disk/draught/stone/chip/guy]
THAT_PIECE:
  that: [it/him/her/them/that/this/you/yours]
  last:
    - (piece/one/checker/pawn/man) (that) you (have) (just) moved/played
    - (your) last/latest piece/one/move
PIECE_COLOUR: {white: [white, white is], black: [black/red, black is], theirs: [enemy/opposing/their/his/her/opponent, opponent is]}
PIECE_SIDE:
  left: [(far) left (hand) (side), leftmost/lefthand/left_most]
  right: [(far) right (hand) (side), rightmost/righthand/right_most]
  front: [front/frontmost/leading/furthest, most advanced]
  back: [back/rear/rearmost/backmost]
  top: [top/upper/topmost]
  bottom: [bottom/lower]
WING:
  king: [(on/to/toward/towards) (the/my) kingside/king_side/kings_side/king_is_side/short_side, short]
  queen: [(on/to/toward/towards) (the/my) queenside/queen_side/queens_side/queen_is_side/long_side, long]
OF_THE:
  king: [king/kings/king_is]
  queen: [queen/queens/queen_is]
  bishop: [bishop/bishops/bishop_is]
  knight: [knight/knights/knight_is]
  rook: [rook/rooks/rook_is]
SHADE:
  light: [light (square/squared/squares), white square/squared/squares]
  dark: [dark (square/squared/squares), black square/squared/squares]
IN_FRONT_OF: [(that_is) (right/directly) in_front_of/ahead_of/above (my)]
SQUARE_WORD: [square/space/position/field]
SQUARES: [squares/square/spaces/space/steps/step/places/place/ranks/rank/rows/row/fields]
ONE_SQUARE: [a square/space/step]
FILE_WORD: [file/column]
RANK_WORD: [rank/row]
# As a speech recogniser writes them, and as players say them aloud.
SPOKEN_FILE:
  "1": [alpha/alfa/ay]
  "2": [bravo/bee/be]
  "3": [charlie/see/sea/cee]
  "4": [delta/dee]
  "5": [echo/ee]
  "6": [foxtrot/eff/ef]
  "7": [golf/gee]
  "8": [hotel/aitch/haitch]
SPOKEN_RANK: {"1": [won], "2": [too], "3": [free/tree], "4": [for/fore], "8": [ate]}
ON_SQUARE: [(that_is/which_is/sitting/standing) on/at/in]
FROM_SQUARE: [(starting) from/off]
ONTO:
  - (to/should/will/can) (move/moves/moving/go/goes/going/slides/advance/advances/retreats/comes) (out/over/across/on/along) to/onto/into/on_to/unto
  - (to) land/lands/landing/end/ending/ends/finish/finishing (up) on/at/in
  - ">"
  - move/put/place/slide/bring/drop it (down) to/on/onto/at
  - via/through
  - "- >"
HEARD_FOR_TO: [two/2/too]
WITH_PIECE: [with/using/by]
CAPTURES:
  take:
    - (to/should/will/can) take/takes/taking (off/out)
  capture:
    - (to/should/will/can) capture/captures/capturing/eat/eats/eating/kill/kills/killing/grab/grabs/snatch/nab/x
  jump:
    - (to/should/will/can) jump/jumps/jumping/hop/hops/hopping/leap/leaps (over)
    - (make/do/take) (a/the/that/my) jump/capture
    - over
  back: [recapture/recaptures/recapturing/retake/retakes, takes/capture/captures back]
PROMOTES:
  "": [(to) promote/promotes/promoting/promoted/promotion/underpromote/underpromotes/underpromoting/under_promote]
  queen: [queening, queen it, queen my/the pawn]
  king:
    - crown/crowns/crowning
    - crown/king me/it/him/that/this/mine (one)
    - king my/the piece/checker/man
    - (to) get/be/gets/getting/is crowned/kinged
INTO: [to/into/as/for/with/=]
BECOMES:
  - (to) become/becomes/becoming/=
  - (to) make/makes/making/get/gets/getting (it/me/him/myself) (into)
  - (to) turn/turns/turning/change/changes/changing/swap/swapping/exchange/convert (it) into/to/for
  - as/for
CASTLES: [castle/castles/castling/castled]
CASTLES_WING: {king: [small/little castle/castling], queen: [big castle/castling]}
EN_PASSANT: [(by/via) en/on passant/passent/passante/pasant, enpassant/ep, e . p, in passing]
GIVES:
  check:
    - (with/for/that_is) check
    - (to) give/gives/giving/deliver/delivering (you) check
    - (to) check/checks/checking you/your_king
    - to check
    - (to) put/puts/putting you/your_king in/into check
    - (you_are) in check
    - +
  mate:
    - (with/for/that_is) checkmate/check_mate/mate
    - (to) give/gives/giving/deliver/delivering checkmate/check_mate/mate
    - (to) checkmate/check_mate/mate/checkmating/mating you/your_king
    - to checkmate/mate
    - winning move
    - "#"
SO_MANY_JUMPS:
  "2": [double (jump/capture), twice, both (of_them/of_those/pieces/checkers/men), two/2 pieces/checkers/men/of_them/times]
  "3": [triple (jump/capture), all three/3 (of_them/pieces), three/3 pieces/checkers/men/of_them/times]
TRAVELS: [(should/will/can) move/moves/go/goes/advance/advances/steps/slides]
PIECE_WAY:
  forward: [(straight) forward/forwards/ahead]
  back: [(straight) back/backward/backwards]
  up: [(straight) up/upward/upwards]
  down: [(straight) down/downward/downwards]
  left: [(to/toward/towards) (the/my) left, on the left side]
  right: [(to/toward/towards) (the/my) right, on the right side]
  diagonally: [diagonally/diagonal]
PIECE_REQUEST:
  offer_draw:
    - (i/we) offer/propose/suggest/request/ask_for (you) (a) draw/tie
    - (do/would/will) you want/like/accept/take/fancy/agree_to/care_for/settle_for (a) draw/tie
    - how/what about a draw/tie
    - (shall_we/can_we/let_us/want_to) call it/this (a) draw/tie/even
    - shall/can/could we draw/tie/agree_to_a_draw/agree_a_draw/have_a_draw
    - i/we want/would_like a draw/tie
    - (i_am) offering (you) a draw
    - draw offer/offered
  draw: [(a) draw]
  agree_draw:
    - (we/i/let_us) (both) agree/agreed (to/on) (a/the) draw/tie
    - (i/we) accept (a/the/your) draw/tie (offer)
    - draw agreed/accepted/by_agreement
  claim_draw:
    - (i/we) claim (a/the) draw (by_repetition/by_threefold_repetition/by_the_fifty_move_rule/by_the_50_move_rule)
    - is it/this/that (a) draw/stalemate
  swap_sides: [swap/switch/change/trade sides/colours/colors/seats]
  list_moves:
    - what/which (legal) moves can/could i make/play/do
    - what/which (legal) moves do_i_have/are_there/are_legal/are_possible
    - what are my/the (legal/possible/available) moves/options
    - (list/show) (me) (all) (my/the) legal/possible/available moves
    - where/what can i move/go
    - where/what can my pawn/pawns/knight/bishop/rook/queen/king/pieces move/go/do
    - which/what pieces/men/checkers can (i) move
    - how many (legal) moves do i have
    - is there a (double) jump
  whose_turn: [am/are i/you in check, is my/your king in check, is it/that/this check/checkmate]
  how_to_play:
    - how do/does/can (i/you) (a/the/my) pawn/pawns/knight/knights/horse/bishop/bishops/rook/rooks/castle/queen/king/kings/pieces/men move/capture/take/jump/work
    - how do i/you castle/promote/jump/capture
    - what is castling/en_passant/stalemate
    - what does castling/en_passant/stalemate/check/checkmate mean
    - how do i/you get a king/queen
    - can pieces/men/checkers/pawns/kings go/move/jump backward/backwards
    - why do i have to jump
  why: [what did you (just) play/move, what was your (last) move, why did you (just) take/capture/jump/move/castle (that/it/my/the) (pawn/knight/bishop/rook/queen/king/piece)]
