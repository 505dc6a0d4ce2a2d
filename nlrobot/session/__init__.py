"""A session with one robot.

Each line is parsed (`input/`), planned (`planning/`), then committed (`execution/`). `dispatch/` calls those stages,
and front ends call `services/`, through the attributes of `Session`.
"""

from nlrobot.session.core import SessionCore
from nlrobot.session.replies import Reply
from nlrobot.session.session import Session

__all__ = ["Reply", "Session", "SessionCore"]
