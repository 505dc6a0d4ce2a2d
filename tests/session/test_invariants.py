"""Session invariants under seeded random input: atomic lines, round trips and stops."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

import pytest
from support.fault_injection import block_parsing

COMMANDS = [
    "go forward 20 cm", "forward", "back up 5 cm slowly", "turn left", "keep turning right",
    "beep", "lights on", "lights off", "pen down", 'say "hi"', "keep beeping", "face east",
    "go home", "hop", "wait 1 second", "go until you see a wall", "stop for 1 second", "wander",
    "again", "faster", "slow down", "carry on", "keep going", "don't beep", "stop turning",
    "a bit more", "stop",
]  # fmt: skip
RULEBOOK_EDITS = [
    "to hop, beep", "to hop, turn right", "to hop, go forward 5 cm", "to skip, hop twice",
    "to hop, play a long C", "to wander, beep", '"long" means "30 cm"', "to skip, wander",
    "you are happy when you win", "you are happy when it is dark",
    "you are happy when it is not dark",
    "trapped means a wall on your left and a wall on your right", "trapped means you are happy",
    "trapped means you see a line for 2 seconds", '"draw" means "left"', '"port" means "right"',
    "call this place the garage", "forget hop", "forget happy", "forget long",
    "forget all my words", "whenever you are happy, spin", "hop when it is dark",
    "turn left when it is dark", "beep when you are happy and it is dark",
    "skip while you are trapped", "blink when we tie", "flash your lights when you see a line",
    "go to the garage the next time you are stuck", "chirp every 2 seconds",
    "turn left when you see a light in front of you", "stop at lines",
    "wander when you don't see a wall", "pause rule 1", "resume rule 1", "forget rule 2", "undo",
    "rule 1 is more important than rule 2", "change rule 1 to hop", "restore my rules",
]  # fmt: skip
OTHER_LINES = [
    "make it dark", "make it light", "put a wall in front of you", "put a wall 50 m ahead",
    "put a box at x 40 y 40", "take away the walls", "reset the world", "switch to the maze",
    "rub out the ink", "do you see a wall?", "why did you stop?", "why didn't rule 3 fire?",
    "list the rules", "play tic tac toe", "top left", "top", "centre", "hint", "take back my move",
    "I resign", "play rock paper scissors", "rock", "train against random for 5 games",
    "go forward 3", "feet", "yes", "no", "save my rules to mine.txt", "save to nowhere/mine.txt",
    "load good.txt", "load bad.txt", "load missing.txt", "calibrate", "fly to the moon",
]  # fmt: skip
STOPS = [
    "stop", "Stop!", "halt", "stpo", "don't move", "wait", "please stop right now, thank you",
    "um, could you please just stop, stop, stop right there for me now, thank you very much",
]  # fmt: skip


def make_random_line(random, sentences):
    first_sentence, *remaining_sentences = random.choices(sentences, k=random.choice([1, 1, 2, 3]))
    return first_sentence + "".join(
        random.choice([". ", ". ", ". Then "]) + sentence for sentence in remaining_sentences
    )


@pytest.fixture(autouse=True)
def script_files():
    Path("good.txt").write_text("go forward 10 cm\nturn left\n[1 s] back up 5 cm\n")
    Path("bad.txt").write_text("lights on\nforget rule 99\n")


def take_snapshot(robot):
    files = {path: path.read_bytes() for path in Path().iterdir() if path.is_file()}
    planning_state = robot._state.get_planning_state()
    match = planning_state.games.match
    return robot.state(), planning_state._replace(games=match and match.to_snapshot()), files


@pytest.mark.parametrize("seed", range(12))
def test_unaccepted_line_changes_nothing(make_robot, seed):
    random, robot, unaccepted_count = Random(seed), make_robot("room"), 0
    for _ in range(40):
        line = make_random_line(random, COMMANDS + RULEBOOK_EDITS + OTHER_LINES)
        robot.wait(0)  # Apply the robot's pending game move, if any, before taking the snapshot.
        initial_snapshot, event_count = take_snapshot(robot), len(robot.events)
        if robot.tell(line).status in ("refused", "question"):
            unaccepted_count += 1
            assert take_snapshot(robot) == initial_snapshot, line
            assert [event["event"] for event in robot.events[event_count:]] == ["reply"], line
        robot.wait(random.choice([0, 0.3, 2]))
    assert 0 < unaccepted_count < 40


@pytest.mark.parametrize(
    "line",
    [
        "lights on, then faster",
        "beep when you see a wall. slow down",
        "go forward 10 cm, then faster",
        "lights on. put a wall 50 m ahead",
        "forward. put a wall 50 m ahead",
        "go forward 10 cm, then put a box at x 40 y 40",
        "beep when it is dark. save my rules to nowhere/mine.txt",
        "go forward 10 cm, then save my rules to mine.txt",
        "lights on. top left",
        "beep. then I resign",
        "to hop, beep. forget hop. hop when it is dark",
        "beep when it is dark. save my rules to good.txt. load good.txt",
    ],
)
def test_invalid_last_statement_rejects_entire_line(make_robot, line):
    robot = make_robot("room")
    initial_snapshot = take_snapshot(robot)
    assert robot.tell(line).status == "refused"
    assert take_snapshot(robot) == initial_snapshot


@pytest.mark.parametrize("patch_target", ["os.fsync", "pathlib.Path.replace"])
def test_write_failure_rejects_entire_line(robot, monkeypatch, patch_target):
    def raise_disk_full(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(patch_target, raise_disk_full)
    initial_snapshot = take_snapshot(robot)
    assert "no space" in robot.tell("beep when it is dark. save to mine.txt").text
    assert take_snapshot(robot) == initial_snapshot


@pytest.mark.parametrize("seed", range(20))
def test_rulebook_round_trips_through_file_and_database(make_robot, seed):
    random, robot, file_robot, next_chat = Random(seed), make_robot(), make_robot(), make_robot()
    robot.storage.load_saved_rulebook()
    for _ in range(20):
        robot.tell(make_random_line(random, RULEBOOK_EDITS))
    robot.do("stop", "say hello when your battery is low", "save my rules to mine.txt")
    robot.close()
    file_robot.do("load mine.txt", None)
    next_chat.storage.load_saved_rulebook()
    next_chat.do("yes", None)
    assert file_robot.rulebook_state == next_chat.rulebook_state == robot.rulebook_state


@pytest.mark.parametrize("seed", range(12))
def test_no_motion_after_stop_until_commanded(make_robot, seed):
    random, robot = Random(seed), make_robot("room")
    for _ in range(4):
        for _ in range(10):
            robot.tell(make_random_line(random, COMMANDS + RULEBOOK_EDITS + OTHER_LINES))
            robot.wait(random.choice([0, 0.3]))
        robot.do(stop_line := random.choice(STOPS))
        odometry_at_stop = robot["travelled"], robot["turned"]
        for line in "feet", "yes", "make it dark", "put a wall in front of you", "make it light":
            robot.tell(line)
            robot.wait(0.6)
        assert (robot["travelled"], robot["turned"]) == odometry_at_stop, stop_line


@pytest.mark.parametrize("stop_line", [*STOPS, "whoopsie", "stop and beep"])
@pytest.mark.parametrize("blocked_line", ["back up", "load good.txt"])
def test_stop_preempts_and_cancels_in_flight_lines(robot, stop_line, blocked_line):
    robot.do('"whoopsie" means "stop"', "forward")
    with ThreadPoolExecutor(2) as pool, block_parsing("back up", "turn left") as parsing_started:
        futures = [pool.submit(robot.tell, blocked_line)]
        assert parsing_started.wait(15)
        futures.append(
            pool.submit(robot.input.submit_line, "turn right", sequence_number=robot.stops.next_sequence_number())
        )
        robot.do(stop_line)
        assert not robot["moving"]
    assert [future.result().status for future in futures] == ["refused"] * 2
    robot.wait(2)
    assert robot["travelled"] == robot["turned"] == 0


@pytest.mark.parametrize("remainder", ["faster", "load missing.txt", "save my rules to good.txt"])
def test_leading_stop_applies_when_remainder_is_rejected(robot, remainder):
    reply = robot.do("beep when it is dark", "forward", f"stop, then {remainder}")
    assert (reply.text.startswith("Stopped, but"), robot["moving"]) == (True, False)


def test_leading_stop_applies_before_remainder_is_parsed(robot):
    robot.do("forward")
    with ThreadPoolExecutor(1) as pool, block_parsing("turn left") as parsing_started:
        pool.submit(robot.tell, "stop. load good.txt")
        assert parsing_started.wait(15)
        assert not robot["moving"]


def test_script_save_runs_after_stop_and_resume(robot):
    Path("saving.txt").write_text("beep when it is dark\nsave to mine.txt\nturn left\n")
    robot.do("load saving.txt", "stop", 1)
    assert robot["turned"] == 0
    robot.do("carry on", None)
    assert (robot["turned"], "dark" in Path("mine.txt").read_text()) == (90, True)


def test_timestamped_lines_interleave_across_scripts(robot):
    Path("late.txt").write_text("[20 s] beep")
    robot.do("load late.txt", "load good.txt", 2)
    assert robot["travelled"] == pytest.approx(0.15)
