"""The Fluke's camera protocol, reimplemented because myro's reader fails on Python 3."""

import io
import time
from concurrent.futures import Future

from nlrobot.robots.protocol import LinkError
from nlrobot.robots.scribbler.sensors import PATCHES, WIDTH_PX, ScribblerSensor
from nlrobot.robots.scribbler.transport.serial_port import SerialPort

_SET_COLOUR, _GET_BLOB, _JPEG_HEADER, _JPEG_SCAN = 118, 95, 137, 138
_DELAY, _SMOOTHING, _RELIABLE = 90, 4, 1  # the values that myro sends
_END_OF_JPEG, _TIMINGS_BYTES = b"\xff\xd9", 12
_MAX_JPEG_BYTES = 2_000_000
_BLOB_TIMEOUT_S, _EXPOSURE_TIMEOUT_S, _TRANSFER_TIMEOUT_S = 1.8, 10, 60
_FLUKE_1_SIZE, _FLUKE_2_PATCHES, _FLUKE_2_COLUMNS = (256, 192), 1280 * 800 // 4, 1280 // 8
# (min U, max U, min V, max V). The ranges are disjoint and exclude greys and browns.
_CHROMA_RANGES = {
    ScribblerSensor.RED: (70, 125, 185, 255),
    ScribblerSensor.ORANGE: (0, 69, 181, 255),
    ScribblerSensor.YELLOW: (0, 60, 128, 180),
    ScribblerSensor.GREEN: (0, 125, 0, 100),
    ScribblerSensor.BLUE: (180, 255, 0, 130),
    ScribblerSensor.PURPLE: (155, 255, 145, 255),
    ScribblerSensor.PINK: (126, 154, 170, 255),
}


def read_blob(port: SerialPort, fluke_model: int, colour: ScribblerSensor) -> tuple[int, int]:
    """Return the patch count and centre column of `colour`, on a Fluke 1's scales.

    The Fluke runs the blob detection, so the reply is only four bytes.
    """
    with port.validate_exchange():
        port.write(bytes([_SET_COLOUR, _DELAY, _SMOOTHING, 0, 255, *_CHROMA_RANGES[colour], _GET_BLOB]))
        port.await_reply(_BLOB_TIMEOUT_S)
        reply = port.read(4)
    patch_count, column = int.from_bytes(reply[:2]), reply[2]
    if fluke_model == 2:
        patch_count = patch_count * PATCHES // _FLUKE_2_PATCHES
        column = column * WIDTH_PX // _FLUKE_2_COLUMNS
    if patch_count > PATCHES or column > WIDTH_PX:
        raise LinkError("its reply was garbled")
    return patch_count, column


def read_jpeg(port: SerialPort) -> bytes:
    """Read a JPEG from `port`, which blocks the link for several seconds."""
    with port.validate_exchange():
        port.write(bytes([_JPEG_HEADER]))
        port.await_reply(_EXPOSURE_TIMEOUT_S)
        header = port.read(int.from_bytes(port.read(2), "little"))
        port.write(bytes([_JPEG_SCAN, _RELIABLE]))
        port.await_reply(_EXPOSURE_TIMEOUT_S)
        # The scan's length is not sent. Within the scan, 0xFF is always followed by 0x00.
        scan, deadline = bytearray(), time.monotonic() + _TRANSFER_TIMEOUT_S
        while (end_offset := scan.find(_END_OF_JPEG)) < 0:
            if len(scan) > _MAX_JPEG_BYTES or time.monotonic() > deadline:
                raise LinkError("its picture never ended")
            scan += port.read(max(1, port.inWaiting()))
        end_offset += len(_END_OF_JPEG)
        if (remaining_bytes := end_offset + _TIMINGS_BYTES - len(scan)) < 0:
            raise LinkError("its reply was garbled")
        port.read(remaining_bytes)
    return header + scan[:end_offset]


def convert_to_png(jpeg_future: Future[bytes], fluke_model: int) -> bytes:
    """Wait for `jpeg_future` and return its image as a PNG. Raises LinkError."""
    from PIL import Image  # Imported lazily, because the import is slow.

    jpeg_file = io.BytesIO(jpeg_future.result())
    try:
        image = Image.open(jpeg_file, formats=["JPEG"]).convert("RGB")
    except OSError, ValueError, Image.DecompressionBombError:
        raise LinkError("The picture came from my Fluke garbled. Try again.") from None
    # A Fluke 1 sends only every other column.
    (image.resize(_FLUKE_1_SIZE) if fluke_model == 1 else image).save(png := io.BytesIO(), "PNG")
    return png.getvalue()
