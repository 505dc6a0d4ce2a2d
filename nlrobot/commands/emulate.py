"""`nlrobot emulate`: emulate the specified robot hardware on a pseudo-terminal."""

import argparse
import os
import sys
import time
from random import Random

from nlrobot.commands.common.exit_codes import EXIT_OK, EXIT_USAGE
from nlrobot.commands.common.options import add_simulator_options, make_int_parser
from nlrobot.robots.registry import emulate_scribbler


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_simulator_options(parser)
    add_argument = parser.add_argument
    add_argument("--model", type=int, choices=(1, 2), default=2, help="the robot's model (default 2)")
    add_argument("--fluke", type=int, choices=(0, 1, 2), default=2, help="0 is a cable (default 2)")
    add_argument("--stored", choices=("nose", "fluke"), default="fluke", help="the Fluke's forwardness")
    add_argument("--delay", type=make_int_parser(0, 2000), default=20, metavar="MS", help="round trip (default 20)")


def run(options: argparse.Namespace) -> int:
    if os.name != "posix":
        print("nlrobot emulate needs a pseudo-terminal, which Windows lacks.", file=sys.stderr)
        return EXIT_USAGE
    noise_rng = Random(options.seed or 0) if options.noise else None
    hardware = options.model, options.fluke, options.stored == "fluke"
    with emulate_scribbler(options.world or "room", noise_rng, hardware, options.delay / 1000) as (port, robot):
        print(port, flush=True)
        hint = f"In another terminal: nlrobot --robot {port}\nCtrl-C ends this one."
        print(hint, file=sys.stderr)
        try:
            while True:
                time.sleep(60)
        except KeyboardInterrupt:
            odometry = robot.get_odometry()
            text = f"The robot drove {odometry.travelled:.2f} m, with {odometry.collisions} collisions."
            print(text, file=sys.stderr)
    return EXIT_OK
