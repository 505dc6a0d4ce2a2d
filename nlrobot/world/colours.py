"""The object colours, which are those that a camera can distinguish."""

OBJECT_COLOURS = {
    "red": "#e02020",
    "orange": "#ff8000",
    "yellow": "#fad700",
    "green": "#1eaa3c",
    "blue": "#1e46e6",
    "purple": "#9628be",
    "pink": "#ff69b4",
}
