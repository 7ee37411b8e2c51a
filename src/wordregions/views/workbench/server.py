"""Serve the workbench to this computer alone."""

import secrets
import socket
from collections.abc import Callable
from contextlib import suppress
from importlib.resources import files
from threading import Lock
from typing import Any

import uvicorn
from pydantic import BaseModel, Field, ValidationError
from starlette.applications import Starlette
from starlette.background import BackgroundTask
from starlette.concurrency import run_in_threadpool
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, PlainTextResponse, Response
from starlette.routing import Route

from wordregions.errors import InputError, UnknownWord
from wordregions.files import StrPath
from wordregions.views.explorer import page
from wordregions.views.workbench.desk import Desk, Outdated
from wordregions.views.workbench.guard import Guard

LOOPBACK = "127.0.0.1"
FOLDER = files(__package__)
SCRIPTS = page.SCRIPTS + [
    FOLDER / "scripts" / f"{name}.js"
    for name in ("connection", "corrections", "card-forms", "ticks", "review", "entry", "history", "start")
]
_HEADERS = [
    ("Cache-Control", "no-store"),
    ("Content-Security-Policy", "frame-ancestors 'none'"),
    ("Referrer-Policy", "same-origin"),
    ("X-Content-Type-Options", "nosniff"),
]


class _Correct(BaseModel):
    correction: dict[str, Any]
    mark: str


class _Undo(BaseModel):
    word: str
    steps: list[str] = Field(min_length=1)
    mark: str


def _page(desk: Desk, request: Request, body: bytes) -> Response:
    head, tail = page.around_data([*page.STYLES, FOLDER / "workbench.css"], SCRIPTS, connects_to="'self'")
    head = head.replace("<!-- more views -->", page.joined([FOLDER / "views.html"]))
    return HTMLResponse(head + page.data_element(desk.summary(), "summary") + tail)


def _summary(desk: Desk, request: Request, body: bytes) -> Response:
    return JSONResponse(desk.summary())


def _state(desk: Desk, request: Request, body: bytes) -> Response:
    return JSONResponse(desk.state(request.query_params.get("since")))


def _word(desk: Desk, request: Request, body: bytes) -> Response:
    asked = request.query_params
    return JSONResponse(desk.record(asked.get("word", ""), asked.getlist("part")))


def _entry(desk: Desk, request: Request, body: bytes) -> Response:
    word, format, ending = (request.query_params.get(name, "") for name in ("word", "format", "ending"))
    return PlainTextResponse(desk.entry(word, format, ending))


def _correct(desk: Desk, request: Request, body: bytes) -> Response:
    asked = _Correct.model_validate_json(body)
    return JSONResponse(desk.correct(asked.correction, asked.mark))


def _undo(desk: Desk, request: Request, body: bytes) -> Response:
    asked = _Undo.model_validate_json(body)
    return JSONResponse(desk.undo(asked.word, asked.steps, asked.mark))


_ROUTES = {
    "GET": {
        "/": _page,
        "/api/summary": _summary,
        "/api/state": _state,
        "/api/word": _word,
        "/api/entry": _entry,
    },
    "POST": {"/api/correct": _correct, "/api/undo": _undo},
}


def application(desk: Desk, port: int, token: str) -> Starlette:
    one_at_a_time = Lock()

    def warm_up() -> None:
        with one_at_a_time:
            desk.warm_up()

    def route(method: str, path: str, answer: Callable[[Desk, Request, bytes], Response]) -> Route:
        def at_the_desk(request: Request, body: bytes) -> Response:
            try:
                with one_at_a_time:
                    return answer(desk, request, body)
            except (InputError, UnknownWord, ValidationError, OSError, RuntimeError) as error:
                return JSONResponse({"error": str(error)}, 409 if isinstance(error, Outdated) else 400)

        async def endpoint(request: Request) -> Response:
            response = await run_in_threadpool(at_the_desk, request, await request.body())
            if answer is _word:  # the user now has something to read
                response.background = BackgroundTask(warm_up)
            return response

        return Route(path, endpoint, methods=[method])

    routes = [route(method, path, answer) for method, own in _ROUTES.items() for path, answer in own.items()]
    return Starlette(routes=routes, middleware=[Middleware(Guard, port=port, token=token)])


def _listening(port: int) -> socket.socket:
    if not 0 <= port < 2**16:
        raise InputError(f"a port is a number up to 65535, not {port}")
    try:
        return socket.create_server((LOOPBACK, port))
    except OSError as error:
        cause = str(error.strerror).partition(" (")[0].lower()
        raise InputError(
            f"port {port} cannot be used: {cause}; leave out --port to take a free one"
        ) from error


def serve(folder: StrPath, port: int = 0) -> None:
    """Print the workbench's address, and answer there until the user stops it."""
    desk, token = Desk(folder), secrets.token_urlsafe(24)
    with _listening(port) as listener:
        port = listener.getsockname()[1]
        app = application(desk, port, token)
        config = uvicorn.Config(app, log_config=None, ws="none", lifespan="off", headers=_HEADERS)
        print(f"Open the workbench at\n\n  http://{LOOPBACK}:{port}/?token={token}\n")
        print(f"Each correction is saved to {folder} at once. Stop with Ctrl+C.", flush=True)
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])
