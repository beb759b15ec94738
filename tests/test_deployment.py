"""The lab as it is installed and hosted, outside the checkout."""

import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace
from urllib.request import Request, urlopen

import ifaddr
import pytest

from benchmarks.live import ROOT, serve, serve_with_gunicorn
from perceptron.web.command import lan_address


def fetch(url, body=None):
    with urlopen(Request(url, body and json.dumps(body).encode()), timeout=30) as response:
        return response.read()


def test_an_installed_wheel_serves_the_whole_app(tmp_path):
    run = {"check": True, "capture_output": True}
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, **run
    )
    (wheel,), site = tmp_path.glob("*.whl"), tmp_path / "site"
    subprocess.run(
        [
            sys.executable,
            "-m",
            "pip",
            "install",
            "--no-index",
            "--no-deps",
            "--target",
            site,
            wheel,
        ],
        **run,
    )
    with serve(
        sys.executable, str(site / "bin" / "perceptron-lab"), PYTHONPATH=str(site)
    ) as server:
        assert server.url.startswith("http://127.0.0.1:")
        for path in ("/", "/logic", "/data", "/spam", "/lesson", "/practice"):
            for asset in re.findall(r'"(/static/.*?)"', fetch(server.url + path).decode()):
                assert fetch(server.url + asset)
        assert json.loads(fetch(f"{server.url}/api/train", {"logic": "A and B"}))["bias"] == [
            "-0.01"
        ]


@pytest.mark.skipif(os.name == "nt", reason="gunicorn does not run on Windows")
def test_gunicorn_gives_each_visitor_their_own_answer_under_a_prefix():
    with serve_with_gunicorn(
        PERCEPTRON_PREFIX="/demo", PERCEPTRON_FRAME_ANCESTORS="'self'"
    ) as server:

        def bias(rate):
            return json.loads(
                fetch(f"{server.url}/demo/api/train", {"logic": "A and B", "rate": rate})
            )["bias"]

        with ThreadPoolExecutor(8) as pool:
            assert list(pool.map(bias, range(1, 41))) == [[str(-rate)] for rate in range(1, 41)]
        with urlopen(f"{server.url}/demo/") as response:
            assert response.headers["Content-Security-Policy"].endswith("frame-ancestors 'self'")


def test_the_lan_address_is_the_rooms_not_loopback_or_a_containers(monkeypatch):
    ips = [
        SimpleNamespace(ip=ip) for ip in ("127.0.0.1", ("::1", 0, 0), "172.17.0.1", "192.168.1.7")
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [SimpleNamespace(ips=ips)])
    assert lan_address() == "192.168.1.7"
