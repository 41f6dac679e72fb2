"""Listening on a port, and the address by which phones reach it."""

import errno
import logging
import socket
import sys
import threading
from contextlib import suppress

from flask import Flask
from waitress.channel import HTTPChannel
from waitress.server import BaseWSGIServer, create_server
from waitress.task import WSGITask

from rulesets.errors import InputError

LOOPBACK = "127.0.0.1"
_EVERY_NETWORK = "0.0.0.0"
_NOWHERE = ("192.0.2.1", 9)  # This address is reserved for examples, so it takes the default route.
_SELECT_LIMIT = 512  # Python on Windows can wait on this many sockets.
_MOST_READ = 2**19  # A request up to this size is read whole, so that its sender hears why it is refused.
_THREADS = 32  # Entries wait for the file one at a time, and the pages need threads meanwhile.
_MOST_FILES = 1024
_SPARE_FILES = 32  # This many descriptors are kept for uses other than phones.


def listen(port: int, *, lan: bool) -> socket.socket:
    listener = socket.socket()
    if sys.platform == "win32":  # On Windows, SO_REUSEADDR would share a port that is in use.
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_EXCLUSIVEADDRUSE, 1)
    else:  # Without this, a restart would wait for the old connections to time out.
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    try:
        listener.bind((_EVERY_NETWORK if lan else LOOPBACK, port))
        listener.listen()
    except OSError as error:
        listener.close()
        if error.errno == errno.EADDRINUSE:
            raise InputError(
                "bad_port",
                "Port {port} is in use, perhaps by another `serve`. Stop that, or let --port 0 pick a free one.",
                port=port,
            ) from None
        raise InputError(
            "bad_port",
            "Port {port} cannot be used: {cause}. --port 0 picks a free one.",
            port=port,
            cause=error.strerror,
        ) from None
    return listener


def _routed_address() -> list[str]:
    """Return the address of the default route. Connecting a UDP socket sends nothing."""
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.connect(_NOWHERE)
        return [probe.getsockname()[0]]
    return []


def _interface_addresses() -> list[str]:
    addresses: list[str] = []
    if sys.platform == "win32":  # Windows answers for its own name from its adapters.
        with suppress(OSError, UnicodeError):
            addresses = socket.gethostbyname_ex(socket.gethostname())[2]
    else:
        import fcntl

        get_address = 0x8915 if sys.platform == "linux" else 0xC0206921  # This request is SIOCGIFADDR.
        with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
            for _index, name in socket.if_nameindex():
                with suppress(OSError):  # An interface may have no address.
                    answer = fcntl.ioctl(probe, get_address, name.encode().ljust(64, b"\0"))
                    addresses.append(socket.inet_ntoa(answer[20:24]))
    return addresses


def lan_addresses() -> list[str]:
    """Return this computer's addresses, the likeliest first. A network with no internet may have no route."""
    addresses = dict.fromkeys(_routed_address() + _interface_addresses())
    return [address for address in addresses if not address.startswith(("127.", "0."))]


def is_this_computer(host: str) -> bool:
    """Tell whether a request's Host names this computer.

    Another site can point its own name at our address, and its pages could then read ours. It cannot use one of
    these names. The addresses are looked up each time, since a laptop may join another network while it serves.
    """
    name = host.lower().partition(":")[0].removesuffix(".")
    own_name = socket.gethostname().lower()
    short_name = own_name.partition(".")[0]
    if name in ("localhost", LOOPBACK, own_name, short_name, f"{short_name}.local"):
        return True
    return name in _interface_addresses()


def _most_connections() -> int:
    """Return how many connections to allow. Each phone keeps one open, and waitress would stop at 100."""
    if sys.platform == "win32":
        return _SELECT_LIMIT - _SPARE_FILES
    import resource

    allowed, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= allowed < _MOST_FILES:  # The limit on macOS starts at 256.
        try:
            resource.setrlimit(resource.RLIMIT_NOFILE, (_MOST_FILES, ceiling))
        except (OSError, ValueError):
            return allowed - _SPARE_FILES
    return _MOST_FILES - _SPARE_FILES


class _Task(WSGITask):
    def set_close_on_finish(self) -> None:
        """Keep the connection after a 304. waitress closes it for want of a length, though there is no body."""
        is_asked_to_close = (
            self.version != "1.1" or self.get_environment().get("HTTP_CONNECTION", "").lower() == "close"
        )
        if self.has_body or is_asked_to_close:
            super().set_close_on_finish()


class _Channel(HTTPChannel):
    task_class = _Task

    def writable(self) -> bool:
        """Leave each thread to send its own answer. Otherwise waitress spins over every connection until it is sent."""
        is_left_to_thread = self.requests and self.total_outbufs_len < self.adj.outbuf_high_watermark
        return not is_left_to_thread and bool(super().writable())


def start(app: Flask, listener: socket.socket) -> None:
    """Serve until the program ends. An entry that is cut off is not stored, and its phone sends it again."""
    logging.getLogger("waitress").setLevel(logging.CRITICAL)  # Otherwise waitress would log private addresses.
    server = create_server(
        app,
        sockets=[listener],
        ident="referee",
        connection_limit=_most_connections(),
        asyncore_use_poll=True,
        channel_timeout=15,  # A phone that has gone to sleep gives up its place.
        cleanup_interval=5,
        max_request_body_size=_MOST_READ,
        threads=_THREADS,
    )
    assert isinstance(server, BaseWSGIServer)  # A server with one socket is of this class.
    server.channel_class = _Channel
    threading.Thread(target=server.run, daemon=True).start()
