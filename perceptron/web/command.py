"""The `perceptron-lab` command."""

import argparse
import logging
import webbrowser
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import ifaddr
from waitress.server import create_server

from perceptron.web.factory import create_app, warm_up
from perceptron.web.settings import from_environment

EVERY_INTERFACE = "0.0.0.0"
LOOPBACK = "127.0.0.1"
THREADS = 8
CONNECTIONS = 1_000  # a class of 200, each browser with a few open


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
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a short queue is no news
    try:
        server = create_server(
            create_app(settings),
            host=host,
            port=options.port,
            threads=THREADS,
            connection_limit=CONNECTIONS,
            asyncore_use_poll=True,
            recv_bytes=256 * 1024,  # the default of 8 KB makes an upload several times slower
            # Above our own limit, so that the app can word the refusal.
            max_request_body_size=5 * settings.limits.upload_bytes,
        )
    except (OSError, ValueError, OverflowError) as error:
        parser.exit(1, f"Cannot listen on {host}, port {options.port}: {error}\n")

    def address(name: str) -> str:
        name = f"[{name}]" if ":" in name else name
        port = getattr(server, "effective_port", options.port)
        return f"http://{name}:{port}/{settings.prefix.strip('/')}"

    here = address(LOOPBACK if host == EVERY_INTERFACE else host)
    print(f"Perceptron Lab is at {here}", flush=True)
    if settings.lan_address:
        print(f"On the local network: {address(settings.lan_address)}", flush=True)
    elif options.lan:
        print("This machine has no address on a local network.", flush=True)
    warm_up()
    if options.open:
        webbrowser.open(here)
    with suppress(KeyboardInterrupt):
        server.run()
