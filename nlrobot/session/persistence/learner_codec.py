"""JSON codec for a MENACE learner."""

import json
import math
from random import Random

from nlrobot.games.game import Board
from nlrobot.games.players.menace import LEARNERS, Learner, get_distinct_moves

_MAX_RESULTS = 1_000_000
_RESULT_LETTERS = "dwl"  # draw, win and loss, indexed by the results 0, 1 and -1


def encode_learner(learner: Learner) -> str:
    boxes = {
        _encode_board(board): {_encode_board(child): weight for child, weight in box.items()}
        for board, box in learner.boxes.items()
    }
    results = "".join(_RESULT_LETTERS[result] for result in learner.results[-_MAX_RESULTS:])
    return json.dumps({"results": results, "boxes": boxes})


def decode_learner(name: str, text: str | None) -> Learner:
    """Decode the learner `name` from `text`, or create an untrained one if it is empty."""
    learner = LEARNERS[name](Random(0))
    if not text:
        return learner
    fields = json.loads(text)
    learner.results = [(0, 1, -1)[_RESULT_LETTERS.index(letter)] for letter in fields["results"]]
    for key, weights in fields["boxes"].items():
        box = {_decode_board(child): weight for child, weight in weights.items()}
        is_valid = all(0 <= weight < math.inf for weight in box.values())
        if not is_valid or box.keys() != get_distinct_moves(_decode_board(key)).keys():
            raise ValueError(key)
        learner.boxes[_decode_board(key)] = box
    return learner


def _encode_board(board: Board) -> str:
    """Encode `board` in row-major order: M for the player to move, T for the opponent."""
    return "".join(
        "M" if board.mine >> square & 1 else "T" if board.theirs >> square & 1 else "." for square in range(9)
    )


def _decode_board(key: str) -> Board:
    if len(key) != 9 or {*key} - {*"MT."}:
        raise ValueError(key)
    mover_bits, opponent_bits = (
        sum(1 << square for square, mark in enumerate(key) if mark == symbol) for symbol in "MT"
    )
    return Board(mover_bits, opponent_bits, 9 - key.count("."))
