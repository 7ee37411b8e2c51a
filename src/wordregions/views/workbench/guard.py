"""Let a request through only if it comes from the user's own page."""

from secrets import compare_digest

from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send

LARGEST_REQUEST = 4_000_000  # bytes, which hold the ids of about 200,000 lines


class Guard:
    """The token is never a cookie, since a browser sends those to every port of a host."""

    def __init__(self, app: ASGIApp, port: int, token: str) -> None:
        self.app, self.token = app, token.encode()
        written = f":{port}" * (port != 80)
        self.hosts = {f"127.0.0.1{written}", f"localhost{written}"}

    def _refusal(self, request: Request) -> tuple[int, str] | None:
        headers = request.headers
        if (host := headers.get("host")) not in self.hosts:  # another site's name may be made to lead here
            return 403, "the workbench answers only at the address that it printed"
        if headers.get("origin", f"http://{host}") != f"http://{host}":
            return 403, "the workbench answers only its own page"
        token = headers.get("authorization", "").removeprefix("Bearer ") or request.query_params.get(
            "token", ""
        )
        if not compare_digest(token.encode(), self.token):
            return 403, "open the whole address that `wordregions serve` printed, with its token"
        if "transfer-encoding" in headers:
            return 411, "a request must give its length"
        if int(headers.get("content-length", 0)) > LARGEST_REQUEST:
            return 413, f"a request has at most {LARGEST_REQUEST:,} bytes; move fewer lines at once"
        return None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        refusal = self._refusal(Request(scope))
        answer = JSONResponse({"error": refusal[1]}, refusal[0]) if refusal else self.app
        await answer(scope, receive, send)
