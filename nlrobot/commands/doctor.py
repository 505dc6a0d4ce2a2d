"""`nlrobot doctor`: list serial ports, or run diagnostics on a physical robot."""

import argparse
from contextlib import closing

from nlrobot.commands.common.exit_codes import EXIT_OK
from nlrobot.commands.common.options import add_hardware_options
from nlrobot.files import sanitize_text
from nlrobot.robots.protocol import Sample
from nlrobot.robots.registry import format_ports, open_robot, run_diagnostics
from nlrobot.runtime.perception import derive_facts
from nlrobot.session.input.calibration_dialogue import load_saved_calibration
from nlrobot.session.persistence.database import Database


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_hardware_options(parser)


def run(options: argparse.Namespace) -> int:
    if options.robot is None:
        print(sanitize_text(format_ports()))
        print('To check a robot: nlrobot doctor --robot PORT. With none, try "nlrobot emulate".')
        return EXIT_OK
    with closing(open_robot(port=options.robot, forward=options.forward, reconnect=False)) as robot:
        for warning in load_saved_calibration(robot, Database.from_home_directory()):
            print(sanitize_text(warning))
        for line in run_diagnostics(options.robot, robot, _get_true_facts):
            print(sanitize_text(line), flush=True)
    return EXIT_OK


def _get_true_facts(sample: Sample) -> list[str]:
    return [fact for fact, is_true in derive_facts(sample.readings).items() if is_true]
