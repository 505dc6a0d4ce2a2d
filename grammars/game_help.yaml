# What "how do you play?" says. The tests check that each move is understood.
# The web page's shelf has a card for each entry, in this order.
tic-tac-toe:
  title: tic-tac-toe
  shelf: {about: Three in a row, sign: XO}
  rules: We take turns to mark a square. Three in a row, across, down or slanting, wins.
  moves: [top right, "5", b2, row 2 column 1, under your last one]
connect-four:
  title: Connect Four
  shelf: {about: Drop four in a line, sign: "4"}
  rules: >-
    We take turns to drop a piece down a column. Four in a row, across, up or slanting, wins.
  moves: [column 4, far left, the second from the right, on top of your last one]
rock-paper-scissors:
  title: rock-paper-scissors
  shelf: {about: I'll try to learn your habits, sign: "?"}
  rules: >-
    Rock beats scissors, scissors beat paper, and paper beats rock. I choose before you speak.
  moves: [rock, paper, scissors, best of five]
menace:  # a player, so it has only a card
  title: MENACE
  shelf: {about: Matchboxes that learn tic-tac-toe, sign: M}
achi:
  title: Achi
  shelf: {about: "Place four pieces, then slide them", sign: ✳}
  rules: >-
    We place four pieces each in turn, and then slide them along the lines to the empty point.
    Three in a line wins. Whoever is blocked passes, and after 25 moves each it is a draw.
  moves: [top right, "5", 4 to 5]
konane:
  title: Konane
  shelf: {about: Jump stones until you can't, sign: ●○}
  rules: >-
    The first player lifts one of their stones from the centre or a corner, and the other lifts one
    beside it. Then we take turns to jump across or down over the other's stones, and remove them.
    You may jump on in a straight line. Whoever cannot jump loses.
  moves: [c3, c5 to c3, a3 right]
checkers:
  title: checkers
  shelf: {about: "Jump, capture and be crowned", sign: ◉}
  rules: >-
    Black goes first. A man steps diagonally forward, and takes a piece by jumping over it. If you
    can jump you must, and go on jumping for as long as you can. A man that reaches the far row is
    crowned, which ends the move, and can then go backward too. Whoever cannot move loses. It is a
    draw if a position comes up three times, or after 40 moves each with no capture and no move by
    a man.
  moves: [c3 to d4, 11-15, jump that one, c3 forward left, crown me]
  pieces:
    man: A man goes one square diagonally forward, or jumps a piece there.
    king: A king goes one square diagonally, or jumps a piece there.
  faults:
    must jump: You must jump when you can.
    backward: Only a king can go backward.
    castling after moving: There is no castling in checkers.
    no en passant: There is no en passant in checkers.
    no promotion: That can't be done on this move. I crown a man as soon as it reaches the far row.
  endings:
    no moves: There is no move left to make.
    repetition: That position has come up three times.
    no progress: That makes 40 moves each with no capture and no move by a man.
chess:
  title: chess
  shelf: {about: Checkmate my king, sign: ♞}
  rules: >-
    White goes first, and you win by attacking the other king so that it can't escape. A rook goes
    straight, a bishop diagonally, a queen either way, a king one square, and a knight two squares
    and then one to the side. A pawn goes forward, takes diagonally, and is promoted on the far rank.
    To castle, the king goes two squares toward a rook, if neither has moved. It is a draw by
    stalemate, too few pieces, a position that comes up three times, 50 moves each with no capture
    or pawn move, or agreement.
  moves: [e2 to e4, knight to f3, Nf3, take the pawn with my bishop, castle kingside]
  pieces:
    pawn: A pawn goes one square forward, or two from its start, and takes diagonally.
    knight: A knight goes two squares one way, and one to the side.
    bishop: A bishop goes diagonally, and can't jump.
    rook: A rook goes along a rank or a file, and can't jump.
    queen: A queen goes straight or diagonally, and can't jump.
    king: A king goes one square.
  faults:
    into check: You can't, because your king would be in check.
    still in check: You are in check, and after that your king would still be in check.
    castling after moving: You can't castle, because your king or that rook has moved.
    castling blocked: You can't castle, because there is a piece in the way.
    castling out of check: You can't castle while your king is in check.
    castling through check: You can't castle, because your king would pass through check.
    no en passant: You can only take en passant just after a pawn goes two squares, to land beside yours.
    no promotion: Only a pawn that reaches the far rank is promoted, to a queen, rook, bishop or knight.
  endings:
    checkmate: Checkmate!
    stalemate: "Stalemate: there is no legal move, and no check."
    too few pieces: There are too few pieces left for checkmate.
    repetition: That position has come up three times, which is threefold repetition.
    fifty moves: That makes fifty moves each with no capture and no pawn move.
