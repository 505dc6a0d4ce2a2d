"""An emulated Fluke camera, which renders the scene and processes it as a Fluke does."""

import io
import math
from dataclasses import replace

from PIL import Image, ImageChops

from nlrobot.robots.simulator.camera import render_view
from nlrobot.world.scene import Scene

_SIZES = {1: (256, 192), 2: (1280, 800)}
_JPEG_SIZES = {1: (128, 192), 2: (1280, 800)}
_START_OF_SCAN = b"\xff\xda"


def encode_jpeg(scene: Scene, fluke_model: int) -> tuple[bytes, bytes]:
    """Return the JPEG header, which is the same for every picture, and the scan of `scene`."""
    _render_view(scene).resize(_JPEG_SIZES[fluke_model]).save(file := io.BytesIO(), "JPEG")
    jpeg = file.getvalue()
    length_offset = jpeg.index(_START_OF_SCAN) + 2
    scan_offset = length_offset + int.from_bytes(jpeg[length_offset : length_offset + 2])
    return jpeg[:scan_offset], jpeg[scan_offset:]


def detect_blob(scene: Scene, fluke_model: int, bounds: bytes) -> bytes:
    """Return the count and centroid of the four-pixel runs within the Y, U, V `bounds`."""
    width, height = _SIZES[fluke_model]
    runs = _render_view(scene).resize((width // 4, height), Image.Resampling.BOX).convert("YCbCr")
    mask = Image.new("L", runs.size, 1)
    for band, low, high in zip(runs.split(), bounds[::2], bounds[1::2], strict=True):
        mask = ImageChops.darker(mask, band.point([int(low <= n <= high) for n in range(256)]))
    indices = [n for n, is_match in enumerate(mask.tobytes()) if is_match] if mask.getbbox() else []
    x = sum(4 * (n % runs.width) for n in indices) // max(1, len(indices))
    y = sum(n // runs.width for n in indices) // max(1, len(indices))
    centroid = (x, y) if fluke_model == 1 else (x >> 3, y >> 2)
    return min(len(indices), 65535).to_bytes(2) + bytes(centroid)


def _render_view(scene: Scene) -> Image.Image:
    x, y, heading = scene.pose
    return render_view(
        replace(scene, pose=(x, y, heading + math.pi))
    )  # Rotate the heading by 180 degrees, because the camera faces backward.
