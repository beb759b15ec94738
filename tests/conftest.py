import os
import shutil
import subprocess
from pathlib import Path

import pytest
from hypothesis import settings

from perceptron.web import jobs
from perceptron.web.factory import create_app
from perceptron.web.settings import HostSettings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# Whether a request is slow must not depend on how busy the machine is. See test_jobs.py.
jobs.QUICK_SECONDS = 600

ROOT = Path(__file__).parent.parent
SHARED = Path(os.environ.get("PERCEPTRON_TEST_FILES", ROOT.parent / "shared"))


@pytest.fixture(scope="session")
def outside():
    """Gives the path of a test file that is not ours to ship, or skips the test."""

    def find(name):
        if not (SHARED / name).exists():
            pytest.skip(f"{name} is absent: see PERCEPTRON_TEST_FILES in docs/architecture.md")
        return SHARED / name

    return find


@pytest.fixture(scope="session")
def corpus(outside):
    return lambda name: outside(f"data/{name}")


@pytest.fixture(scope="session")
def make_app(tmp_path_factory):
    """Builds an app with a cache of its own, and any other host settings."""

    def make(**settings):
        settings.setdefault("cache_dir", tmp_path_factory.mktemp("cache"))
        return create_app(HostSettings(**settings))

    return make


@pytest.fixture(scope="session")
def client(make_app):
    return make_app().test_client()


@pytest.fixture(scope="module")
def redis_url(tmp_path_factory):
    program = shutil.which("redis-server") or pytest.skip("redis-server is not installed")
    place = tmp_path_factory.mktemp("redis") / "s"
    command = [program, "--port", "0", "--unixsocket", place, "--save", ""]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=place.parent) as server:
        assert any("ready to accept" in line.lower() for line in server.stdout)
        yield f"unix://{place}"
        server.kill()
