"""The one request by which pages and scripts enter things, over HTTP."""

from flask import Flask, Response, request

from referee.framework.callers import ForbiddenError
from referee.server.gate import MOST_BYTES, Gate, Receipt, refused
from rulesets.errors import N_, InputError


def json_response(receipt: Receipt) -> Response:
    headers = {"Retry-After": "1"} if receipt.status in (429, 503) else {}
    return Response(receipt.body.encode(errors="replace"), receipt.status, headers, "application/json")


def is_for_the_gate() -> bool:
    return request.method == "POST" and request.path.startswith(("/desk/", "/slips/", "/table/", "/hand/"))


def _is_from_another_site() -> bool:
    """A browser says where a page came from. A script says nothing."""
    is_own_origin = request.headers.get("Origin", request.host_url).rstrip("/") == request.host_url.rstrip("/")
    return not is_own_origin or request.headers.get("Sec-Fetch-Site", "none") not in ("same-origin", "none")


def add_posting(app: Flask, gate: Gate) -> None:
    @app.post("/<any(desk, slips):kind>/<secret>")
    @app.post("/<any(table, hand):kind>/<int(max=999999999):row>/<secret>")
    def post(kind: str, secret: str, row: int | None = None) -> Response:
        if _is_from_another_site():
            return json_response(refused(403, ForbiddenError(N_("The request comes from another site's page."))))
        if (request.content_length or 0) > MOST_BYTES:
            return json_response(refused(413, InputError("too_large", "A request has at most 64 kB.")))
        return json_response(gate.post(kind, row, secret, request.get_data()))
