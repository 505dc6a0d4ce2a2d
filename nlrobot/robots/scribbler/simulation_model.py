"""The simulator's Scribbler model. Raw readings use the hardware's polarities and scales."""

from functools import lru_cache, partial

from nlrobot.robots.protocol import Sample
from nlrobot.robots.scribbler.emulator import colour_vision, sensor_models
from nlrobot.robots.scribbler.sensors import (
    BATTERY_STEPS_PER_VOLT,
    COLOURS,
    ScribblerCalibration,
    ScribblerSensor,
    make_capabilities,
    make_samples,
)
from nlrobot.robots.simulator.model import RobotModel, SensorEnvironment

_DEFAULT_CALIBRATION = ScribblerCalibration()
_EMPTY_VOLTS, _FULL_VOLTS = 6.0, 8.0


def _read_battery(environment: SensorEnvironment) -> tuple[int, ...]:
    volts = _EMPTY_VOLTS + environment.charge * (_FULL_VOLTS - _EMPTY_VOLTS)
    return (round(volts * BATTERY_STEPS_PER_VOLT),)


def _detect_colour(colour: str, environment: SensorEnvironment) -> tuple[int, ...]:
    return colour_vision.compute_blob(environment.pose, environment.world, colour)


@lru_cache(maxsize=256)  # most sensors have few distinct raw values
def _make_sample(sensor: str, raw: tuple[int, ...]) -> Sample:
    return make_samples({ScribblerSensor(sensor): raw}, _DEFAULT_CALIBRATION)[0]


MODEL = RobotModel(
    make_capabilities(_DEFAULT_CALIBRATION, list(ScribblerSensor), "a simulated robot", simulated=True),
    readers={
        ScribblerSensor.IR: lambda environment: sensor_models.read_ir(
            environment.pose, environment.solids, environment.sample_range_error_m()
        ),
        ScribblerSensor.OBSTACLE: lambda environment: sensor_models.read_obstacle(
            environment.pose, environment.world.solids
        ),
        ScribblerSensor.LIGHT: lambda environment: sensor_models.read_light(
            environment.pose, environment.world, environment.shadows
        ),
        ScribblerSensor.LINE: lambda environment: sensor_models.read_line(environment.pose, environment.tape),
        ScribblerSensor.STALL: lambda environment: (int(environment.is_stalled),),
        ScribblerSensor.BATTERY: _read_battery,
        **{colour: partial(_detect_colour, colour) for colour in COLOURS},
    },
    make_sample=_make_sample,
    wall_range_m=sensor_models.IR_REACH_M,
    tape_range_m=sensor_models.LINE_REACH_M,
    flip_probabilities={ScribblerSensor.IR: 0.01, ScribblerSensor.LINE: 0.01},
    relative_stddevs={ScribblerSensor.OBSTACLE: 0.05, ScribblerSensor.LIGHT: 0.005, ScribblerSensor.BATTERY: 0.003},
)
