"""Prompts the user for a robot's calibration measurements and saves the result."""

from nlrobot.files import FileError
from nlrobot.ir.actions import Drive, Side, Turn
from nlrobot.ir.quantities import Dimension, Quantity, make_seconds
from nlrobot.robots.protocol import CalibrationPrompt, CalibrationValues, Calibrator, Measurement, Robot
from nlrobot.session.persistence.database import Database
from nlrobot.session.planning.requests import CalibrationMove
from nlrobot.session.replies import Reply


def load_saved_calibration(robot: Robot, store: Database) -> list[str]:
    """Apply the calibration saved in `store` to `robot`, and return any warnings."""
    if not (calibrator := robot.calibrator):
        return []
    try:
        if calibration := store.load_calibration(calibrator.robot_name, calibrator.port):
            calibrator.apply_calibration(calibration)
            return []
        message = store.import_errors.get("robots.json")
    except FileError as error:
        message = str(error)
    except ValueError as error:
        message = f"My saved calibration can't be right: {error}."
    return [f"{message} I am using the usual figures."] if message else []


class CalibrationDialogue:
    def __init__(self, robot: Robot, calibrator: Calibrator, store: Database) -> None:
        self._robot, self._calibrator, self._database = robot, calibrator, store
        self._prompts = calibrator.run_calibration()

    def start(self) -> Reply:
        introduction = 'Let\'s measure me. Say "stop" to give up at any time.'
        return Reply("question", f"{introduction} {next(self._prompts).question}")

    def submit_answer(self, answer: object) -> CalibrationMove | Reply:
        """Return the prompt that follows `answer`, or an "ok" reply after the last one."""
        try:
            prompt: CalibrationPrompt = self._prompts.send(_to_measurement(answer))
        except StopIteration as result:
            return Reply("ok", self._finish(result.value))
        if prompt.drive_s:
            return CalibrationMove(Drive(quantity=make_seconds(prompt.drive_s)), prompt.question)
        if prompt.spin_s:
            return CalibrationMove(Turn(Side.LEFT, make_seconds(prompt.spin_s)), prompt.question)
        return Reply("question", prompt.question)

    def _finish(self, calibration: CalibrationValues) -> str:
        if not calibration:
            return "You skipped every step, so nothing has changed."
        self._calibrator.apply_calibration(calibration)
        capabilities = self._robot.capabilities
        text = (
            f"I drive {100 * capabilities.full_speed_m_s:.1f} cm and turn "
            f"{capabilities.full_spin_deg_s:.0f} degrees a second."
        )
        try:
            self._database.save_calibration(self._calibrator.robot_name, self._calibrator.port, calibration)
        except FileError as error:
            return f"{text} That holds only for this run, because I couldn't save it: {error}"
        return f"{text} I've saved that in {self._database.path}."


def _to_measurement(answer: object) -> Measurement:
    match answer:
        case bool():
            return Measurement("yes" if answer else "no")
        case str():
            return Measurement(str(answer))
        case float():
            return Measurement(degrees=answer)
        case Quantity(dimension=Dimension.ANGLE):
            return Measurement(degrees=answer.base_value)
        case Quantity(dimension=Dimension.LENGTH):
            return Measurement(metres=answer.base_value)
        case (Quantity(dimension=Dimension.LENGTH) as lateral_offset, Side() as side):
            return Measurement(str(side), metres=lateral_offset.base_value)
    return Measurement()
