"""Camera, picture and pixel functions."""

import io
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from PIL import Image

from nlrobot.files import write_atomically
from nlrobot.myro.connection import get_connection
from nlrobot.myro.validation import resolve_choice, validate_number
from nlrobot.world.map_renderer import render_map

Rgb = tuple[int, int, int]

_CAMERA_SIZE = 256, 192  # The Fluke 1 resolution, which course materials assume.
_MAX_SIDE_PX = 10_000
_IS_GREY: dict[object, bool] = {
    **dict.fromkeys(("color", "jpeg", "jpeg-fast"), False),
    **dict.fromkeys(("gray", "grey", "grayjpeg", "grayjpeg-fast", "grayraw", "greyraw"), True),
}


def _clamp_rgb(rgb: Sequence[float]) -> Rgb:
    red, green, blue = (max(0, min(255, int(channel))) for channel in rgb[:3])
    return red, green, blue


class Color:
    def __init__(self, red: float, green: float, blue: float, alpha: float = 255) -> None:
        self.setRGB((red, green, blue))

    def getRGB(self) -> Rgb:
        return self._rgb

    def setRGB(self, rgb: Sequence[float]) -> None:
        self._rgb = _clamp_rgb(rgb)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Color) and self.getRGB() == other.getRGB()

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.getRGB()}>"


class Pixel(Color):
    def __init__(self, x: int, y: int, picture: Picture) -> None:
        self.x, self.y, self.picture = x, y, picture

    def getRGB(self) -> Rgb:
        rgb: Rgb = self.picture.pixels[self.x, self.y]
        return rgb

    def setRGB(self, rgb: Sequence[float]) -> None:
        self.picture.pixels[self.x, self.y] = _clamp_rgb(rgb)


class Picture:
    def __init__(self, image: Image.Image) -> None:
        self.image = image.convert("RGB")
        self.width, self.height = image.size
        self.pixels: Any = self.image.load()

    def __repr__(self) -> str:
        return f"<Picture {self.width} x {self.height}>"

    def _repr_png_(self) -> bytes:
        """Return the picture as a PNG, for display in a notebook."""
        self.image.save(png := io.BytesIO(), "PNG")
        return png.getvalue()


def takePicture(mode: str | None = None) -> Picture:
    is_grey = resolve_choice(mode or "color", _IS_GREY, "The kind of picture")
    image = Image.open(io.BytesIO(get_connection().pilot.take_picture())).resize(_CAMERA_SIZE)
    return Picture(image.convert("L") if is_grey else image)


def getMap() -> Picture:
    """Return a top-down picture of the world and the trail. An extension to myro."""
    return Picture(
        Image.open(io.BytesIO(render_map(get_connection().session.monitor.get_view().scene).to_bytes(".png")))
    )


def makePicture(*args: Any) -> Picture:
    """Create a picture from a file name, or from a width, height and optional colour."""
    if len(args) == 1:
        return loadPicture(args[0])
    if len(args) not in (2, 3):
        raise TypeError("makePicture needs a file's name, or a width and a height.")
    width, height = (int(validate_number(size, "The size", 1, _MAX_SIDE_PX)) for size in args[:2])
    fill: Any = args[2] if args[2:] else 255
    rgb = fill.getRGB() if isinstance(fill, Color) else [fill] * 3 if isinstance(fill, int) else fill
    return Picture(Image.new("RGB", (width, height), _clamp_rgb(rgb)))


def loadPicture(filename: str) -> Picture:
    with Image.open(filename) as image:
        return Picture(image)


def copyPicture(picture: Picture) -> Picture:
    return Picture(picture.image)


def savePicture(picture: Picture | list[Picture], filename: str) -> None:
    """Save `picture` to `filename`. A list of pictures is saved as an animated GIF."""
    first_frame, *other_frames = (frame.image for frame in (picture if isinstance(picture, list) else [picture]))
    path, buffer = Path(filename), io.BytesIO()
    if not (image_format := Image.registered_extensions().get(path.suffix.lower())):
        raise ValueError(f"The name must end in .png, .jpg or .gif, unlike {filename!r}.")
    first_frame.save(buffer, image_format, save_all=bool(other_frames), append_images=other_frames)
    write_atomically(path, buffer.getvalue())


writePictureTo = savePicture


def show(picture: Picture, name: str = "default") -> None:
    """Save `picture` in the robot's picture directory, and emit a `picture` event with its path."""
    get_connection().pilot.save_picture(picture._repr_png_())


def getWidth(picture: Picture) -> int:
    return picture.width


def getHeight(picture: Picture) -> int:
    return picture.height


def getPixel(picture: Picture, x: int, y: int) -> Pixel:
    if not (0 <= x < picture.width and 0 <= y < picture.height):
        size = f"{picture.width} wide and {picture.height} high"
        raise IndexError(f"There is no pixel at {x}, {y}. The picture is {size}, counted from 0.")
    return Pixel(int(x), int(y), picture)


def getPixels(picture: Picture) -> Iterator[Pixel]:
    return (Pixel(x, y, picture) for x in range(picture.width) for y in range(picture.height))


def setPixel(picture: Picture, x: int, y: int, color: Color) -> None:
    setColor(getPixel(picture, x, y), color)


def getX(pixel: Pixel) -> int:
    return pixel.x


def getY(pixel: Pixel) -> int:
    return pixel.y


def getRGB(pixel_or_color: Color) -> Rgb:
    return pixel_or_color.getRGB()


def setRGB(pixel_or_color: Color, rgb: Sequence[float]) -> None:
    pixel_or_color.setRGB(rgb)


def getRed(pixel: Color) -> int:
    return pixel.getRGB()[0]


def getGreen(pixel: Color) -> int:
    return pixel.getRGB()[1]


def getBlue(pixel: Color) -> int:
    return pixel.getRGB()[2]


def getGray(pixel: Color) -> float:
    return sum(pixel.getRGB()) / 3


def setRed(pixel: Color, value: float) -> None:
    pixel.setRGB((value, getGreen(pixel), getBlue(pixel)))


def setGreen(pixel: Color, value: float) -> None:
    pixel.setRGB((getRed(pixel), value, getBlue(pixel)))


def setBlue(pixel: Color, value: float) -> None:
    pixel.setRGB((getRed(pixel), getGreen(pixel), value))


def setGray(pixel: Color, value: float) -> None:
    pixel.setRGB([value] * 3)


def getColor(pixel: Color) -> Color:
    return Color(*pixel.getRGB())


def setColor(pixel: Color, color: Color) -> None:
    pixel.setRGB(color.getRGB())


makeColor = Color
black, gray, white = Color(0, 0, 0), Color(128, 128, 128), Color(255, 255, 255)
red, green, blue = Color(255, 0, 0), Color(0, 255, 0), Color(0, 0, 255)
yellow, cyan, magenta = Color(255, 255, 0), Color(0, 255, 255), Color(255, 0, 255)
