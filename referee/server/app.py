"""The site over HTTP: addresses, each visitor's language, and headers."""

import gzip
import os
import traceback
from collections.abc import Callable, Iterable
from contextlib import suppress

from flask import Flask, Response, abort, request
from markupsafe import escape
from werkzeug.exceptions import HTTPException, MethodNotAllowed

from referee.server.crowd import SharedPage
from referee.server.gate import no_such_address, unavailable
from referee.server.network import is_this_computer
from referee.server.posting import add_posting, is_for_the_gate, json_response
from referee.server.site import Document, Site
from referee.text.language import _, get_language, parse_language, set_language
from rulesets.errors import InputError, RefereeError, Text

_COOKIE = "referee_lang"
_YEAR = 365 * 24 * 60 * 60
_METHODS = ("GET", "HEAD")
_HEADERS = {
    "Cache-Control": "private, no-store",  # A page's own script keeps its ETag.
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; connect-src 'self'; "
        "img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "Vary": "Accept-Encoding, Accept-Language, Cookie",
    "X-Content-Type-Options": "nosniff",
}


def _first_known(languages: Iterable[str | None]) -> str | None:
    for language in filter(None, languages):
        with suppress(InputError):
            return parse_language(language)
    return None


def _response(document: Document | None) -> Response:
    if not document:
        abort(404)
    if document.status == 200 and request.if_none_match.contains_weak(document.etag):
        response = Response(status=304)
    elif request.accept_encodings["gzip"]:
        response = Response(document.zipped, document.status, {"Content-Encoding": "gzip"}, "text/html")
    else:
        response = Response(gzip.decompress(document.zipped), document.status, mimetype="text/html")
    if document.status == 200:
        response.set_etag(document.etag, weak=True)  # The tag is weak, since it is the same with or without gzip.
    return response


def _error_page(error: HTTPException) -> Response:
    """Return the error page, which is the same for every wrong address."""
    sentence = _("There is nothing at this address. Ask the referee for the right one.")
    body = (
        f'<!doctype html><html lang="{get_language()}"><meta charset="utf-8">'
        f'<meta name="viewport" content="width=device-width"><title>{error.code}</title>'
        f'<h1>{error.code}</h1><p id="trouble">{escape(sentence)}</p></html>'
    )
    return Response(body, error.code, error.get_headers())


def _describe_crash(error: Exception) -> str:
    """Describe an error by its type and place alone, since its message might hold a secret."""
    frame, line = list(traceback.walk_tb(error.__traceback__))[-1]
    return f"{type(error).__name__}, {os.path.basename(frame.f_code.co_filename)}:{line}"


def make_app(site: Site, chosen: str | None, usual: str, tell: Callable[[Text], None]) -> Flask:
    """Build the web application. A `chosen` language comes before the browser's, and the `usual` one comes last."""
    app = Flask(__name__, static_folder=None, template_folder=None)
    app.url_map.merge_slashes = False
    told: set[str] = set()
    front_page = SharedPage(site.front)

    @app.before_request
    def begin() -> None:
        wishes = (request.args.get("lang"), request.cookies.get(_COOKIE), chosen)
        accepted = (language for language, quality in request.accept_languages if quality)
        set_language(_first_known(wishes) or _first_known(accepted) or usual)
        if not is_this_computer(request.host):
            abort(403)
        if request.method not in _METHODS and not is_for_the_gate():
            raise MethodNotAllowed(_METHODS)

    @app.after_request
    def finish(response: Response) -> Response:
        response.headers.update(_HEADERS)
        if language := _first_known([request.args.get("lang")]):
            response.set_cookie(_COOKIE, language, max_age=_YEAR, httponly=True, samesite="Lax")
        return response

    @app.get("/")
    @app.get("/follow/<name>")
    def front(name: str | None = None) -> Response:
        return _response(site.front(name) if name else front_page.get())

    @app.get("/games")
    def games() -> Response:
        return _response(site.games())

    @app.get("/game/<name>")
    def game(name: str) -> Response:
        return _response(site.game(name))

    @app.get("/hand/<int(max=999999999):row>/<secret>")
    def hand(row: int, secret: str) -> Response:
        return _response(site.hand(row, secret, request.args.get("menu", "")))

    @app.get("/desk/<secret>")
    def desk(secret: str) -> Response:
        return _response(site.desk(secret))

    @app.get("/table/<int(max=999999999):row>/<secret>")
    def table(row: int, secret: str) -> Response:
        return _response(site.table(row, secret))

    @app.get("/slips/<secret>")
    def slips(secret: str) -> Response:
        return _response(site.slips(secret, origin=request.host_url.removesuffix("/")))

    add_posting(app, site.gate)

    @app.errorhandler(Exception)
    def fail(error: Exception) -> Response:
        if isinstance(error, HTTPException):
            is_json = is_for_the_gate() and error.code == 404
            return json_response(no_such_address()) if is_json else _error_page(error)
        if isinstance(error, RefereeError):
            return _response(site.notice(error.code))
        if (fault := _describe_crash(error)) not in told:
            told.add(fault)
            tell(Text("A page could not be made ({fault}). Please report it.", fault=fault))
        return json_response(unavailable("unforeseen")) if is_for_the_gate() else _response(site.notice("unforeseen"))

    return app
