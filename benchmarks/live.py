"""A real server and a real browser on loopback, for benchmarks, browser tests and screenshots."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil
from playwright.sync_api import Browser, sync_playwright

ROOT = Path(__file__).parent.parent
CORPORA = Path(os.environ.get("PERCEPTRON_TEST_FILES", ROOT.parent / "shared")) / "data"
# The browser takes this name to loopback, but trusts it as little as a classroom's plain HTTP.
LAN_NAME = "lab.test"

# Each page, and something that shows once it has its first answer.
FIRST_ANSWERS = {
    "/": ".picture .dots",
    "/logic": ".picture .dots",
    "/data": ".picture .dots",
    "/pictures": ".scene canvas",
    "/spam": "#spam-pulls .total",
    "/lesson": "[data-network] svg",
    "/practice": "#boxes input",
}


@dataclass(frozen=True)
class Server:
    url: str  # with no slash at the end
    process: subprocess.Popen[str]


def serve(*command: str, port: str = "0", **environment: str) -> AbstractContextManager[Server]:
    """Start `python app.py`, or a command like it, with a fresh cache. Port 0 is any free one."""
    command = command or (sys.executable, str(ROOT / "app.py"))
    return _started([*command, "--port", port], environment)


@contextmanager
def serve_warm(**environment: str) -> Iterator[Server]:
    """A server that has finished loading its libraries, which it does for its first seconds."""
    with serve(**environment) as server:
        wait_until_idle(server)
        yield server


def processes_of(pid: int) -> list[psutil.Process]:
    parent = psutil.Process(pid)
    return [parent, *parent.children(recursive=True)]


def cpu_seconds(server: Server) -> float:
    """The processor's time that the server's present processes have used."""
    total = 0.0
    for each in processes_of(server.process.pid):
        with suppress(psutil.NoSuchProcess):
            total += sum(each.cpu_times()[:2])
    return total


def wait_until_idle(server: Server) -> None:
    before = -1.0
    while abs((now := cpu_seconds(server)) - before) > 0.015:
        before = now
        time.sleep(0.3)


def serve_with_gunicorn(**environment: str) -> AbstractContextManager[Server]:
    """Start the command that docs/hosting.md gives."""
    config = "python:perceptron.web.gunicorn_config"
    command = [sys.executable, "-m", "gunicorn", "--config", config]
    return _started(command, {"PORT": "0", "PYTHONPATH": str(ROOT), **environment})


@contextmanager
def _started(command: list[str], environment: dict[str, str]) -> Iterator[Server]:
    with tempfile.TemporaryDirectory() as folder:
        settings = {**os.environ, "PERCEPTRON_CACHE_DIR": folder, **environment}
        with subprocess.Popen(
            command,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            env=settings,
            cwd=folder,
        ) as process:
            assert process.stdout
            # What the server says once it is up is a fault's traceback, so pass it on.
            echo = threading.Thread(
                target=sys.stderr.writelines, args=(process.stdout,), daemon=True
            )
            try:
                url = next(
                    found[0] for line in process.stdout if (found := re.search(r"http://\S+", line))
                )
                echo.start()
                yield Server(url.rstrip("/"), process)
            finally:
                with suppress(psutil.NoSuchProcess):
                    for each in processes_of(process.pid):
                        with suppress(psutil.NoSuchProcess):
                            each.kill()
                if echo.is_alive():
                    echo.join()


def peak_megabytes(pid: int) -> float:
    """The most memory that a process, or the largest of its descendants, has held. Linux only."""
    statuses = (Path(f"/proc/{each.pid}/status").read_text() for each in processes_of(pid))
    peaks = (re.search(r"VmHWM:\s+(\d+)", status) for status in statuses)
    return max(int(peak[1]) for peak in peaks if peak) / 1024


def total_megabytes(pid: int) -> float:
    """What a process and its descendants hold now, with shared pages counted once. Linux only."""
    total = 0
    for each in processes_of(pid):
        with suppress(psutil.NoSuchProcess):
            total += each.memory_full_info().pss
    return total / 2**20


@contextmanager
def chromium() -> Iterator[Browser]:
    """The Chromium on PATH if there is one, else Playwright's own."""
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    with sync_playwright() as playwright:
        # Software WebGL draws the 3D chart on machines with no graphics card.
        options = ["--enable-unsafe-swiftshader", f"--host-resolver-rules=MAP {LAN_NAME} 127.0.0.1"]
        browser = playwright.chromium.launch(executable_path=path, args=options)
        yield browser
        browser.close()
