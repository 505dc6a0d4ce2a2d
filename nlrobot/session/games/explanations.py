"""Search-based move explanations, hints and position assessments."""

from functools import reduce
from random import Random
from typing import assert_never

from nlrobot.games.game import Board, Game, Move
from nlrobot.games.pieces import PieceGame
from nlrobot.games.players.generic import Choice, ChoiceBasis, make_timed_player
from nlrobot.games.registry import make_player
from nlrobot.games.rock_paper_scissors import get_counter_throw
from nlrobot.games.search import is_proven
from nlrobot.ir.games import HUMAN_OPPONENT
from nlrobot.language.rendering.actions import capitalise_sentence, format_list
from nlrobot.session.games.matches import BoardMatch, Match, ThrowMatch
from nlrobot.session.games.rendering.commentary import format_score, format_status
from nlrobot.session.games.rendering.names import format_count, format_move, format_move_list

_RULE_EXPLANATIONS = {
    "opening": "It is my set opening.",
    "win": "My first rule is to win if I can.",
    "block": "My second rule is to block.",
    "make two": "I had nothing to win or block, so my third rule is to make two in a row.",
    "any": "I had no better use for my turn.",
}
_MAX_SCORES = 9
_HINT_SEARCH_S = 0.2


def explain_last_move(match: Match) -> str:
    if isinstance(match, ThrowMatch):
        return _explain_last_throw(match)
    if not (turn := next((ply for ply in reversed(match.turns) if ply.choice), None)):
        has_moved = match.player != HUMAN_OPPONENT and any(
            ply.move and ply.before.mover != match.seat for ply in match.turns
        )
        if has_moved:
            return "The moves on my side were made before I took it over, so I don't know."
        return "I haven't made a move yet."
    assert turn.choice
    game, board = match.game, turn.before
    sentences = [
        f"I chose {format_move(game, turn.move, board=board)}.",
        _format_basis(game, board, turn.move, turn.choice),
        format_principal_variation(game, board, turn.choice, "me"),
        _format_outlook(game, board, turn.choice, "I", "you"),
    ]
    return " ".join(filter(None, sentences))


def format_principal_variation(game: Game, board: Board, choice: Choice, mover: str) -> str:
    """Format the principal variation of `choice` and the evaluation terms at its leaf."""
    if not (isinstance(game, PieceGame) and choice.move and choice.basis is ChoiceBasis.LOOKAHEAD):
        return ""
    leaf = reduce(game.apply_move, variation := (choice.move, *choice.line), board)
    text = f"I expected {format_move_list(game, board, variation)}"
    if reason := game.get_end_reason(leaf):
        return f"{text}, and then {reason}." if choice.line or game.is_drawn(leaf) else ""
    sign = 1 if leaf.mover == board.mover else -1
    terms = [f"{name} {sign * value:+}" for name, value in game.evaluate_terms(leaf).items() if value]
    unit_piece = "man" if game.numbered_squares else "pawn"
    total_text = f"{sign * game.evaluate(leaf):+} for {mover}, where a {unit_piece} is 100"
    return f"{text}, which leaves " + (f"{total_text}: {format_list(terms)}." if terms else "it level.")


def is_robot_ahead(match: BoardMatch) -> bool:
    """Return whether the robot leads, by its last search or else by static evaluation."""
    last_choice = match.turns[-1].choice if match.turns else None
    if last_choice and last_choice.outcome:
        return last_choice.outcome > 0
    score = last_choice.scores.get(last_choice.move or ()) if last_choice and last_choice.depth > 1 else None
    return (-match.game.evaluate(match.board) if score is None else score) > match.game.even_margin


def _explain_last_throw(match: ThrowMatch) -> str:
    if not match.rounds:
        return "I have chosen my throw, but I won't say why until you have thrown."
    last_round = match.rounds[-1]
    if not last_round.expected:
        return f"I threw {last_round.robot_throw} by chance. I had no guess at your throw that I trusted."
    return f"From your throws so far I expected {last_round.expected}, so I threw {last_round.robot_throw}."


def _format_basis(game: Game, board: Board, move: Move, choice: Choice) -> str:
    scores = choice.scores
    match choice.basis:
        case ChoiceBasis.RANDOM:
            return "I picked it at random."
        case ChoiceBasis.RULE:
            return _RULE_EXPLANATIONS[choice.rule]
        case ChoiceBasis.BEADS:
            beads_text = f"{scores[move]:.0f} of the {sum(scores.values()):.0f} beads"
            return f"I drew a bead from the matchbox for that board. It had {beads_text}."
        case ChoiceBasis.ODDS:
            return f"I drew it by chance, with the {scores[move]:.0%} that it has earned."
        case ChoiceBasis.LOOKAHEAD | ChoiceBasis.SOLVED:
            return _format_search(game, board, choice)
        case ChoiceBasis.ENGINE:
            text = "I asked the chess engine, which gives no reasons."
            text += f" It looked {format_count(choice.depth, 'move')} ahead." * (choice.depth > 0)
            return text + "".join(f" It scored it {score:+}, where a pawn is 100." for score in scores.values())
    assert_never(choice.basis)


def _format_search(game: Game, board: Board, choice: Choice) -> str:
    scores = choice.scores
    depth_text = format_count(choice.depth, "move") + " ahead" if choice.depth else "to the end of the game"
    nodes_text = f", at {format_count(choice.nodes, 'position')}" if choice.nodes else ""
    text = f"I looked {depth_text}{nodes_text}."
    if choice.basis is ChoiceBasis.LOOKAHEAD and not choice.depth:
        text = "I did not look ahead at all."
    if len(scores) > 1:
        best_moves = sorted(scores, key=scores.__getitem__, reverse=True)[:_MAX_SCORES]
        score_texts = (
            f"{format_short_move(game, board, move)} {_format_move_score(scores[move], choice)}" for move in best_moves
        )
        text += f" My {'best ' if isinstance(game, PieceGame) else ''}scores: {', '.join(score_texts)}."
    return text


def format_short_move(game: Game, board: Board, move: Move) -> str:
    return game.format_notation(board, move) if isinstance(game, PieceGame) else format_move(game, move, article="")


def _format_move_score(score: float, choice: Choice) -> str:
    if is_proven(int(score)):
        return "wins" if score > 0 else "loses"
    return "draws" if choice.basis is ChoiceBasis.SOLVED else f"{score:g}"


def _format_outlook(game: Game, board: Board, choice: Choice, mover: str, opponent: str) -> str:
    """Format the effect and proven outcome of `choice`.

    `mover` and `opponent` must be subjects that take a plural verb.
    """
    sentences = []
    if choice.move in game.find_winning_moves(board):
        return "It wins the game."
    if choice.move and choice.move[-1] in {threat[-1] for threat in game.find_threats(board) if threat}:
        sentences.append("It blocks a line.")
    if choice.outcome:
        plies = choice.ends_at_ply and choice.ends_at_ply - board.plies
        distance_text = f" in {format_count((plies + 1) // 2, 'move')}" if plies else ""
        winner = mover if choice.outcome > 0 else opponent
        sentences.append(capitalise_sentence(f"{winner} can force a win{distance_text}."))
    elif choice.outcome == 0:
        sentences.append("With best play it is a draw.")
    return " ".join(sentences)


def _get_side_names(match: BoardMatch, robot_name: str = "I") -> tuple[str, str]:
    """Return the names of the player to move and the opponent."""
    if match.player == HUMAN_OPPONENT:
        return match.get_side_name(match.board.mover), match.get_side_name(1 - match.board.mover)
    return ("you", robot_name) if match.turn == "you" else (robot_name, "you")


def _find_best_move(match: BoardMatch) -> Choice:
    # Use the solver only if it has already moved, because loading it takes seconds.
    is_solver_loaded = match.player == "perfect" and any(turn.choice for turn in match.turns)
    if is_solver_loaded or match.game.is_small:
        return make_player(match.game, "perfect", Random(0))(match.board)
    return make_timed_player(match.game, Random(0), use_wall_clock=False, seconds=_HINT_SEARCH_S)(match.board)


def format_hint(match: Match) -> str:
    if isinstance(match, ThrowMatch):
        if not match.rounds:
            return "Nobody can beat a throw that is truly random."
        last_throw = match.rounds[-1].robot_throw
        return f"I won't tell you mine. If I throw {last_throw} again, {get_counter_throw(last_throw)} would beat it."
    choice = _find_best_move(match)
    move: Move = choice.move or ()
    outlook = _format_outlook(match.game, match.board, choice, *_get_side_names(match))
    depth_text = f"It looks best {format_count(choice.depth, 'move')} ahead."
    return f"Try {format_move(match.game, move, board=match.board)}. {outlook or depth_text}"


def assess_position(match: Match) -> str:
    if match.result:
        return f"That game is over. {format_status(match)} {format_score(match)}"
    if isinstance(match, ThrowMatch):
        return f"Throws: you {match.round_score.you}, me {match.round_score.other}. {format_score(match)}"
    choice = _find_best_move(match)
    if choice.outcome is not None:
        proven_choice = Choice(None, choice.basis, outcome=choice.outcome, ends_at_ply=choice.ends_at_ply)
        return _format_outlook(match.game, match.board, proven_choice, *_get_side_names(match))
    best_score = max(choice.scores.values())
    text = f"I looked {format_count(choice.depth, 'move')} ahead, and saw no sure win for either of us."
    if abs(best_score) <= match.game.even_margin:
        return f"{text} It looks level."
    mover, opponent = _get_side_names(match, robot_name="me")
    return f"{text} It looks better for {mover if best_score > 0 else opponent}."
