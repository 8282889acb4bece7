"""The HTTP application: the API, the discovery files and MCP."""

from collections.abc import Awaitable, Callable
from functools import partial

from fastapi import FastAPI, Request, Response
from mcp.server.streamable_http_manager import StreamableHTTPASGIApp, StreamableHTTPSessionManager
from mcp.server.transport_security import TransportSecuritySettings
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Receive, Scope, Send

from brierly.base import jsontext
from brierly.base.errors import BrierlyError
from brierly.base.phrases import megabytes
from brierly.frontends.server.calls import BODY_BYTES, call, skill_for
from brierly.frontends.server.discovery import API, JSON, MARKDOWN, Document, discovery_files, terms_page
from brierly.frontends.server.logs import log_fault
from brierly.frontends.server.mcp_server import create_server
from brierly.frontends.server.openapi import openapi
from brierly.frontends.server.query import query_arguments, query_pairs, takes_get
from brierly.operations.table import OPERATIONS, Operation
from brierly.predictions.catalog import catalog_json
from brierly.version import __version__

LOOPBACK = ("127.0.0.1", "localhost", "[::1]")
_STATUS = {"bad-json": 400, "body-too-large": 413, "internal-error": 500}
Maker = Callable[[Request, bytes], Document]


def create_app(host: str = LOOPBACK[0]) -> ASGIApp:
    """`host` is the address that the server listens on, as it is written in a URL."""
    own_hosts = [f"{name}{port}" for name in {*LOOPBACK, host} for port in ("", ":*")]
    security = TransportSecuritySettings(
        allowed_hosts=own_hosts,
        allowed_origins=[f"http://{own}" for own in own_hosts],
        # Listening on every address, the server cannot know the names by which it is reached.
        validate_host=host not in ("0.0.0.0", "[::]"),
    )
    mcp = StreamableHTTPSessionManager(
        create_server(),
        json_response=True,
        stateless=True,
        security_settings=security,
        max_request_body_size=BODY_BYTES,
    )
    # FastAPI's own documentation pages load scripts from another host, so they are off.
    app = FastAPI(openapi_url=None, lifespan=lambda _app: mcp.run(), exception_handlers={HTTPException: _no_such_route})
    app.router.add_route("/mcp", StreamableHTTPASGIApp(mcp))  # type: ignore[arg-type]
    for path, make in _documents().items():
        app.add_api_route(f"/{path}", _endpoint(make), methods=["GET", "HEAD"])
    for name, operation in OPERATIONS.items():
        app.add_api_route(f"/{API}/{name}", _endpoint(partial(_run, operation)), methods=_methods(operation))
    open_to_all = CORSMiddleware(app, allow_origins=["*"], allow_methods=["GET", "POST"], allow_headers=["*"])

    async def route(scope: Scope, receive: Receive, send: Send) -> None:
        is_mcp = scope.get("path", "").rstrip("/") == "/mcp"
        await (app if is_mcp else open_to_all)(scope, receive, send)

    return route


def _documents() -> dict[str, Maker]:
    def discovered(path: str, request: Request, _body: bytes) -> Document:
        return discovery_files(str(request.base_url))[path]

    makers: dict[str, Maker] = {path: partial(discovered, path) for path in discovery_files()}
    return makers | {
        "": _index,
        API: _index,
        f"{API}/settings": lambda _request, _body: _json(catalog_json()),
        "openapi.json": lambda _request, _body: _json(openapi()),
        "terms": lambda _request, _body: Document(terms_page(), "text/html"),
        "predictions.md": lambda request, _: Document(
            skill_for(dict(query_pairs(request.scope["query_string"]))), MARKDOWN
        ),
    }


def _index(request: Request, _body: bytes) -> Document:
    base = str(request.base_url)
    operations = [
        {
            "name": name,
            "summary": one.summary,
            "url": f"{base}{API}/{name}",
            "methods": _methods(one),
            "example": one.example,
        }
        for name, one in OPERATIONS.items()
    ]
    links = {
        "settings": f"{API}/settings",
        "openapi": "openapi.json",
        "mcp": "mcp",
        "llms": "llms.txt",
        "terms": "terms",
    }
    return _json(
        {"name": "Brierly", "version": __version__, "operations": operations} | {k: base + v for k, v in links.items()}
    )


def _methods(operation: Operation) -> list[str]:
    return ["GET", "POST"] if takes_get(operation) else ["POST"]


def _run(operation: Operation, request: Request, body: bytes) -> Document:
    query = request.scope["query_string"]
    if request.method == "POST" and query:
        raise BrierlyError("bad-argument", "A POST takes no arguments in its address.", "Put them in the JSON body.")
    arguments = (
        jsontext.loads_object(body, "The body") if request.method == "POST" else query_arguments(operation, query)
    )
    return _json(call(operation, arguments, str(request.base_url)))


def _endpoint(make: Maker) -> Callable[[Request], Awaitable[Response]]:
    async def endpoint(request: Request) -> Response:
        try:
            # In a thread, so that a long request does not hold up the others.
            return _response(await run_in_threadpool(make, request, await _body(request)))
        except Exception as error:
            refusal = error if isinstance(error, BrierlyError) else log_fault(error)
            return _response(_json(refusal.to_dict()), _STATUS.get(refusal.code, 422))

    return endpoint


async def _body(request: Request) -> bytes:
    """Counted as it arrives, since a chunked body declares no length."""
    body, declared = bytearray(), request.headers.get("content-length", "")
    too_large = BrierlyError("body-too-large", f"The body is over {megabytes(BODY_BYTES)}.", "Use the command line.")
    if declared.isdigit() and int(declared) > BODY_BYTES:
        raise too_large
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > BODY_BYTES:
                raise too_large
    except ClientDisconnect:
        raise BrierlyError("bad-json", "The body was cut short.") from None
    return bytes(body)


async def _no_such_route(_request: Request, error: HTTPException) -> Response:
    code = "method-not-allowed" if error.status_code == 405 else "not-found"
    refusal = BrierlyError(code, f"{error.detail}.", f"/{API} lists the operations and their methods.")
    response = _response(_json(refusal.to_dict()), error.status_code)
    response.headers.update(error.headers or {})
    return response


def _json(value: object) -> Document:
    return Document(jsontext.dumps(value), JSON)


def _response(document: Document, status: int = 200) -> Response:
    headers = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}
    return Response(document.text.encode(errors="replace"), status, headers, document.media_type)
