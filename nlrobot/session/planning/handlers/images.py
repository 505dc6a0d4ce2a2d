"""Plans saving the drawing or the map as an image."""

from functools import partial

from nlrobot.language.errors import RejectionError
from nlrobot.session.planning.effects import WriteFile
from nlrobot.session.planning.requests import SaveFile
from nlrobot.session.planning.state import PlanningState
from nlrobot.world.map_renderer import render_drawing, render_map
from nlrobot.world.scene import Scene


def check_image_exists(subject: str, state: PlanningState) -> None:
    if subject == "drawing" and not (state.scene.ink or state.is_predicted):
        raise RejectionError("I haven't drawn anything yet.", "draw a heart")


def render_image(subject: str, scene: Scene, suffix: str = ".png") -> bytes:
    return (render_drawing if subject == "drawing" and scene.ink else render_map)(scene).to_bytes(suffix)


def plan_save_image(request: SaveFile, state: PlanningState) -> WriteFile:
    check_image_exists(request.subject, state)
    render = partial(render_image, request.subject, state.scene, request.path.suffix)
    return WriteFile(request.path, render, request.overwrite, f"I've saved the {request.subject} to {request.path}.")
