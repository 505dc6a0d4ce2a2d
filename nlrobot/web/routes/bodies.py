"""Request and response bodies that several routers share."""

import json

from fastapi.responses import JSONResponse
from pydantic import BaseModel


class TextBody(BaseModel):
    text: str


class WorldUpload(TextBody):
    name: str = "my-world"


class AsciiJSONResponse(JSONResponse):
    """A JSON response that escapes lone surrogates, which JSONResponse cannot encode."""

    def render(self, content: object) -> bytes:
        return json.dumps(content).encode()
