"""Serial port discovery by name and description. No port is opened."""

import re
import sys
from contextlib import suppress
from typing import NamedTuple

from serial.tools import list_ports

from nlrobot.files import sanitize_text
from nlrobot.robots.protocol import LinkError

_ROBOT_PATTERN = re.compile("fluke|ipre|scribbler", re.IGNORECASE)
_CANDIDATE_PATTERN = re.compile("rfcomm|bluetooth|bthenum|usb|ftdi|parallax", re.IGNORECASE)
# Windows describes every Bluetooth serial port as "Standard Serial over Bluetooth link", but the hardware ID contains
# the remote address.
_ADDRESS_PATTERN = re.compile(r"^BTHENUM.*&([0-9A-F]{12})_\w+$", re.IGNORECASE)
_PAIRED_DEVICES_KEY = r"SYSTEM\CurrentControlSet\Services\BTHPORT\Parameters\Devices"


class CandidatePort(NamedTuple):
    name: str
    description: str
    has_robot_name: bool

    def __str__(self) -> str:
        return f"{self.name}  {self.description}".strip()


def find_candidate_ports() -> list[CandidatePort]:
    candidates = []
    for port in sorted(list_ports.comports(), key=lambda port: port.device):
        description = "" if port.description == "n/a" else port.description
        if address_match := _ADDRESS_PATTERN.match(port.hwid):
            if not int(address_match[1], 16):
                continue  # Address 0 marks an incoming port, which has no remote device.
            description = f"{_get_paired_name(address_match[1])} {description}".strip()
        search_text = f"{port.device} {description} {port.hwid}"
        # Exclude the incoming Bluetooth port of macOS.
        if _ROBOT_PATTERN.search(search_text) or (
            _CANDIDATE_PATTERN.search(search_text) and "Incoming" not in search_text
        ):
            candidates.append(CandidatePort(port.device, description, bool(_ROBOT_PATTERN.search(search_text))))
    return sorted(candidates, key=lambda candidate: not candidate.has_robot_name)


def _get_paired_name(address: str) -> str:
    """Return the name of the Bluetooth device at `address`, or "" if Windows has none."""
    name = b""
    if sys.platform == "win32":
        import winreg

        key = rf"{_PAIRED_DEVICES_KEY}\{address.lower()}"
        with suppress(OSError), winreg.OpenKey(winreg.HKEY_LOCAL_MACHINE, key) as device:
            name = winreg.QueryValueEx(device, "Name")[0] or b""
    return sanitize_text(name.partition(b"\0")[0].decode(errors="replace"))


def format_ports() -> str:
    return format_candidates(find_candidate_ports())


def format_candidates(candidates: list[CandidatePort]) -> str:
    if not candidates:
        return "I found no port that could be a Scribbler. Pair the Fluke, or plug in the cable."
    lines = "".join(f"\n  {candidate}" for candidate in candidates)
    return f"These ports could be a Scribbler. Give one after --robot:{lines}"


def resolve_port(name: str) -> str:
    """Return `name`, or for "auto" or "" the only port with a robot's name.

    Other candidates are never tried, because connecting writes to the port.
    """
    if name.lower() not in ("auto", ""):
        return name
    candidates = find_candidate_ports()
    robot_ports = [candidate for candidate in candidates if candidate.has_robot_name]
    if len(robot_ports) != 1:
        raise LinkError(format_candidates(candidates))
    return robot_ports[0].name
