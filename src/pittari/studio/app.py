"""The routes serve the page's own files, which are held in memory, and answer its questions."""

import asyncio
import json
import secrets
from contextlib import suppress
from pathlib import Path

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

import pittari
from pittari.studio.guard import Guard, Secret
from pittari.studio.pool import Pool
from pittari.studio.question import MOST_CELLS, Json
from pittari.studio.verbs import VERBS

_PAGE = Path(__file__).parent / "page"
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}


def create_app(pool: Pool, port: int, secret: Secret, text: str | None) -> ASGIApp:
    """`text` is a puzzle file for the page to open."""
    files = {
        path.relative_to(_PAGE).as_posix(): (path.read_bytes(), _TYPES[path.suffix])
        for path in _PAGE.rglob("*")
        if path.suffix in _TYPES
    }
    forbid = pittari.Packing.fields["forbid"].option
    setup = {
        **pittari.drawing_data(),
        "forbiddable": list(forbid.choices) if forbid else [],
        "grades": pittari.GRADES,
        "mostCells": MOST_CELLS,
        "requestBytes": pool.limits.request_bytes,
        "searchSeconds": pool.limits.search_seconds,
        # The page opens it once, and keeps any changes to it through a reload.
        "opening": text and {"text": text, "id": secrets.token_hex(8)},
    }
    stops: dict[str, asyncio.Event] = {}

    async def file(request: Request) -> Response:
        if (found := files.get(request.path_params["name"] or "index.html")) is None:
            raise HTTPException(404)
        return Response(found[0], media_type=found[1])

    async def start(_request: Request) -> Response:
        return JSONResponse(setup)

    async def ask(request: Request) -> Response:
        question = await _body(request, pool.limits.request_bytes)
        if not isinstance(question.get("verb"), str) or question["verb"] not in VERBS:
            raise HTTPException(400, "the question has no known verb")
        return _Answer(pool, question, stops)

    async def stop(request: Request) -> Response:
        if event := stops.get(request.path_params["ticket"]):
            event.set()
        return Response(status_code=204)

    async def stop_all(_request: Request) -> Response:
        pool.stop_searches()
        return Response(status_code=204)

    routes = [
        Route("/api/setup", start),
        Route("/api/ask", ask, methods=["POST"]),
        Route("/api/stop", stop_all, methods=["POST"]),
        Route("/api/stop/{ticket}", stop, methods=["POST"]),
        Route("/{name:path}", file),
    ]
    return Guard(Starlette(routes=routes), port, secret)


async def _body(request: Request, limit: int) -> Json:
    if request.headers.get("content-type") != "application/json":
        raise HTTPException(415, "a question is sent as application/json")
    body = bytearray()
    with suppress(ClientDisconnect):
        async for chunk in request.stream():
            body += chunk
            if len(body) > limit:
                raise HTTPException(413, f"the studio takes at most {limit:,} bytes at a time")
    with suppress(ValueError, RecursionError):
        if isinstance(question := json.loads(body), dict):
            return question
    raise HTTPException(400, "a question is a JSON object")


class _Answer(Response):
    """This sends JSON lines until the answer is whole, its ticket is stopped or the page goes."""

    def __init__(self, pool: Pool, question: Json, stops: dict[str, asyncio.Event]) -> None:
        self._pool, self._question, self._stops = pool, question, stops

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_lines(lines: bytes, more: bool = True) -> None:
            with suppress(OSError):
                await send({"type": "http.response.body", "body": lines, "more_body": more})

        async def notice_leaving() -> None:
            while (await receive())["type"] != "http.disconnect":
                pass
            stop.set()

        ticket = secrets.token_hex(8)
        stop = self._stops[ticket] = asyncio.Event()
        leaving = asyncio.create_task(notice_leaving())
        try:
            headers = [(b"content-type", b"application/x-ndjson"), (b"ticket", ticket.encode())]
            await send({"type": "http.response.start", "status": 200, "headers": headers})
            await self._pool.answer(self._question, send_lines, stop)
            await send_lines(b"", more=False)
        finally:
            leaving.cancel()
            del self._stops[ticket]
