"""Chess, using python-chess from the `chess` extra, which is imported on first use."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass, field
from functools import cached_property
from importlib import import_module
from typing import TYPE_CHECKING, Any

from nlrobot.games.game import Board, Move, SetupError
from nlrobot.games.pieces import MoveInfo, Piece, PieceGame, get_square_name

if TYPE_CHECKING:
    import chess

INSTALL_HINT = 'In the nlrobot folder, run: pip install ".[chess]"'
STARTING_FEN = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
PIECE_KINDS = ("", "pawn", "knight", "bishop", "rook", "queen", "king")  # indexed by python-chess piece type
PIECE_LETTERS = dict(zip(PIECE_KINDS, " PNBRQK", strict=True))
PIECE_VALUES = (0, 100, 300, 320, 500, 900, 0)
_FLIP_MASK = 56  # XOR with this mask flips the row, because python-chess numbers squares from the bottom row.
_PROMOTION_OFFSET = 64  # For a promotion, move[2] is this offset plus the promoted piece type.

# These masks use python-chess square order; pairs are (Black, White).
_RANK_MASKS = [0xFF << 8 * rank for rank in range(8)]
_CENTRE_MASK, _EXTENDED_CENTRE_MASK = 0x1818 << 24, 0x3C3C3C3C << 16
_HOME_RANKS = _RANK_MASKS[7], _RANK_MASKS[0]
_SAFE_KING_SQUARES = 0xC6 << 56, 0xC6
_PAWN_RANK_BONUSES = [[(_RANK_MASKS[rank], worth) for rank, worth in each] for each in (
    ((3, 5), (2, 25), (1, 60)),
    ((4, 5), (5, 25), (6, 60)),
)]  # fmt: skip
_CENTRE_DISTANCE = [(abs(2 * (n % 8) - 7) + abs(2 * (n // 8) - 7)) // 2 - 1 for n in range(64)]
_MAX_ENDGAME_PIECES = 3  # Excludes the king and pawns. With so few pieces, an attack on the king is not a threat.


def import_chess(module: str = "chess") -> Any:
    """Import the python-chess `module`. Raises SetupError if it is not installed."""
    try:
        return import_module(module)
    except ImportError:
        raise SetupError(f"Chess needs python-chess for its rules. {INSTALL_HINT}") from None


@dataclass(unsafe_hash=True)
class Position:
    """An immutable position, with its history since the last capture or pawn move."""

    rules: chess.Board = field(compare=False)
    key: Hashable  # equal for positions that count as a repetition
    previous_keys: tuple[Hashable, ...]
    halfmove_clock: int
    first: chess.Board = field(compare=False)  # the position at which the history starts
    since: tuple[chess.Move, ...] = field(compare=False)

    def __reduce__(self) -> tuple[object, ...]:
        """Pickle without the cached properties, which would make a long game slow to transfer."""
        return Position, (self.rules, self.key, self.previous_keys, self.halfmove_clock, self.first, self.since)

    @cached_property
    def moves(self) -> dict[Move, chess.Move]:
        return {from_library_move(move): move for move in self.rules.generate_legal_moves()}

    @cached_property
    def captures(self) -> dict[Move, chess.Move]:
        return {from_library_move(move): move for move in self.rules.generate_legal_captures()}

    def to_library_move(self, move: Move) -> chess.Move:
        return (vars(self).get("captures") or {}).get(move) or self.moves[move]

    @cached_property
    def ending(self) -> str:
        chess_board = self.rules
        if not any(chess_board.generate_legal_moves()):
            return "checkmate" if chess_board.is_check() else "stalemate"
        if (
            not (chess_board.pawns or chess_board.rooks or chess_board.queens)
            and chess_board.is_insufficient_material()
        ):
            return "too few pieces"
        if self.halfmove_clock >= 100:
            return "fifty moves"
        return "repetition" if self.previous_keys.count(self.key) >= 2 else ""


def from_library_move(move: chess.Move) -> Move:
    squares = move.from_square ^ _FLIP_MASK, move.to_square ^ _FLIP_MASK
    return (*squares, _PROMOTION_OFFSET + move.promotion) if move.promotion else squares


def _make_board(chess_board: chess.Board, plies: int, previous_position: Position | None, move: Any = None) -> Board:
    own_mask, opponent_mask = chess_board.occupied_co[chess_board.turn], chess_board.occupied_co[not chess_board.turn]
    en_passant = chess_board.has_legal_en_passant() and chess_board.ep_square
    piece_masks = chess_board.pawns, chess_board.knights, chess_board.bishops, chess_board.rooks, chess_board.queens
    key, halfmove_clock = (
        (own_mask, opponent_mask, piece_masks, chess_board.castling_rights, en_passant),
        chess_board.halfmove_clock,
    )
    if previous_position and halfmove_clock:
        previous_keys, history_moves = (
            (*previous_position.previous_keys, previous_position.key),
            (*previous_position.since, move),
        )
        return Board(
            own_mask,
            opponent_mask,
            plies,
            Position(chess_board, key, previous_keys, halfmove_clock, previous_position.first, history_moves),
        )
    return Board(own_mask, opponent_mask, plies, Position(chess_board, key, (), halfmove_clock, chess_board, ()))


@dataclass(frozen=True)
class Chess(PieceGame):
    """Chess in which threefold repetition and the fifty-move rule draw automatically."""

    fen: str = STARTING_FEN
    name = "chess"
    colours = "white", "black"
    side_names = "White", "Black"
    even_margin = 50
    nodes_per_second = 10_000
    forced_win_plies = 3  # Three plies are enough to find a mate in two.

    @property
    def initial_board(self) -> Board:
        """The board for `fen`. Raises SetupError if `fen` is invalid."""
        try:
            chess_board = import_chess().Board(self.fen)
        except SetupError:
            raise
        except ValueError:
            raise SetupError("That is not a position in FEN.") from None
        chess_board.castling_rights = chess_board.clean_castling_rights()
        if not chess_board.is_valid():
            raise SetupError("That position could not come about in a game of chess.")
        # Ignore an implausibly large move number, so that it cannot trigger `max_plies`.
        plies = chess_board.ply() if chess_board.ply() < self.max_plies // 2 else int(not chess_board.turn)
        return _make_board(chess_board, plies, None)

    def check_playable(self) -> None:
        _ = self.initial_board

    def get_bit(self, square: int) -> int:
        return 1 << (square ^ _FLIP_MASK)

    def get_moves(self, board: Board) -> list[Move]:
        return sorted(board.extra.moves)

    def apply_move(self, board: Board, move: Move) -> Board:
        position: Position = board.extra
        chess_board = position.rules.copy(stack=False)
        chess_board.push(library_move := position.to_library_move(move))
        return _make_board(chess_board, board.plies + 1, position, library_move)

    def get_end_reason(self, board: Board) -> str:
        return str(board.extra.ending)

    def get_key(self, board: Board) -> Hashable:
        return board.extra.key, board.plies

    def get_ordered_moves(self, board: Board) -> list[Move]:
        """Return all moves: captures by MVV-LVA first, then moves toward the centre."""
        get_piece_type = board.extra.rules.piece_type_at

        def score_move(move: Move) -> int:
            if board.theirs >> (move[1] ^ _FLIP_MASK) & 1:
                return int(PIECE_VALUES[get_piece_type(move[1] ^ _FLIP_MASK)] - get_piece_type(move[0] ^ _FLIP_MASK))
            promotion = PIECE_VALUES[move[2] - _PROMOTION_OFFSET] if move[2:] else 0
            return promotion + _CENTRE_DISTANCE[move[0]] - _CENTRE_DISTANCE[move[1]]

        return sorted(board.extra.moves, key=score_move, reverse=True)

    def get_captures(self, board: Board) -> list[Move]:
        """Return captures, most valuable victim first, omitting those that lose material."""
        chess_board, priorities = board.extra.rules, {}
        for move, capture in board.extra.captures.items():
            victim_value = PIECE_VALUES[chess_board.piece_type_at(capture.to_square) or 1]
            attacker_value = PIECE_VALUES[chess_board.piece_type_at(capture.from_square)]
            if attacker_value <= victim_value + 50 or not chess_board.is_attacked_by(
                not chess_board.turn, capture.to_square
            ):
                priorities[move] = 10 * victim_value - attacker_value
        return sorted(priorities, key=priorities.__getitem__, reverse=True)

    def evaluate_terms(self, board: Board) -> dict[str, int]:
        chess_board: chess.Board = board.extra.rules
        own_mask, opponent_mask, own_colour, other_colour = (
            board.mine,
            board.theirs,
            chess_board.turn,
            not chess_board.turn,
        )
        pawns, minor_pieces, kings = chess_board.pawns, chess_board.knights | chess_board.bishops, chess_board.kings

        def count_difference(pieces: int) -> int:
            return (pieces & own_mask).bit_count() - (pieces & opponent_mask).bit_count()

        material = PIECE_VALUES[1] * count_difference(pawns) + PIECE_VALUES[2] * count_difference(chess_board.knights)
        material += PIECE_VALUES[3] * count_difference(chess_board.bishops) + PIECE_VALUES[4] * count_difference(
            chess_board.rooks
        )
        material += PIECE_VALUES[5] * count_difference(chess_board.queens)
        advance_score = 0
        for (own_rank, bonus), (opponent_rank, _) in zip(
            _PAWN_RANK_BONUSES[own_colour], _PAWN_RANK_BONUSES[other_colour], strict=True
        ):
            advance_score += bonus * count_difference(pawns & (own_mask & own_rank | opponent_mask & opponent_rank))
        pawns_and_minors = pawns | minor_pieces
        terms = {
            "material": material,
            "the centre": 15 * count_difference(pawns & _CENTRE_MASK)
            + 8 * count_difference(pawns_and_minors & _EXTENDED_CENTRE_MASK),
            "development": -15
            * count_difference(
                minor_pieces & (own_mask & _HOME_RANKS[own_colour] | opponent_mask & _HOME_RANKS[other_colour])
            ),
            "advanced pawns": advance_score,
        }
        piece_mask = ~(pawns | kings)
        if min((own_mask & piece_mask).bit_count(), (opponent_mask & piece_mask).bit_count()) > _MAX_ENDGAME_PIECES:
            safe_squares = own_mask & _SAFE_KING_SQUARES[own_colour] | opponent_mask & _SAFE_KING_SQUARES[other_colour]
            terms["king safety"] = 35 * count_difference(kings & safe_squares)
            return terms
        own_king, other_king = (kings & own_mask).bit_length() - 1, (kings & opponent_mask).bit_length() - 1
        terms["an active king"] = 6 * (_CENTRE_DISTANCE[other_king] - _CENTRE_DISTANCE[own_king])
        if abs(material) >= PIECE_VALUES[2]:
            # Reward driving the losing king to the edge and approaching it, to force mate.
            king_distance = abs(own_king % 8 - other_king % 8) + abs(own_king // 8 - other_king // 8)
            mop_up_score = 10 * _CENTRE_DISTANCE[other_king if material > 0 else own_king] + 8 * (14 - king_distance)
            terms["cornering the king"] = mop_up_score if material > 0 else -mop_up_score
        return terms

    def get_pieces(self, board: Board) -> dict[int, Piece]:
        return {
            square ^ _FLIP_MASK: Piece(int(not piece.color), PIECE_KINDS[piece.piece_type])
            for square, piece in board.extra.rules.piece_map().items()
        }

    def get_letters(self, board: Board) -> str:
        """Return the FEN letter of each square, or "." if it is empty."""
        return "".join(str(board.extra.rules).split())

    def get_path(self, move: Move) -> tuple[int, ...]:
        return move[:2]

    def find_checked_king(self, board: Board) -> int | None:
        chess_board = board.extra.rules
        return chess_board.king(chess_board.turn) ^ _FLIP_MASK if chess_board.is_check() else None

    def get_move_info(self, board: Board, move: Move) -> MoveInfo:
        chess_board: chess.Board = board.extra.rules
        start, end = move[:2]
        piece_type = PIECE_KINDS[chess_board.piece_type_at(start ^ _FLIP_MASK) or 0]
        library_move = board.extra.moves.get(move)
        captured_squares = (end,) if board.theirs & self.get_bit(end) else ()
        if piece_type == "pawn" and not captured_squares and start % 8 != end % 8:
            captured_squares = (
                start // 8 * 8 + end % 8,
            )  # An en passant capture removes the pawn beside the origin square.
        rook_square = {2: start + 3, -2: start - 4}.get(end - start) if piece_type == "king" else None
        promotion = PIECE_KINDS[move[2] - _PROMOTION_OFFSET] if move[2:] else ""
        return MoveInfo(
            piece_type,
            move[:2],
            captured_squares,
            promotion,
            rook_square,
            bool(library_move and _gives_check(chess_board, library_move)),
        )

    def format_notation(self, board: Board, move: Move) -> str:
        # Copy the board: `san` mutates it temporarily, and other threads may be reading it.
        return str(board.extra.rules.copy(stack=False).san(board.extra.moves[move]))

    def format_coordinates(self, move: Move) -> str:
        promotion = PIECE_LETTERS[PIECE_KINDS[move[2] - _PROMOTION_OFFSET]].lower() if move[2:] else ""
        return get_square_name(move[0]) + get_square_name(move[1]) + promotion

    def get_illegal_moves(self, board: Board) -> dict[Move, str]:
        chess_board: chess.Board = board.extra.rules
        check_reason = "still in check" if chess_board.is_check() else "into check"
        reasons = dict.fromkeys(map(from_library_move, chess_board.generate_pseudo_legal_moves()), check_reason)
        if (king_square := chess_board.king(chess_board.turn)) == (4 if chess_board.turn else 60):
            for rook_square, direction in (king_square + 3, 1), (king_square - 4, -1):
                reasons[king_square ^ _FLIP_MASK, king_square + 2 * direction ^ _FLIP_MASK] = _get_castling_violation(
                    chess_board, king_square, rook_square, direction
                )
        return {move: rule for move, rule in reasons.items() if move not in board.extra.moves}


def _gives_check(chess_board: chess.Board, move: chess.Move) -> bool:
    return chess_board.copy(stack=False).gives_check(move)


def _get_castling_violation(chess_board: chess.Board, king_square: int, rook_square: int, direction: int) -> str:
    if not chess_board.castling_rights >> rook_square & 1:
        return "castling after moving"
    if any(map(chess_board.piece_type_at, range(king_square + direction, rook_square, direction))):
        return "castling blocked"
    if chess_board.is_check():
        return "castling out of check"
    crosses_check = chess_board.is_attacked_by(not chess_board.turn, king_square + direction)
    return "castling through check" if crosses_check else "into check"
