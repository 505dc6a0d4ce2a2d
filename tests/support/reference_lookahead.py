"""A list-based reference implementation of Connect Four's four-score lookahead, for tests and benchmarks."""


def has_four(columns, rows, piece):
    grid = [column + [None] * (rows - len(column)) for column in columns]
    for dx, dy in (1, 0), (0, 1), (1, 1), (1, -1):
        for column in range(len(grid) - 3 * dx):
            for row in range(3 * (dy < 0), rows - 3 * (dy > 0)):
                if grid[column][row] == piece and all(grid[column + n * dx][row + n * dy] == piece for n in (1, 2, 3)):
                    return True
    return False


def compute_reference_scores(columns, rows, piece, lookahead):
    """Return each column's score for `piece` at depth `lookahead`. `columns` lists pieces from the bottom up."""
    opponent, scores = "XO"[piece == "X"], []
    for column in columns:
        if len(column) == rows:
            scores.append(-1)
        elif has_four(columns, rows, piece):
            scores.append(100)
        elif has_four(columns, rows, opponent):
            scores.append(0)
        elif lookahead == 0:
            scores.append(50)
        else:
            column.append(piece)
            best_reply = max(compute_reference_scores(columns, rows, opponent, lookahead - 1))
            if best_reply == -1:  # A best score of -1 means that the board is full.
                best_reply = 0 if has_four(columns, rows, piece) else 50
            scores.append(100 - best_reply)
            column.pop()
    return scores
