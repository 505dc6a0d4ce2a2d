"""Pen actions that draw a 3 by 3 board."""

from nlrobot.ir.actions import Action, Call, Curve, Drive, Face, SetPen, Side, StepSequence
from nlrobot.ir.drawing.turtle import Turtle
from nlrobot.ir.quantities import make_centimetres, make_degrees
from nlrobot.language.errors import RejectionError
from nlrobot.session.games.matches import GameSnapshot

_CELL_M, _MARK_RADIUS_M = 0.2, 0.06  # the radius is measured from the cell's centre
_END_POSITION = 0.42, 0


def plan_board_drawing(snapshot: GameSnapshot) -> Call:
    """Return a call that draws `snapshot` north-up, centred on the robot's position."""
    if [len(row) for row in snapshot["board"]] != [3, 3, 3]:
        raise RejectionError("I can only draw a 3 by 3 board with my pen.", "show the board")
    turtle, half_cell_m, edge_m = Turtle(), _CELL_M / 2, 1.5 * _CELL_M
    steps: list[Action] = [SetPen(False), Face(0)]
    for sign in 1, -1:
        steps += turtle.draw_line((-sign * edge_m, sign * half_cell_m), (sign * edge_m, sign * half_cell_m))
    for sign in 1, -1:
        steps += turtle.draw_line((-sign * half_cell_m, -sign * edge_m), (-sign * half_cell_m, sign * edge_m))
    for row, marks in enumerate(snapshot["board"]):
        for column, mark in enumerate(marks):
            x, y, r = (column - 1) * _CELL_M, (1 - row) * _CELL_M, _MARK_RADIUS_M
            if mark == "X":
                steps += turtle.draw_line((x - r, y + r), (x + r, y - r))
                steps += turtle.draw_line((x + r, y + r), (x - r, y - r))
            elif mark == "O":
                circle = Drive(quantity=make_degrees(360), curve=Curve(Side.LEFT, make_centimetres(100 * r)))
                steps += [*turtle.move_to((x, y - r)), *turtle.turn_to(0), SetPen(True), circle, SetPen(False)]
    return Call("draw the board", StepSequence((*steps, *turtle.move_to(_END_POSITION))))
