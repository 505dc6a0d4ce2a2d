"""The on-board program, and its compiler to Aseba bytecode.

The host never sets the motors. It grants a driving time budget, which the robot times itself, so latency cannot
lengthen a move and the wheels stop if the host disconnects.
"""

from nlrobot.robots.thymio.aseba import AsebaNodeInfo

TICK_MS = 30  # Aseba Playground's time step, so that moves are exact there
LIGHTS = {"centre": "leds.top", "left": "leds.bottom.left", "right": "leds.bottom.right"}
# Variables that are written together are adjacent.
PROGRAM_VARIABLES = (
    *(
        "left",
        "right",
        "allowed",
        "driven",
        "quiet",
    ),  # "allowed" and "driven" are times in ms; "quiet" is a tick count.
    *("hz", "sixtieths", "new_sound"),
    *(f"{light}_{part}" for light in LIGHTS for part in "rgb"),
    *("new_lights", "pace"),
)

# Postfix syntax: "name" loads, "=name" stores, "&name" pushes an address, and "name()" calls. A move's last tick is
# slowed so that the distance is exact.
_TICK_SOURCE = f"""
    allowed driven - =pace
    pace 0 < if   0 =pace   end
    pace {TICK_MS} > if   {TICK_MS} =pace   end
    driven pace + =driven
    left pace * {TICK_MS} / =motor.left.target
    right pace * {TICK_MS} / =motor.right.target

    quiet   quiet 1000 <   + =quiet
    quiet 25 == if   -1 =sixtieths   1 =new_sound   end
    new_sound if   &sixtieths &hz sound.freq()   0 =new_sound   end

    new_lights if
        &centre_b &centre_g &centre_r leds.top()
        &left_b &left_g &left_r leds.bottom.left()
        &right_b &right_g &right_r leds.bottom.right()
        0 =new_lights
    end
"""
_STOP, _NUMBER, _LOAD, _STORE, _OPERATE, _UNLESS, _CALL = (n << 12 for n in (0, 1, 3, 4, 8, 10, 12))
_OPERATORS = {"+": 2, "-": 3, "*": 4, "/": 5, "==": 10, "!=": 11, ">": 12, "<": 14}
_FIRST_EVENT = 0xFFFE


def get_addresses(node_info: AsebaNodeInfo) -> dict[str, int]:
    program_addresses = {name: node_info.first_free_address + index for index, name in enumerate(PROGRAM_VARIABLES)}
    return {name: span.start for name, span in node_info.variables.items()} | program_addresses


def compile_bytecode(node_info: AsebaNodeInfo) -> list[int]:
    """Compile the program for `node_info`.

    Raises LookupError or ValueError if a required variable, event or function is missing.
    """
    addresses, open_branch_offsets = get_addresses(node_info), []
    code = [3, _FIRST_EVENT - node_info.events.index("timer0"), 3]  # event table with one handler
    for token in _TICK_SOURCE.split():
        if token in _OPERATORS:
            code.append(_OPERATE | _OPERATORS[token])
        elif token == "if":
            code += [_NUMBER, _UNLESS | _OPERATORS["!="], 0]
            open_branch_offsets.append(len(code) - 2)
        elif token == "end":
            jump_offset = open_branch_offsets.pop()
            code[jump_offset + 1] = len(code) - jump_offset
        elif token.endswith("()"):
            code.append(_CALL | node_info.functions.index(token[:-2]))
        elif token[0] in "=&":
            code.append((_STORE if token[0] == "=" else _NUMBER) | addresses[token[1:]])
        else:
            code.append(_LOAD | addresses[token] if token[0].isalpha() else _NUMBER | int(token) & 0xFFF)
    return [*code, _STOP]
