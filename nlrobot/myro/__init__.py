"""myro's API for nlrobot's simulator or a real robot: `from nlrobot.myro import *`.

The names, arguments and scales are myro's. `docs/python.md` lists them.
"""

import os
import random
import sys
import time
from collections.abc import Callable
from typing import Any, NoReturn

from nlrobot.myro import connection, motion, pictures, sensors, sounds, timing

# Unsupported myro and Calico names, exported as stubs that raise NotImplementedError.
_UNSUPPORTED_NAMES = """
    arcBy arcTo autoCamera beginPath calibrate configureBlob darkenCamera doTogether endPath gamepad
    getAngle getBlob getDistance getEncoders getGamepad getGamepadNow getIRMessage getMicEnvelope
    getMotorStats getPassword getPosition getStartSong getVersion getVoice getVoices getVolume
    getWindow hereIs joyStick makeArray makeDarker makeLighter makeRobot manualCamera moveBy moveTo
    pickAColor pickAFile register repaint senses sendIRMessage sendPicture setAngle setIRPower
    setPassword setPicSize setS2Volume setStartSong setVoice setVolume setWhiteBalance simulator
    turnBy turnTo upgrade wall Circle GraphWin Line Point Rectangle Simulation Text
    beepScale getAlpha getData getRGBA setAlpha setData setEchoMode setRGBA
"""


def _make_stub(name: str) -> Callable[..., NoReturn]:
    def raise_unsupported(*_: object, **__: object) -> NoReturn:
        raise NotImplementedError(f"nlrobot's myro has no {name}.")

    return raise_unsupported


_EXPORTS: dict[str, Any] = {
    name: value
    for module in (motion, pictures, sensors, sounds, timing)
    for name, value in vars(module).items()
    if getattr(value, "__module__", "") == module.__name__ and not name.startswith("_")
}
_EXPORTS |= {name: _make_stub(name) for name in _UNSUPPORTED_NAMES.split()}
# myro's star import also exports these modules, so programs use them without importing.
_EXPORTS |= {module.__name__: module for module in (os, random, sys, time)}
_EXPORTS |= dict.fromkeys(("init", "initialize"), connection.initialize)


class _StubSerialPort:
    """A stub serial port that accepts only the raw forwardness message.

    Programs send that message because upstream myro's `setForwardness` fails on Python 3.
    """

    def write(self, data: bytes) -> None:
        if data not in (b"\x80\x00", b"\x80\x01"):
            raise NotImplementedError("nlrobot's myro has no robot.ser, except to set forwardness.")
        motion.setForwardness(data[1])


class Scribbler:
    """The object-style API, as in `robot.forward(1)`."""

    ser = _StubSerialPort()

    def __init__(self, serialport: str | None = None, baudrate: int = 0) -> None:
        connection.initialize(serialport)

    def __getattr__(self, name: str) -> Any:
        if name not in _EXPORTS:
            raise AttributeError(f"nlrobot's myro has no {name}.")
        return _EXPORTS[name]


_EXPORTS |= {"Scribbler": Scribbler, "robot": object.__new__(Scribbler)}
globals().update(_EXPORTS)
__all__ = sorted(_EXPORTS)
