"""Charts of tournament results and learning curves."""

import itertools
from collections.abc import Iterator, Sequence

from nlrobot.games.players.menace import LEARNERS
from nlrobot.games.tournament import compute_wilson_interval
from nlrobot.graphics import Label, Shape, VectorImage
from nlrobot.session.games.tournaments import OUTCOMES, PairingResults, format_heading, group_results_by_player

_WIDTH, _HEIGHT = 720, 520
_LEFT, _RIGHT, _TOP, _BOTTOM = 80, 680, 110, 440
_FONT_SIZE = 22  # large: the chat shows charts at about half size
_COLOURS = {"wins": "#0072b2", "draws": "#8a8f98", "losses": "#d55e00"}  # colour-blind safe
_TEXT_COLOUR, _GRID_COLOUR = "#22262e", "#e4e6ea"
_MAX_POINTS = 200

ChartElements = Iterator[Shape | Label]


def plot_results(pairings: Sequence[PairingResults]) -> VectorImage:
    pairing, results = pairings[0].pairing, pairings[0].results
    if pairings[1:]:
        return _build_chart(format_heading(pairings), _draw_stacked_bars(group_results_by_player(pairings)))
    if pairing.a in LEARNERS:
        return plot_learning_curve(f"Learning: {format_heading(pairings)}", results)
    if pairing.b in LEARNERS:
        swapped_pairings = [PairingResults(pairing._replace(a=pairing.b, b=pairing.a), [-result for result in results])]
        return plot_results(swapped_pairings)
    return _build_chart(format_heading(pairings), _draw_bars(results))


def plot_learning_curve(title: str, results: Sequence[int]) -> VectorImage:
    return _build_chart(title, _draw_curves(results))


def _build_chart(title: str, elements: ChartElements) -> VectorImage:
    frame: list[Shape | Label] = [_make_rectangle(0, 0, _WIDTH, _HEIGHT, "#ffffff")]
    frame.append(Label((_WIDTH / 2, 32), title, _TEXT_COLOUR, min(26, 1300 // len(title))))
    for index, (name, colour) in enumerate(_COLOURS.items()):
        x = _WIDTH / 2 - 180 + 130 * index
        frame += [
            _make_rectangle(x, 62, x + 18, 80, colour),
            Label((x + 25, 71), name, _TEXT_COLOUR, _FONT_SIZE, "start"),
        ]
    return VectorImage(_WIDTH, _HEIGHT, [*frame, *elements], title)


def _make_rectangle(left: float, top: float, right: float, bottom: float, colour: str) -> Shape:
    return Shape([(left, top), (right, top), (right, bottom), (left, bottom)], colour)


def _scale_y(fraction: float) -> float:
    return _BOTTOM - fraction * (_BOTTOM - _TOP)


def _draw_axes(caption: str) -> ChartElements:
    for fraction in 0, 0.25, 0.5, 0.75, 1:
        yield Shape([(_LEFT, _scale_y(fraction)), (_RIGHT, _scale_y(fraction))], _GRID_COLOUR, 1)
        yield Label((_LEFT - 10, _scale_y(fraction)), f"{fraction:.0%}", _TEXT_COLOUR, _FONT_SIZE, "end")
    yield Label((_WIDTH / 2, _HEIGHT - 22), caption, _TEXT_COLOUR, _FONT_SIZE)


def _draw_bars(results: Sequence[int]) -> ChartElements:
    yield from _draw_axes("For the first player named, with 95% intervals")
    for index, (name, outcome) in enumerate(OUTCOMES.items()):
        count, x = results.count(outcome), _LEFT + (index + 0.5) * (_RIGHT - _LEFT) / 3
        lower_y, upper_y = map(_scale_y, compute_wilson_interval(count, len(results)))
        yield _make_rectangle(x - 70, _scale_y(count / len(results)), x + 70, _BOTTOM, _COLOURS[name])
        yield Shape([(x, lower_y), (x, upper_y)], _TEXT_COLOUR, 2)
        yield from (Shape([(x - 10, y), (x + 10, y)], _TEXT_COLOUR, 2) for y in (lower_y, upper_y))
        yield Label((x, _BOTTOM + 18), f"{name}: {count:,}", _TEXT_COLOUR, _FONT_SIZE)


def _draw_curves(results: Sequence[int]) -> ChartElements:
    game_count = len(results)
    window_size = max(min(10, game_count), game_count // 10)
    yield from _draw_axes(f"Games played. A point is a share of the last {window_size:,}.")
    window_ends = sorted({*range(window_size, game_count, max(1, game_count // _MAX_POINTS)), game_count})

    def scale_x(game_number: int) -> float:
        return _LEFT + game_number / game_count * (_RIGHT - _LEFT)

    for game_number in {round(n * game_count / 5) for n in range(6)}:
        yield Label((scale_x(game_number), _BOTTOM + 18), f"{game_number:,}", _TEXT_COLOUR, _FONT_SIZE)
    for name, outcome in OUTCOMES.items():
        counts = [0, *itertools.accumulate(result == outcome for result in results)]
        points = [(scale_x(n), _scale_y((counts[n] - counts[n - window_size]) / window_size)) for n in window_ends]
        yield Shape(points * (1 if points[1:] else 2), _COLOURS[name], 3 if points[1:] else 10)


def _draw_stacked_bars(results_by_player: dict[str, list[int]]) -> ChartElements:
    left, row_height = _LEFT + 100, (_HEIGHT - 20 - _TOP) / len(results_by_player)
    for index, (player, results) in enumerate(results_by_player.items()):
        x, y = float(left), _TOP + (index + 0.5) * row_height
        yield Label((left - 10, y), player, _TEXT_COLOUR, _FONT_SIZE, "end")
        for name, outcome in OUTCOMES.items():
            fraction = results.count(outcome) / len(results)
            width = fraction * (_RIGHT - left)
            yield _make_rectangle(x, y - 0.38 * row_height, x + width, y + 0.38 * row_height, _COLOURS[name])
            if width > 56:
                yield Label((x + width / 2, y), f"{fraction:.0%}", "#ffffff", _FONT_SIZE)
            x += width
