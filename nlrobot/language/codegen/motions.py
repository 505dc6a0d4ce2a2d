"""Python code for motions: myro calls where possible, helpers where odometry is needed."""

import math

from nlrobot.ir.actions import Drive, Motion, Side, Turn, Wheels
from nlrobot.ir.expressions import Expression, multiply_numbers
from nlrobot.ir.quantities import Dimension, Quantity
from nlrobot.language.codegen.expressions import ExpressionEmitter, simplify_code
from nlrobot.language.codegen.runtime_support import TICK_S


class MotionEmitter:
    def __init__(self, expressions: ExpressionEmitter) -> None:
        self._expressions, self._features = expressions, expressions.features

    @property
    def stop_call(self) -> str:
        return "set_wheels(0, 0)" if "reckon" in self._features else "stop()"

    def emit_wheel_speeds(self, motion: Motion) -> str:
        """Return the left and right wheel speeds of `motion` as an argument list."""
        if isinstance(motion, Wheels):
            speeds = (multiply_numbers(motion.speed, wheel) for wheel in (motion.left, motion.right))
            return ", ".join(map(self._expressions.emit_speed, speeds))
        forward_speed = self._expressions.emit_speed(motion.speed)
        reverse_speed = simplify_code(f"-({forward_speed})")
        if isinstance(motion, Turn):
            return (
                f"{forward_speed}, {reverse_speed}"
                if motion.side is Side.RIGHT
                else f"{reverse_speed}, {forward_speed}"
            )
        speed = reverse_speed if motion.backward else forward_speed
        if motion.curve:
            radius = self._expressions.emit_length(motion.curve.radius)
            return f'*wheels_for("{motion.curve.side}", {radius}, {speed})'
        return f"{speed}, {speed}"

    def emit_start(self, motion: Motion, seconds: str = "") -> str:
        """Return the call that starts `motion`, using myro's own function where possible."""
        if "reckon" in self._features:
            return f"set_wheels({self.emit_wheel_speeds(motion)})"
        if not (function_name := _get_myro_function(motion)):
            return f"motors({self.emit_wheel_speeds(motion)})"
        return f"{function_name}({self._expressions.emit_speed(motion.speed)}{f', {seconds}' if seconds else ''})"

    def emit_blocking(self, motion: Motion, until: str = "") -> str:
        """Return a call that blocks until `motion` ends.

        A motion without a quantity ends only through `until` or an enclosing stop condition.
        """
        quantity = motion.quantity
        if until or not quantity:
            self._features |= {"watch", "exact", "until"}
        keyword_args = [f"until={until}"] if until else []
        is_timed = quantity and self._expressions.get_dimension(quantity) is Dimension.TIME
        if is_timed or isinstance(motion, Wheels) or (not quantity and not _get_myro_function(motion)):
            seconds = [self.emit_duration(quantity)] if quantity else []
            if "watch" not in self._features and _get_myro_function(motion):
                return self.emit_start(motion, *seconds)
            return f"roll({', '.join([self.emit_wheel_speeds(motion), *seconds, *keyword_args])})"
        self._features |= {"exact", "measured"}
        if motion.speed != 1:
            keyword_args.insert(0, f"speed={self._expressions.emit_speed(motion.speed)}")
        if isinstance(motion, Turn):
            function_name = "turn_right" if motion.side is Side.RIGHT else "turn_left"
            positional_args = [self._expressions.emit_quantity(quantity)] if quantity else []
        elif motion.curve and quantity:
            function_name, positional_args = "curve", self._emit_arc_arguments(motion, quantity)
        else:
            function_name = "back_up" if motion.backward else "drive"
            positional_args = [self._expressions.emit_length(quantity)] if quantity else []
        return f"{function_name}({', '.join(positional_args + keyword_args)})"

    def emit_duration(self, quantity: Expression) -> str:
        tick_count = quantity.base_value / TICK_S if isinstance(quantity, Quantity) else 0.5
        if not math.isclose(tick_count, round(tick_count)):
            self._features.add("exact")
        return self._expressions.emit_quantity(quantity)

    def _emit_arc_arguments(self, drive: Drive, quantity: Expression) -> list[str]:
        assert drive.curve
        radius_code, angle_code = (
            self._expressions.emit_length(drive.curve.radius),
            self._expressions.emit_quantity(quantity),
        )
        if self._expressions.get_dimension(quantity) is Dimension.LENGTH:
            angle_code = simplify_code(f"math.degrees(({angle_code}) / ({radius_code}))")
        angle_code = simplify_code(f"-({angle_code})") if drive.backward else angle_code
        return [f'"{drive.curve.side}"', f"radius={radius_code}", f"degrees={angle_code}"]


def _get_myro_function(motion: Motion) -> str:
    match motion:
        case Turn(side):
            return "turnRight" if side is Side.RIGHT else "turnLeft"
        case Drive(backward, curve=None):
            return "backward" if backward else "forward"
    return ""
