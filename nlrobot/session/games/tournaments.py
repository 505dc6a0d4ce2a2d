"""Tournament execution and reports, shared by the chat and `nlrobot arena`."""

import itertools
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from nlrobot.games.pieces import PieceGame
from nlrobot.games.players.menace import Learner
from nlrobot.games.registry import GAMES, is_large_game, resolve_player_name
from nlrobot.games.search import use_poll_callback
from nlrobot.games.tournament import Pairing, compute_wilson_interval
from nlrobot.session.games.rendering.names import format_count, get_game_title

OUTCOMES = {"wins": 1, "draws": 0, "losses": -1}


@dataclass(frozen=True)
class PairingResults:
    pairing: Pairing
    results: list[int]  # from player A's perspective


def get_default_game_count(pairings: Sequence[Pairing]) -> int:
    """Return the default games per pairing: fewer for players that take 1 s per move."""
    names = {resolve_player_name(pairing.game, name) for pairing in pairings for name in (pairing.a, pairing.b)}
    is_piece_game = isinstance(GAMES[pairings[0].game].game, PieceGame)
    if is_piece_game and names & {"timed", "engine"}:
        return 2
    if is_piece_game or (is_large_game(pairings[0].game) and names & {"timed", "perfect"}):
        return 2 if pairings[1:] else 10
    return 100


def play_pairings(
    pairings: Sequence[Pairing],
    game_count: int,
    on_progress: Callable[[float], None] | None = None,
    trained: Mapping[str, Learner] | None = None,
) -> list[PairingResults]:
    tournament = [PairingResults(pairing, []) for pairing in pairings]
    completed_count = 0

    def report_progress() -> None:
        if on_progress:
            on_progress(completed_count / game_count / len(pairings))

    with use_poll_callback(
        report_progress
    ):  # Also report progress during a game, since one chess game can take a minute.
        for pairing_results in tournament:
            for result in itertools.islice(pairing_results.pairing.generate_results(trained), game_count):
                pairing_results.results.append(result)
                completed_count += 1
                report_progress()
    return tournament


def format_outcome_rates(results: Sequence[int]) -> str:
    win_rate, draw_rate, loss_rate = (results.count(outcome) / len(results) for outcome in OUTCOMES.values())
    return f"won {win_rate:.0%}, drew {draw_rate:.0%} and lost {loss_rate:.0%}"


def group_results_by_player(tournament: Sequence[PairingResults]) -> dict[str, list[int]]:
    """Return each player's results, sorted by descending total."""
    results_by_player: dict[str, list[int]] = {}
    for pairing_results in tournament:
        results_by_player.setdefault(pairing_results.pairing.a, []).extend(pairing_results.results)
        results_by_player.setdefault(pairing_results.pairing.b, []).extend(
            -result for result in pairing_results.results
        )
    return dict(sorted(results_by_player.items(), key=lambda item: -sum(item[1])))


def format_heading(tournament: Sequence[PairingResults]) -> str:
    pairing, count_text = tournament[0].pairing, format_count(len(tournament[0].results), "game")
    if tournament[1:]:
        return f"Round robin at {get_game_title(pairing.game)}, {count_text} for each pair"
    return f"{pairing.a} against {pairing.b} at {get_game_title(pairing.game)}, {count_text}"


def format_report(tournament: Sequence[PairingResults]) -> str:
    rows = _format_table(tournament) if tournament[1:] else _format_pairing_rows(tournament[0])
    return "\n".join([f"{format_heading(tournament)}:", *(f"  {row}".rstrip() for row in rows)])


def _format_pairing_rows(pairing_results: PairingResults) -> list[str]:
    game_count = len(pairing_results.results)
    labels = f"{pairing_results.pairing.a} wins", "draws", f"{pairing_results.pairing.b} wins"
    width, rows = max(map(len, labels)), []
    for label, outcome in zip(labels, OUTCOMES.values(), strict=True):
        outcome_count = pairing_results.results.count(outcome)
        lower_bound, upper_bound = compute_wilson_interval(outcome_count, game_count)
        rate_text = f"{outcome_count / game_count:6.1%}  (95% interval {lower_bound:.1%} to {upper_bound:.1%})"
        rows.append(f"{label:<{width}} {outcome_count:>7,}  {rate_text}")
    return rows


def compute_standings(tournament: Sequence[PairingResults]) -> list[list[str]]:
    """Return one row per player, best first: name, points per opponent and total."""
    results_by_player = group_results_by_player(tournament)
    head_to_head = {
        (pairing_results.pairing.a, pairing_results.pairing.b): pairing_results.results
        for pairing_results in tournament
    }
    head_to_head |= {(b, a): [-result for result in results] for (a, b), results in head_to_head.items()}

    def format_points(results: Sequence[int]) -> str:
        return f"{50 + 50 * sum(results) / len(results):.0f}" if results else "-"

    return [
        [
            name,
            *(format_points(head_to_head.get((name, opponent), ())) for opponent in results_by_player),
            format_points(results),
        ]
        for name, results in results_by_player.items()
    ]


def _format_table(tournament: Sequence[PairingResults]) -> list[str]:
    table = compute_standings(tournament)
    width = max(len(row[0]) for row in table) + 3
    rows = [" " * width + "".join(f"{n:4}" for n in range(1, len(table) + 1)) + "  all"]
    for rank, (name, *cells, total) in enumerate(table, 1):
        rows.append(f"{f'{rank:2} {name}':<{width}}{''.join(f'{cell:>4}' for cell in cells)} {total:>4}")
    return [*rows, "Each figure is the row's share of the points, in percent. A draw is half."]
