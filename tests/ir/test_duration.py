"""Duration estimates for actions."""

from types import SimpleNamespace

import pytest

from nlrobot.ir import actions as a
from nlrobot.ir.conditions import Fact, FactTest
from nlrobot.ir.duration import estimate_duration
from nlrobot.ir.expressions import Parameter, VariableRef
from nlrobot.ir.quantities import Quantity, make_centimetres, make_degrees, make_seconds

SPEEDS = SimpleNamespace(full_speed_m_s=0.2, full_spin_deg_s=90)
DRIVE = a.Drive(quantity=make_centimetres(40))
DELAY = Parameter("delay")


@pytest.mark.parametrize(
    ("action", "expected_s", "is_exact"),
    [
        (DRIVE, 2, True),
        (a.Turn(a.Side.LEFT, make_degrees(90), speed=0.5), 2, True),
        (a.Repeat(a.StepSequence((a.Beep(0.4), a.Blink(a.LEDS), a.Say("hello"))), 3), 3, True),
        (a.Call("hop", DRIVE), 2, True),
        (a.Call("rest", a.Wait(DELAY), (make_seconds(5),), parameters=(DELAY,)), 5, False),
        (a.StepSequence((DRIVE, a.Wait(VariableRef("delay")))), 2, False),
        (a.Until(DRIVE, FactTest(Fact.WALL)), 2, False),
        (a.RoundTrip(DRIVE), 4, False),
        (a.CountAloud(Quantity(1), Quantity(4)), 2, False),
        (a.Face(90), 0, False),
    ],
)
def test_estimate_duration(action, expected_s, is_exact):
    assert estimate_duration(action, SPEEDS) == (pytest.approx(expected_s), is_exact)
