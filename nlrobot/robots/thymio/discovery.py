"""Resolution of the address after "thymio:" to a pyserial port name or URL."""

import re

from serial.tools import list_ports

from nlrobot.robots.protocol import LinkError

_VENDOR_ID, _PRODUCT_IDS = 0x0617, (0x000A, 0x000C)  # USB cable, wireless dongle
_TCP_PATTERN = re.compile(r"(?i)tcp:\[?([\w.:-]+?)\]?:([0-9]{1,5})")


def format_ports() -> str:
    if not (ports := _find_ports()):
        return "I found no Thymio on USB."
    return "\n".join(f"There is a Thymio on {port}: --robot thymio:{port}" for port in ports)


def resolve_port(address: str) -> str:
    """Return the pyserial port for `address`, auto-detected if empty. Raises LinkError."""
    if address.lower().partition(":")[0] == "tcp":
        if not (match := _TCP_PATTERN.fullmatch(address)) or not 0 < int(match[2]) < 2**16:
            raise LinkError('Give a host and a port, as in "thymio:tcp:localhost:33333".')
        host = f"[{match[1]}]" if ":" in match[1] else match[1]
        return f"socket://{host}:{match[2]}"
    if address:
        return address
    if len(ports := _find_ports()) != 1:
        hint = "" if ports else " Plug in its cable or its dongle, and switch it on."
        raise LinkError(format_ports() + hint)
    return ports[0]


def _find_ports() -> list[str]:
    ports = list_ports.comports()
    return sorted(port.device for port in ports if port.vid == _VENDOR_ID and port.pid in _PRODUCT_IDS)
