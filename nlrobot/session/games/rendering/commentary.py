"""Reply text for the start, moves and end of a game."""

from nlrobot.games.pieces import PieceGame
from nlrobot.games.players import uci_engine
from nlrobot.ir.games import HUMAN_OPPONENT
from nlrobot.session.games.matches import BoardMatch, Match, ThrowMatch
from nlrobot.session.games.rendering.names import (
    format_count,
    format_play_style,
    get_example_move,
    get_game_messages,
    get_game_title,
    narrate_move,
)

_WIN_PHRASES = {"rock": "Rock blunts scissors", "paper": "Paper wraps rock"}
_WIN_PHRASES |= {"scissors": "Scissors cut paper"}


def format_opening(match: Match) -> str:
    game_title = get_game_title(match.name)
    if isinstance(match, ThrowMatch):
        length_text = f", best of {match.best_of}" if match.best_of else ""
        return (
            f"Let's play {game_title}{length_text}. I'm playing {format_play_style(match.player)}, "
            "and I have chosen. Rock, paper or scissors?"
        )
    hint = f' Say a move, such as "{get_example_move(match.name)}".' * (match.turn != "robot")
    if (match.name, match.player) == ("chess", "hard") and uci_engine.find_engine():
        hint += ' For my strongest level, say "play against the engine".'
    if match.player == HUMAN_OPPONENT:
        return f"You two can play {game_title}. {match.get_side_name(0)} goes first.{hint}"
    first_player_text = "You go first" if match.seat == 0 else "I go first"
    sides_text = _format_sides(match)
    return f"Let's play {game_title}. {sides_text} {first_player_text}.{hint}"


def _format_sides(match: BoardMatch) -> str:
    return f"I'm playing {format_play_style(match.player)}, and you are {match.get_side_name(match.seat)}."


def format_loaded_game(match: BoardMatch, previous: Match | None, name: str, has_more: bool) -> str:
    sentences = ["I've put the last game away."] if previous and previous.has_begun and not previous.result else []
    move_count_text = format_count((len(match.turns) + 1) // 2, "move")
    sentences.append(f"I've loaded {'the first game in ' if has_more else ''}{name}, with {move_count_text}.")
    if match.player != HUMAN_OPPONENT:
        sentences.append(_format_sides(match))
    if not match.result:
        return " ".join([*sentences, format_status(match)])
    result_text = "It was drawn." if match.winner is None else f"{match.get_side_name(match.winner)} won it."
    if match.game.is_over(match.board):
        return " ".join([*sentences, _format_position_status(match), result_text])
    return " ".join([*sentences, result_text, 'To play on from there, say "take that back".'])


def format_score(match: Match) -> str:
    wins, losses, draws = match.score
    draws_text = f", drawn {draws}" if draws else ""
    if isinstance(match, BoardMatch) and match.player == HUMAN_OPPONENT:
        first_side, second_side = match.get_side_name(match.seat), match.get_side_name(1 - match.seat)
        return f"Games: {first_side} {wins}, {second_side} {losses}{draws_text}."
    return f"Games: you {wins}, me {losses}{draws_text}."


def format_status(match: Match) -> str:
    """Format the status of `match`: the player to move, or the winner."""
    return f"{_format_position_status(match)} {_format_turn_or_winner(match)}".strip()


def _format_position_status(match: Match) -> str:
    if not (isinstance(match, BoardMatch) and isinstance(game := match.game, PieceGame)):
        return ""
    if reason := game.get_end_reason(match.board):
        return get_game_messages(game.name, "endings")[reason]
    return "Check!" * (not match.result and game.find_checked_king(match.board) is not None)


def _format_turn_or_winner(match: Match) -> str:
    if isinstance(match, BoardMatch) and match.player == HUMAN_OPPONENT and match.result != "draw":
        winner = match.winner
        seat, suffix = (match.board.mover, "to play.") if winner is None else (winner, "wins!")
        return f"{match.get_side_name(seat)} {suffix}"
    if match.result:
        return {"you": "You win!", "robot": "I win!", "draw": "It's a draw."}[match.result]
    return "Your move." if match.turn == "you" else "My move."


def format_ending(match: Match) -> str:
    return f'{format_status(match)} {format_score(match)} Say "play again" for another.'


def format_new_moves(previous: BoardMatch, match: BoardMatch) -> str:
    sentences = []
    for turn in match.turns[len(previous.turns) :]:
        seat = turn.before.mover
        verb_phrase = narrate_move(match.game, turn.before, turn.move)
        if match.player == HUMAN_OPPONENT:
            sentences.append(f"{match.get_side_name(seat)}: you {verb_phrase}.")
        else:
            sentences.append(f"{'You' if seat == match.seat else 'I'} {verb_phrase}.")
    status = (
        format_ending(match)
        if match.result
        else _format_position_status(match)
        if match.turn == "robot"
        else format_status(match)
    )
    return " ".join([*sentences, status]).strip()


def format_last_throw(match: ThrowMatch) -> str:
    last_round = match.rounds[-1]
    text = f"You threw {last_round.user_throw}, and I threw {last_round.robot_throw}."
    if last_round.result != "draw":
        text += f" {_WIN_PHRASES[last_round.user_throw if last_round.result == 'you' else last_round.robot_throw]}."
    if match.best_of:
        text += f" Throws: you {match.round_score.you}, me {match.round_score.other}."
    if not match.result:
        return f"{text} Your next throw?"
    return f"{text} {format_status(match)} {format_score(match)}"
