"""Tests for playing chess and checkers in a chat session."""

import json
import pickle
import re
import sys
from pathlib import Path
from random import Random

import chess
import chess.pgn
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.sessions import ScriptedSession

from nlrobot.cli import main
from nlrobot.games.pieces import get_square_name
from nlrobot.games.rules.checkers import Checkers
from nlrobot.ir.games import GameStatement
from nlrobot.ir.statements import Load, Save
from nlrobot.language.context import LineContext
from nlrobot.language.pipeline import parse_line
from nlrobot.session.codecs import match_codec
from nlrobot.session.rulebook.serialization import HEADER
from nlrobot.terminal.event_formatter import EventPrinter
from nlrobot.terminal.tui.game_panel import draw_game

CHESS, CHECKERS = "play chess with my friend", "play checkers with my friend"
START = chess.STARTING_FEN
OPENING_FEN = "rnbqk2r/ppp1bppp/4pn2/3p4/2B1P3/2N2N2/PPPP1PPP/R1BQK2R w KQkq - 2 5"
SPECIAL_MOVES_FEN = "r3k3/1P6/8/3pP3/8/2n5/1P1B4/R3K2R w KQq d6 0 1"
AMBIGUOUS_FEN = "4k3/8/8/R7/8/5N2/1P6/RN2K3 w - - 0 1"
PINNED = "4k3/8/8/8/1b2r3/3p4/3NB3/4K2R w K - 0 1"
BISHOP_ONLY = "4k3/8/8/8/8/2n5/3B4/4K3 w - - 0 1"
PAWN_ONLY = "4k3/8/8/8/8/2n5/1P6/4K3 w - - 0 1"
BLACK_TO_MOVE = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1"
JUMP = "11-15 22-18"
NUMBERS = dict(enumerate(["one", "two", "three", "four", "five", "six", "seven", "eight"], 1))


def load_position(robot, position):
    """Start a game at `position`: a chess FEN or a sequence of checkers moves."""
    if "/" not in position:
        return robot.do(CHECKERS, *position.split())
    Path("position.pgn").write_text(f'[FEN "{position}"]\n\n*')
    return robot.do(CHESS, "load position.pgn")


def get_match(robot):
    return robot.workspace.get_user_data().match


def get_played_moves(robot):
    match = get_match(robot)
    return [match.game.format_notation(previous_board, move) for previous_board, move, _ in match.turns]


def get_board_rows(board):
    return str(board).replace(" ", "").split()


# In each value, "|" separates phrasings, and ">>" precedes the answer to a clarification request.
PHRASINGS = {
    (START, "e4"): "e4|E4.|e2e4|e2-e4|e two to e four|1. e4|pawn to E-4|echo two to echo four"
    "|e 2 2 e 4|king's pawn two squares|e pawn two|move the pawn in front of my king up 2"
    "|pick up the pawn on e2 and put it on e4|let's go with e4, your turn|White plays e4"
    "|e2 >> e4|the e pawn >> two squares|d4, sorry, e4 >> yes|should I play e4? >> yes",
    (START, "Nf3"): "Nf3|nf3|Ng1-f3|♘f3|Nf3!?|night to f three|night two f3|put my knight on f3"
    "|f3 with my horse|my knight jumps to f3|take my knight to f3|kinght to f3|kingside knight f3"
    "|right knight two forward one left|move my knight >> f3|to f3 >> the knight"
    "|knight to c3, no, f3 >> yes",
    (START, "a4"): "a4|a four|the a pawn forward two|a-pawn up 2|move a pawn to a4",
    (START, "c4"): "queen's bishop pawn to c4|bishop's pawn forward two >> c4|my friend goes c4",
    (START, "b4"): "b4|B4|be four|b2b4|B2-b4|B2B4",
    (BLACK_TO_MOVE, "e5"): "1... e5|e pawn forward 2|king's pawn two squares",
    (OPENING_FEN, "Bxd5"): "take the pawn with my bishop|grab that pawn with my bishop|bishop takes pawn"
    "|bxd5|take d5 >> the bishop",
    (OPENING_FEN, "exd5"): "e takes d5|ed5|e4xd5|pawn takes pawn|take the pawn >> with the pawn",
    (OPENING_FEN, "Bb5+"): "Bb5|bb5+|check with my bishop|Bb5. Check!|put you in check|check >> yes",
    (OPENING_FEN, "O-O"): "castle|castle kingside|0-0|O-O|short castle|e1g1|king to g1|castle right"
    "|castle on the king's side|castle with my h rook|can I castle? >> yes",
    (OPENING_FEN, "e5"): "e5, attacking your knight",
    (OPENING_FEN, "Rf1"): "castle to f1|rook f1",
    (SPECIAL_MOVES_FEN, "bxc3"): "bxc3|b takes c3|pawn takes knight|take the knight >> b2|BXC3 >> pawn",
    (SPECIAL_MOVES_FEN, "Bxc3"): "Bxc3|bishop takes c3|bc3 >> bishop|B takes c3 >> d2",
    (SPECIAL_MOVES_FEN, "b8=Q+"): "pawn from b7 to b8 and promote to a queen|b8Q|b7b8q|b8 queen|b8 >> a queen"
    "|b8 >> the first one",
    (SPECIAL_MOVES_FEN, "b8=N"): "b8 >> the last one",
    (SPECIAL_MOVES_FEN, "bxa8=N"): "bxa8=N|pawn takes rook and becomes a knight|bxa8 >> knight",
    (SPECIAL_MOVES_FEN, "exd6"): "exd6 e.p.|en passant|pawn takes d5|e5 to d6",
    (BISHOP_ONLY, "Bxc3"): "bxc3 >> yes|bc3|take it >> yes",
    (PAWN_ONLY, "bxc3"): "Bxc3 >> yes|c3 >> yes",
    (AMBIGUOUS_FEN, "Nbd2"): "Nbd2|N1d2|knight b to d2|knight bd2|the knight on the b file to d2"
    "|Nd2 >> b|Nd2 >> the left one|Nd2 >> left|Nd2 >> the first one|Nd2 >> from b1",
    (AMBIGUOUS_FEN, "R5a3"): "R5a3|rook 5 to a3|rook on the fifth rank to a3|Ra3 >> the top one",
    ("", "11-15"): "c3 to d4|11-15|eleven to fifteen|c3d4|c3 forward right|1. 11-15|d4 >> c3"
    "|move my piece from 11 to 15|c3 >> right|d4 >> the left one",
    (JUMP, "15x22"): "jump that one|15x22|15-22|d4 takes e5|jump over e5|jump d4 over e5|take it"
    "|jump that piece|jump with 15|do I have to jump? >> yes",
}


@pytest.mark.parametrize(("position", "move"), PHRASINGS)
def test_move_phrasings(robot, position, move):
    load_position(robot, position)
    initial_moves = get_played_moves(robot)
    for phrasing in PHRASINGS[position, move].split("|"):
        *ambiguous_lines, last_line = phrasing.split(" >> ")
        for line in ambiguous_lines:
            assert (robot.tell(line).status, get_played_moves(robot)) == ("question", initial_moves), phrasing
        assert (robot.tell(last_line).status, get_played_moves(robot)) == ("ok", [*initial_moves, move]), phrasing
        robot.do("take back my move")


MOVE_MENTIONS = {
    OPENING_FEN: "so can I castle?|is it possible to castle?|do I castle|castle?|am I allowed to castle"
    "|nice castle|hmm should I play knight to e5?|I think you will play d4|your knight can go to d4"
    "|what about the queen?|I need my queen|get the queen|move the knight >> wait a second"
    "|move the bishop >> b4|a3 >> a6 >> no d4",
    PAWN_ONLY: "must I take it?|will you take the knight?|you can take it|I will let you take it",
    JUMP: "do I have to jump?|you have to jump|nice jump|it is over|I am 22|15",
}


@pytest.mark.parametrize("position", MOVE_MENTIONS)
def test_mentioned_move_is_not_played(robot, position):
    for phrasing in MOVE_MENTIONS[position].split("|"):
        load_position(robot, position)
        *earlier_lines, last_line = phrasing.split(" >> ")
        for line in earlier_lines:
            robot.tell(line)
        initial_moves = get_played_moves(robot)
        assert ("can't jump" in robot.tell(last_line).text, get_played_moves(robot)) == (False, initial_moves), phrasing


@pytest.mark.parametrize(("game", "move"), [("tic tac toe", "5"), ("connect four", "column 5")])
def test_mentioned_move_needs_confirmation_in_grid_games(robot, game, move):
    for line in f"should I play {move}?", f"I think you will play {move}":
        robot.do(f"play {game} with my friend")
        assert (robot.tell(line).status, robot["game"]["last"]) == ("question", [])
        robot.do("yes")
        assert robot["game"]["last"]


def test_negated_move_is_not_parsed_as_musical_note(robot):
    assert "Say the move that you want" in robot.do(CHESS, "don't play e4").text
    assert (get_played_moves(robot), robot.do("don't go forward").text) == ([], "I won't go forward.")


def test_redundant_undo_phrases_undo_one_move(robot):
    robot.do(CHESS, "e4", "e5", "Nf3", "oops I didn't mean that, take it back")
    assert get_played_moves(robot) == ["e4", "e5"]
    robot.do("beep when it is dark", "blink when it is dark", "that's not what I meant, undo")
    assert len(robot["rules"]) == 1


ILLEGAL_MOVES = {
    START: {
        "e2 to e5": "A pawn goes one square forward",
        "Bc4": "The pawn on e2 is in the way",
        "Ke2": "Your own pawn is on e2",
        "e7 to e5": "The pawn on e7 is not yours",
        "Black plays e4": "You are playing white",
        "e4 e5": "You have no piece on e4",
        "take e4": "nothing on e4 to take",
        "left knight to f3": "No such knight",
        "castle": "a piece in the way",
        "e9": "no square e9",
        "e4 and promote to a queen": "reaches the far rank",
        "en passant": "just after a pawn goes two squares",
        "e4. Nf3.": "one move at a time",
        "e4 or d4": "got lost",
        "anything but e4": "got lost",
        "take my knight back": "got lost",
        "take the knight back": "I followed",
        "play chess, I'll be black and I go first": "White goes first",
    },
    PINNED: {
        "take the pawn with my bishop": "your king would be in check",
        "Nf3": "your king would be in check",
        "O-O-O": "has moved",
    },
    SPECIAL_MOVES_FEN: {"castle queenside": "pass through check", "take the queen on c3": "is a knight"},
    "4k3/8/8/8/4r3/8/P7/4K2R w K - 0 1": {"a3": "still be in check", "O-O": "while your king"},
    "": {"c3 to c4": "diagonally forward", "33-35": "from 1 to 32", "crown me": "far row"},
    JUMP: {"9-13": "You must jump when you can. You can play d4 to f6", "d4 to e5": "not empty"},
    "11-15 24-20": {"15-11": "Only a king can go backward"},
}


@pytest.mark.parametrize("position", ILLEGAL_MOVES)
def test_illegal_move_is_rejected_with_reason(robot, position):
    load_position(robot, position)
    initial_state = robot.state()
    for line, reason in ILLEGAL_MOVES[position].items():
        reply = robot.tell(line)
        assert (reply.status, reason in reply.text) == ("refused", True), (line, reply.text)
        assert robot.state() == initial_state


@pytest.mark.parametrize("game", ["chess", "checkers"])
def test_documented_sentences_parse_as_game_statements(game):
    page = (Path(__file__).parents[3] / "docs/games.md").read_text(encoding="utf-8")
    table = page.split(f"| In {game}, to | Say |")[1].split("\n\n")[0]
    sentences = re.findall("`(.+?)`", table)
    assert len(sentences) >= 8
    for sentence in sentences:
        ((statement, _),) = parse_line(sentence, LineContext(start_symbol="in_game", game_name=game))
        assert isinstance(statement, GameStatement | Load | Save), sentence


def test_robot_commands_are_not_parsed_as_moves(robot):
    load_position(robot, OPENING_FEN)
    commands = "take a left|move forward|go back|take a picture|take 2 steps forward|say Nf3"
    robot.do(*commands.split("|"), "play note e4", "what is 3x4", "stop", "play checkers")
    assert [event["last"] for event in robot.get_events("game")] == [[], [], []]
    assert robot["game"]["name"] == "checkers"


def format_spoken_square(square):
    return f"{chess.square_name(square)[0]} {NUMBERS[chess.square_rank(square) + 1]}"


def generate_phrasings(board, move):
    start, end = map(chess.square_name, (move.from_square, move.to_square))
    piece = chess.piece_name(board.piece_type_at(move.from_square))
    promotion = move.promotion and chess.piece_name(move.promotion)
    suffix, verb = f" and promote to a {promotion}" if promotion else "", ("to", "takes")[board.is_capture(move)]
    phrasings = [
        board.san(move),
        board.lan(move),
        move.uci(),
        f"{start} to {end}{suffix}",
        f"I'll move my {piece} from {start} to {end}{suffix}",
        f"the {piece} on {start} {verb} {end}{suffix}",
        f"{format_spoken_square(move.from_square)} {verb} {format_spoken_square(move.to_square)}{suffix}",
    ]
    if board.is_castling(move):
        return [*phrasings, f"castle {'king' if end[0] == 'g' else 'queen'}side"]
    origins = {m.from_square for m in board.legal_moves if m.to_square == move.to_square}
    origins = {square for square in origins if chess.piece_name(board.piece_type_at(square)) == piece}
    qualifier = f" {start}" * (len(origins) > 1)
    phrasings += [f"{piece.replace('kn', 'n')}{qualifier} {verb} {format_spoken_square(move.to_square)}{suffix}"]
    if captured_type := board.piece_type_at(move.to_square):
        phrasings += [f"take the {chess.piece_name(captured_type)} on {end} with my{qualifier} {piece}{suffix}"]
    return phrasings


@pytest.mark.parametrize("seed", range(4))
def test_seeded_chess_game_matches_python_chess(robot, seed):
    board, random = chess.Board(), Random(seed)
    robot.do(CHESS)
    while not robot["game"]["result"] and board.ply() < 140:
        moves = [*board.legal_moves]
        special_moves = [m for m in moves if m.promotion or board.is_castling(m) or board.is_en_passant(m)]
        pawn_moves = [m for m in moves if board.piece_type_at(m.from_square) == chess.PAWN]
        move = random.choice(special_moves or moves + pawn_moves * 2)
        line = random.choice(generate_phrasings(board, move))
        board.push(move)
        assert (robot.tell(line).status, robot["game"]["board"]) == ("ok", get_board_rows(board)), line
    robot.do("save the game to seeded.pgn")
    with Path("seeded.pgn").open() as file:
        assert [*chess.pgn.read_game(file).mainline_moves()] == board.move_stack


@pytest.mark.parametrize("seed", range(3))
def test_seeded_checkers_game_accepts_all_notations(robot, seed):
    game, random = Checkers(), Random(seed)
    board = game.initial_board
    robot.do(CHECKERS)
    while not game.is_over(board):
        move = random.choice(game.get_moves(board))
        names, notation = [*map(get_square_name, move)], game.format_notation(board, move)
        numbers = notation.replace("x", "-").split("-")
        lines = [notation, "-".join(numbers), " to ".join(names), "-".join(names)]
        lines += [f"move the piece on {numbers[0]} to {' and then to '.join(numbers[1:])}"]
        board = game.apply_move(board, move)
        robot.do(line := random.choice(lines))
        assert get_match(robot).board == board, line
    assert robot["game"]["result"]
    assert {*"".join(robot["game"]["board"])} <= {*"XO."}


def play_checkers_until(robot, predicate):
    """Play seeded games until the legal moves satisfy `predicate`, and return those moves."""
    game = Checkers()
    for seed in range(200):
        board, random, lines = game.initial_board, Random(seed), []
        while not game.is_over(board):
            if predicate([game.get_move_info(board, move) for move in game.get_moves(board)]):
                robot.do(CHECKERS, *lines)
                return [game.get_move_info(board, move) for move in game.get_moves(board)]
            lines.append(game.format_notation(board, move := random.choice(game.get_moves(board))))
            board = game.apply_move(board, move)
    raise AssertionError


def test_partial_jump_is_clarified_if_ambiguous_else_completed(robot):
    first_jump, second_jump = play_checkers_until(
        robot, lambda moves: len(moves) == 2 and moves[0].path[:2] == moves[1].path[:2]
    )
    start, first_landing, *later_landings = map(get_square_name, second_jump.path)
    assert robot.tell(f"{start} to {first_landing}").status == "question"
    robot.do(later_landings[-1])
    assert robot["game"]["last"] == [n + 1 for n in second_jump.path] != [n + 1 for n in first_jump.path]
    (forced_jump,) = play_checkers_until(robot, lambda moves: len(moves) == 1 and len(moves[0].captured) == 2)
    assert "take 2 pieces" in robot.do(" to ".join(map(get_square_name, forced_jump.path[:2]))).text


def test_game_request_may_include_first_move(robot):
    robot.do("let's play chess on easy, I'll start with knight to f3", None)
    assert (robot["game"]["player"], get_played_moves(robot)[0]) == ("easy", "Nf3")


def test_crown_me_selects_promoting_move(robot):
    moves = play_checkers_until(
        robot, lambda legal_moves: len(legal_moves) > 2 and sum(bool(move.promotion) for move in legal_moves) == 1
    )
    assert "get a king" in robot.do("crown me").text
    assert next(move.path[-1] + 1 for move in moves if move.promotion) in robot["game"]["kings"]


@pytest.mark.parametrize(
    ("position", "moves", "message"),
    [
        ("k7/8/8/1Q6/8/8/8/K7 w - - 0 1", "Qb6", "Stalemate"),
        ("k7/8/8/8/8/8/1r6/KB6 w - - 0 1", "Kxb2", "too few pieces"),
        ("k7/8/8/8/8/8/8/KR6 w - - 99 80", "Rb2", "fifty moves"),
        (START, "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8", "three times"),
        (START, "e4 draw? yes", "Agreed"),
    ],
)
def test_draw_conditions(robot, position, moves, message):
    load_position(robot, position)
    *earlier_lines, last_line = moves.split()
    for line in earlier_lines:
        assert robot.tell(line).status != "refused"
    assert robot["game"]["result"] is None
    assert message in robot.do(last_line).text
    assert robot["game"]["result"] == "draw"
    assert "over" in robot.tell("Ka2").text


def test_robot_accepts_draw_only_if_not_ahead(robot):
    robot.do("play chess", "e4", None, "Ba6", None)
    assert "I think that I am ahead" in robot.do("I offer a draw").text
    robot.do("take that back", "would you like a draw?")
    assert robot["game"]["result"] == "draw"


def test_checkmate_fires_win_rule_and_rematch_swaps_colours(robot):
    robot.do("dance when you win", CHESS, "f3", "e5", "g4", "play on hard", None, 5)
    assert "Checkmate! I win!" in robot.get_events("game")[-1]["text"]
    assert (robot["game"]["you"], robot["game"]["result"], robot["turned"] > 0) == ("White", "robot", True)
    robot.do("make it easier", "play again", None)
    assert (robot["game"]["you"], len(get_played_moves(robot))) == ("Black", 1)
    assert robot.do("show the board").text.endswith("h  g  f  e  d  c  b  a")


def test_explanations_hints_and_undo(robot):
    robot.do("play chess", "e4", None, "Ba6", None)
    explanation = robot.do("why did you play there?").text
    assert f"My best scores: {get_played_moves(robot)[-1]} " in explanation
    assert "material +320" in explanation
    hinted_move = robot.do("hint").text.removeprefix("Try ").partition(".")[0]
    robot.do(hinted_move, None, "take that back", "undo")
    assert len(get_played_moves(robot)) == 2
    assert "better for you" not in robot.do("who is winning?").text


SAMPLE_PGN = '[White "Zoë"]\n[Result "*"]\n\n1. e4 {best by test} e5 (1... c5 2. Nf3) 2. Bc4 $1 Nc6 *\n'


@pytest.mark.parametrize(
    "data",
    [
        SAMPLE_PGN.encode(),
        SAMPLE_PGN.encode("utf-8-sig"),
        SAMPLE_PGN.encode("utf-16"),
        SAMPLE_PGN.replace("\n", "\r\n").encode("cp1252"),
        SAMPLE_PGN.replace('"Zoë"', "“Zoë”").replace("\n", "\n\n\n").replace("2. B", "\n\n2. B").encode(),
        (SAMPLE_PGN + "\n" + SAMPLE_PGN.replace("e4", "d4")).encode(),
        "1.e4 e5 2.♗c4 ♞c6".encode(),
        ("{From the club's book}\n" + SAMPLE_PGN).encode(),
        b"1. e4 {a { is only text here} e5 2. Bc4 Nc6",
        b"1. e4 e5 2. Bc4 Nc6 *\n\n1. d4 d5 0-1",
        b"1. e4 e5$2 2. Bc4 Nc6*",
        b'[ White "a" ] 1. e4 e5 2. Bc4 (2. Z0 Nf6 1-0) Nc6',
    ],
)
def test_pgn_loads_in_common_encodings_and_layouts(robot, data):
    Path("Game.PGN").write_bytes(data)
    robot.do("load the game from Game.PGN", None)
    assert (get_played_moves(robot), robot["game"]["you"]) == (["e4", "e5", "Bc4", "Nc6"], "White")
    robot.do("take back my move")
    assert get_played_moves(robot) == ["e4", "e5"]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "no game in it"),
        ("go forward 20 cm", '"go" is not a move'),
        ("1. e4 e5 2. nf3", "White's move 2, nf3, is not legal"),
        ("1. e4 e9", '"e9" is not a move'),
        ("1. e4 e5\n\n2. Ke3", "White's move 2, Ke3, is not legal"),
        ("1. e4 {e5 2. d4", '"{" is not a move'),
        ("(1. d4 d5) 1. e4", "before its first move"),
        ("[FEN nonsense]\n1. e4", '"[" is not a move'),
        ("1. e4 Z0 2. d4", "Z0, is a null move"),
        ("1. e4 e5 2. Ke3", "White's move 2, Ke3, is not legal"),
        ("1. e4 (1. d4 e5 2. Nf3", "never closed"),
        ("1. e4 -- 2. d4", "Black's move 1"),
        ('[FEN "nonsense"]\n\n*', "not a position"),
        ('[FEN "8/8/8/8/8/8/8/8 w - - 0 1"]\n\n*', "could not come about"),
        ('[Variant "Atomic"]\n\n1. e4', 'variant "Atomic"'),
        ('[Variant "Crazyhouse"]\n\n1. e4 d5 2. exd5 Qxd5 3. P@e4', 'variant "Crazyhouse"'),
        ("Nf3 Nf6 Ng1 Ng8 " * 600, "too long"),
        ("{" + "x" * 200_000 + "}", "too big"),
    ],
    ids=range(18),
)
def test_invalid_pgn_is_rejected_and_game_is_unchanged(robot, text, reason):
    Path("bad.pgn").write_text(text)
    robot.do(CHESS, "d4")
    reply = robot.tell("load bad.pgn")
    assert (reply.status, reason in reply.text, get_played_moves(robot)) == ("refused", True, ["d4"]), reply


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1. e4 a6 2. e5 f5 3. exf6ep Nxf6", "a.pgn, with 3 moves"),
        ("1. e4 a6 2. e5 f5 3. exf6 e.p. Nxf6", "a.pgn, with 3 moves"),
        ('[ FEN "4k3/8/8/8/8/8/8/R3K3 w Q - 0 1" ]\n1. O-O-O Ke7', "a.pgn, with 1 move"),
        ('[Event "a"]\n\n[Event "b"]\n\n1. e4 e5 *', "the first game in a.pgn, with 0 moves"),
        ("1. f3 e5 2. g4 Qh4# 0-1", "Checkmate! Black won it."),
    ],
)
def test_pgn_load_reply_describes_first_game(robot, text, expected):
    Path("a.pgn").write_text(text)
    assert expected in robot.do("load a.pgn").text


def test_saved_game_restores_sides_and_result(robot, make_robot):
    robot.do("play chess on easy, I'll be black", None, "e5", "save it to mine.pgn")
    assert robot.tell("save the game to mine.pgn").status == "question"
    robot.do("no", "I resign", "save the game as over.pgn")
    restored_robot = make_robot()
    restored_robot.do("beep when you win", "load over.pgn", 1)
    assert (restored_robot["game"]["result"], restored_robot["game"]["score"]["other"]) == ("robot", 0)
    restored_robot.do("load mine.pgn", 1)
    assert (get_played_moves(restored_robot), restored_robot.get_events("beep")) == (get_played_moves(robot), [])
    assert [restored_robot["game"][key] for key in ("you", "player", "result")] == ["Black", "easy", None]


@pytest.mark.parametrize("name", ["game.pgn", "chess.pgn", "new.pgn"])
def test_pgn_file_name_may_contain_game_keyword(robot, name):
    robot.do("play chess", "e4", None, f"save the game to {name}")
    saved_moves = get_played_moves(robot)
    robot.do("I resign")
    assert robot.do("show the moves").text.startswith("1. e4")
    robot.do(f"load {name}")
    assert (get_played_moves(robot), robot["game"]["result"]) == (saved_moves, None)
    assert "before I took it over" in robot.do("why did you play there?").text


def test_move_numbers_continue_from_fen(robot):
    load_position(robot, OPENING_FEN)
    assert robot.do("e5", "show the moves").text == "5. e5"


def test_script_can_play_and_save_games(robot):
    Path("game.txt").write_text(f"{CHESS}\n1. e4\nNf6\nsave the game to b.pgn\n{CHECKERS}\n11-15\nload a.pgn\nNc3\n")
    Path("a.pgn").write_text("1. d4 d5")
    robot.do("load game.txt", None, None)
    assert get_played_moves(robot)[:3] == ["d4", "d5", "Nc3"]
    assert "1. e4 Nf6 *" in Path("b.pgn").read_text()


@pytest.mark.parametrize(
    "lines",
    [
        ["play checkers, you go first", None, "22-18", None],
        ["load position.pgn", "play on easy", "b8=N", None],
        [CHESS, "e4", "we agree to a draw"],
    ],
)
def test_match_round_trips_through_json_and_pickle(robot, lines):
    load_position(robot, SPECIAL_MOVES_FEN)
    robot.do(*lines)
    match = get_match(robot)
    assert match_codec.decode_games(json.loads(json.dumps(match_codec.encode_games(match, {}))))[0] == match
    assert pickle.loads(pickle.dumps(match)).to_snapshot() == match.to_snapshot()


def test_missing_chess_extra_reports_install_command(robot, monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "chess", None)
    monkeypatch.setitem(sys.modules, "chess.pgn", None)
    Path("a.pgn").write_text("1. e4")
    for line in "play chess", "load a.pgn", "let random play easy at chess":
        assert 'pip install ".[chess]"' in robot.tell(line).text
    assert main(["arena", "chess", "random", "random"]) == 2
    assert 'pip install ".[chess]"' in capsys.readouterr().err
    robot.do("how do you play chess?", "play checkers", "11-15", None)


@pytest.mark.parametrize("name", ["castle", "knight", "build castle", "crown", "checkers", "chess"])
def test_saved_procedure_may_shadow_chess_keyword(robot, name):
    Path("old.txt").write_text(f"{HEADER}\nTo {name}, turn left 20 degrees, then beep.\n")
    robot.do("load old.txt", None, name, None)
    assert (robot["words"], robot["heading"], robot["game"]) == ([name], 20, None)


def test_terminal_renders_pieces_and_check(robot):
    robot.do(CHESS, "e4", "f5", "Qh5")
    panel = draw_game(robot["game"], 34, 12)
    assert [text for row in panel for style, text in row if "checked" in style] == [" ♚ "]
    assert "In check: Black" in "".join(text for row in panel for _, text in row)
    assert max(sum(len(text) for _, text in row) for row in panel) == 34
    robot.do(CHECKERS, "11-15")
    assert "  4    16    (b)" in EventPrinter().format_line(robot.get_events("game")[-1])


def test_analyse_scores_each_move_and_explains_best_move(capsys):
    assert main(["analyse", "chess", "1. f3 e5", "g2g4", "--lookahead", "1", "--tree", "1"]) == 0
    scores = capsys.readouterr().out.splitlines()[0].split()
    assert (scores[0], len(scores)) == ("Qh4#:win", 30)
    assert main(["analyse", "chess", "--fen", BISHOP_ONLY.replace("4k3", "4k2r"), "--lookahead", "2"]) == 0
    assert "material -180" in capsys.readouterr().out
    assert main(["analyse", "checkers", "11-15", "22-18", "9-13"]) == 2
    assert "It can be 15x22." in capsys.readouterr().err


WORDS = (
    *("knight", "pawn", "king", "castle", "bishop", "queen", "my", "the", "a", "b", "e", "takes"),
    *("jump", "to", "from", "on", "with", "and", "left", "forward", "two", "2", "11", "15", "e4"),
    *("d5", "c3", "d4", "b8", "Nf3", "bxc3", "O-O", "check", "promote", "crown", "me", "that"),
    *("it", "one", "first", ",", "x"),
)


@settings(max_examples=25)
@given(
    st.sampled_from([OPENING_FEN, SPECIAL_MOVES_FEN, PINNED, JUMP, ""]),
    st.lists(st.lists(st.sampled_from(WORDS), min_size=1, max_size=5), min_size=15, max_size=15),
)
def test_random_word_sequences_raise_no_error(position, lines):
    with ScriptedSession("open") as robot:
        load_position(robot, position)
        for words in lines:
            assert "went wrong" not in robot.tell(" ".join(words)).text
        assert robot.get_events("error") == []
