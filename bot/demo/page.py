"""Fits simcord's page, which is a tester's workbench, to a player. Like `live`, it relies on the pinned version."""

import io
from pathlib import Path

from aiohttp import web
from PIL import Image
from simcord.preview import Preview
from simcord.preview._media import MediaInfo, MediaWorker

_ADDITIONS = {
    route: Path(__file__).with_name(name).read_text(encoding="utf-8")
    for route, name in {"/app.js": "page.js", "/preview.css": "page.css"}.items()
}


class _OwnPictures(MediaWorker):
    """A worker that serves pictures as they are. simcord's vets each in a process, and drops all but eight at once."""

    async def validate(self, key: str, blob: bytes, *, media_time: float | None = None) -> MediaInfo:
        with Image.open(io.BytesIO(blob)) as image:
            kind, (width, height) = str(image.format), image.size
        return MediaInfo(kind, width, height, 1, len(blob), blob, Image.MIME[kind], capture=blob, poster=blob)


def adapt_page(preview: Preview) -> None:
    """Call this before the preview is entered."""
    serve = preview._server._static

    async def serve_with_additions(request: web.Request) -> web.Response:
        response: web.Response = await serve(request)
        if request.path in _ADDITIONS:
            response.text = f"{response.text}{_ADDITIONS[request.path]}"
        return response

    preview._server._static = serve_with_additions  # type: ignore[method-assign]
    preview._media_worker = _OwnPictures()
