"""The `perceptron-lab` command.

This process only looks after the workers. It imports none of the lab, so that they start at once.
"""

import argparse
import errno
import multiprocessing
import os
import socket
import sys
import threading
import time
import webbrowser
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

import ifaddr
from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.http import HTTP1Settings
from granian.log import LogLevels

from perceptron.web.settings import HostSettings, from_environment

EVERY_INTERFACE = "0.0.0.0"
LOOPBACK = "127.0.0.1"
WORKERS = 2
THREADS = 2_048  # a request that waits for its job, or for a slow sender, holds one
WAITING_CONNECTIONS = 4_096
IDLE_SECONDS = 120
OPEN_FILES = (65_536, 10_240)  # the second is as many as macOS may allow


def lan_address() -> str:
    """This machine's address on the local network, or "" if it is on none."""
    found = [each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips]
    usable = [ip for ip in found if isinstance(ip, str) and not ip.startswith(("127.", "169.254."))]
    # 172.x is more often a container's bridge than the room's network.
    return min(usable, key=lambda ip: ip.startswith("172."), default="")


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="perceptron-lab", description="Serve Perceptron Lab.")
    parser.add_argument("--host", help=f"the address to listen on (default {LOOPBACK})")
    parser.add_argument("--port", type=int, default=8000, help="default 8000; 0 picks a free one")
    parser.add_argument("--open", action="store_true", help="open the lab in a browser")
    parser.add_argument("--lan", action="store_true", help="serve the local network too")
    options = parser.parse_args(arguments)

    host = options.host or (EVERY_INTERFACE if options.lan else LOOPBACK)
    settings = from_environment()
    if host == EVERY_INTERFACE and not settings.lan_address:
        settings = replace(settings, lan_address=lan_address())
    try:
        address, port = _free_address(host, options.port)
    except (OSError, OverflowError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            advice = "Stop the program that has it, or choose another with --port."
            parser.exit(1, f"Port {options.port} is already in use. {advice}\n")
        parser.exit(1, f"Cannot listen on {host}, port {options.port}: {error}\n")

    def url(name: str) -> str:
        name = f"[{name}]" if ":" in name else name
        return f"http://{name}:{port}/{settings.prefix.strip('/')}"

    def announce() -> None:
        here = {EVERY_INTERFACE: LOOPBACK, "::": "::1"}.get(host, host)
        _wait_for(here, port)
        print(f"Perceptron Lab is at {url(here)}", flush=True)
        if settings.lan_address:
            print(f"On the local network: {url(settings.lan_address)}", flush=True)
        elif options.lan:
            print("This machine has no address on a local network.", flush=True)
        if options.open:
            webbrowser.open(url(here))

    allow_many_connections()
    threading.Thread(target=announce, daemon=True).start()
    _serve(address, port, partial(_load_app, settings))


def _free_address(host: str, port: int) -> tuple[str, int]:
    """Granian shares a port with any other Granian that has it, so try the port by ourselves."""
    family, *_, address = min(socket.getaddrinfo(host, None, type=socket.SOCK_STREAM))
    with socket.create_server((str(address[0]), port), family=family) as probe:
        return str(address[0]), probe.getsockname()[1]


def _wait_for(host: str, port: int) -> None:
    while True:
        with suppress(OSError), socket.create_connection((host, port), timeout=1):
            return
        time.sleep(0.01)


def allow_many_connections() -> None:
    """Each browser keeps six connections open, and a Mac starts a program with room for 256."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        for wanted in OPEN_FILES:
            most = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
            with suppress(ValueError, OSError):
                return resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, most), hard))
    return None


def _serve(address: str, port: int, load_app: Callable[[], Any]) -> None:
    # Our arrays are too small to gain from BLAS's threads, which would spin on a class's cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    workers = 1 if sys.platform == "win32" else min(WORKERS, os.cpu_count() or 1)
    Granian(
        "perceptron-lab",
        address=address,
        port=port,
        interface=Interfaces.WSGI,
        workers=int(os.environ.get("WEB_CONCURRENCY", workers)),
        blocking_threads=THREADS,
        backlog=WAITING_CONNECTIONS,
        backpressure_timeout=10_000,
        http=HTTPModes.http1,
        http1_settings=HTTP1Settings(header_read_timeout=1000 * IDLE_SECONDS),
        websockets=False,
        log_level=LogLevels.error,
        respawn_failed_workers=True,
        workers_kill_timeout=1,
    ).serve(target_loader=load_app, wrap_loader=False)


def _load_app(settings: HostSettings) -> Any:
    """Runs in each worker."""
    from perceptron.web.factory import create_app
    from perceptron.web.warming import warm_up

    def leave_with_the_command() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)  # it was killed, and nothing else would free the port

    threading.Thread(target=leave_with_the_command, daemon=True).start()
    app = create_app(settings)
    warm_up()
    return app
