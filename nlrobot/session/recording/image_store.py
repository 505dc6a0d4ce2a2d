"""Renders and stores the robot's images."""

import itertools
import threading
from collections.abc import Callable
from concurrent.futures import Executor
from pathlib import Path

from nlrobot import limits
from nlrobot.errors import UserFacingError
from nlrobot.files import FileError, get_data_directory, write_atomically
from nlrobot.session.scheduling.executor import Workers
from nlrobot.session.settings import SessionSettings

PngProvider = Callable[[], bytes]
_MAX_PENDING_IMAGES = 4


class ImageStore:
    """Saves images as files, through `executor`. `add_event` takes an event type and fields."""

    def __init__(self, executor: Executor, add_event: Callable[..., None]) -> None:
        self._file_numbers = itertools.count(1)
        self._saved_count = 0
        self.images: dict[int, bytes] = {}
        self._add_event = add_event
        self._executor = executor

    def add(self, get_png: PngProvider, is_rendered: bool = True) -> None:
        """Save the image from `get_png`. If `is_rendered` is False, it reads a real camera and must run in-process."""
        self._executor.submit(self._save_and_report, get_png, is_rendered)

    def close(self) -> None:
        self._executor.shutdown()

    def _save_and_report(self, get_png: PngProvider, is_rendered: bool) -> None:
        try:
            self._add_event("picture", path=self._save_image(get_png, is_rendered))
        except UserFacingError as error:
            self._add_event("error", text=str(error))

    def _save_image(self, get_png: PngProvider, is_rendered: bool) -> str:
        """Write the image to the next unused file name, and return its path."""
        if self._saved_count >= limits.MAX_PICTURES:
            raise FileError(f"I have taken {limits.MAX_PICTURES:,} pictures, the limit for one run.")
        png = get_png()
        path = self._reserve_path(get_data_directory().absolute() / "pictures")
        try:
            write_atomically(path, png)
        except BaseException:
            path.unlink(missing_ok=True)
            raise
        self._saved_count += 1
        return str(path)

    def _reserve_path(self, directory: Path) -> Path:
        """Create a new file in `directory` exclusively, so that two sessions never share a name."""
        try:
            directory.mkdir(parents=True, exist_ok=True)
            while True:
                path = directory / f"picture-{next(self._file_numbers):04}.png"
                try:
                    path.touch(exist_ok=False)
                except FileExistsError:
                    continue
                return path
        except OSError as error:
            raise FileError(f"I can't save a picture in {directory}: {error.strerror}.") from None


class MemoryImageStore(ImageStore):
    """An image store that holds the latest images in memory and writes no files."""

    def __init__(self, executor: Executor, workers: Workers, add_event: Callable[..., None]) -> None:
        super().__init__(executor, add_event)
        self._workers = workers
        self._pending_slots = threading.Semaphore(_MAX_PENDING_IMAGES)

    def add(self, get_png: PngProvider, is_rendered: bool = True) -> None:
        if self._pending_slots.acquire(blocking=False):
            super().add(get_png, is_rendered)
        else:
            self._add_event("error", text="I skipped a picture, because my camera was still busy.")

    def _save_image(self, get_png: PngProvider, is_rendered: bool) -> str:
        try:
            png = self._workers.run(get_png, slow=True) if is_rendered else get_png()
        finally:
            self._pending_slots.release()
        number = max(self.images, default=0) + 1
        # Copy on write, since a snapshot may reference the old dict.
        self.images = {n: self.images[n] for n in self.images if n > number - limits.MAX_IMAGES_IN_MEMORY} | {
            number: png
        }
        return f"pictures/{number}.png"


class NullImageStore(ImageStore):
    """An image store that discards images without rendering them, for headless sessions."""

    def add(self, get_png: PngProvider, is_rendered: bool = True) -> None:
        pass


def create_image_store(settings: SessionSettings, add_event: Callable[..., None]) -> ImageStore:
    executor = settings.scheduler.create_executor()
    if not settings.policy.keeps_images:
        return NullImageStore(executor, add_event)
    if settings.policy.may_use_files:
        return ImageStore(executor, add_event)
    return MemoryImageStore(executor, settings.workers, add_event)
