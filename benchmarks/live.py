"""A real server and a real browser on loopback, for benchmarks, browser tests and screenshots."""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

ROOT = Path(__file__).parent.parent
CORPORA = Path(os.environ.get("PERCEPTRON_TEST_FILES", ROOT.parent / "shared")) / "data"


@dataclass(frozen=True)
class Server:
    url: str  # with no slash at the end
    process: subprocess.Popen[str]


@contextmanager
def serve(*command: str, **environment: str) -> Iterator[Server]:
    """Start `python app.py`, or another command that prints its address, with a fresh cache."""
    command = command or (sys.executable, str(ROOT / "app.py"))
    with tempfile.TemporaryDirectory() as folder:
        settings = {**os.environ, "PERCEPTRON_CACHE_DIR": folder, **environment}
        with subprocess.Popen(
            [*command, "--port", "0"], stdout=subprocess.PIPE, text=True, env=settings, cwd=folder
        ) as process:
            try:
                assert process.stdout
                yield Server(process.stdout.readline().split()[-1].rstrip("/"), process)
            finally:
                process.kill()


@contextmanager
def chromium() -> Iterator[Browser]:
    """The Chromium on PATH if there is one, else Playwright's own."""
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    with sync_playwright() as playwright:
        # Software WebGL draws the 3D chart on machines with no graphics card.
        browser = playwright.chromium.launch(
            executable_path=path, args=["--enable-unsafe-swiftshader"]
        )
        yield browser
        browser.close()
