"""The lab as it is installed and hosted, outside the checkout."""

import json
import os
import re
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from functools import partial
from http.client import HTTPConnection
from types import SimpleNamespace

import ifaddr
import psutil
import pytest
import requests

from benchmarks.live import ROOT, processes_of, serve, serve_with_gunicorn
from perceptron.web.command import allow_many_connections, lan_address
from perceptron.web.jobs import STREAM


def fetch(url, body=None):
    response = requests.request("POST" if body else "GET", url, json=body, timeout=30)
    response.raise_for_status()
    return response.content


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
        headers = requests.get(f"{server.url}/demo/", timeout=30).headers
        assert headers["Content-Security-Policy"].endswith("frame-ancestors 'self'")


def test_a_server_killed_while_it_trains_leaves_a_cache_that_works(tmp_path):
    # Each text has both labels, so that the training is long and never settles.
    mail = "label,text\n" + "".join(f"spam,win {n}\nham,win {n}\n" for n in range(50_000))
    with serve(PERCEPTRON_CACHE_DIR=str(tmp_path)) as server:
        train = partial(requests.post, f"{server.url}/api/spam/train", timeout=30)
        model = train(data={"corpus": "inbox"}).json()["model"]
        files, watched = {"data": ("mail.csv", mail)}, {"Accept": STREAM}
        with train(files=files, data={"epochs": 100}, headers=watched, stream=True) as job:
            assert "progress" in json.loads(next(job.iter_lines(None)))
            server.process.kill()
    # At worst the kill leaves half a file, under an id that nobody was given.
    (tmp_path / "models" / ("0" * 32)).write_bytes(b"half")
    with serve(PERCEPTRON_CACHE_DIR=str(tmp_path)) as server:
        again = requests.post(f"{server.url}/api/spam/train", data={"corpus": "inbox"}, timeout=30)
        for each in (model, again.json()["model"]):
            email = {"model": each, "text": "Click now to claim your free reward"}
            assert json.loads(fetch(f"{server.url}/api/spam/classify", email))["label"] == "spam"


def test_a_port_that_is_in_use_is_refused_by_name_even_if_the_lab_has_it():
    with serve() as server:
        port = server.url.rpartition(":")[2]
        command = [sys.executable, ROOT / "app.py", "--port", port]
        second = subprocess.run(command, capture_output=True, text=True, timeout=60, check=False)
    assert second.returncode == 1
    assert f"Port {port} is already in use" in second.stderr


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such limit, and no such signals")
@pytest.mark.parametrize("ending", ["SIGINT", "SIGKILL"])
def test_the_command_holds_more_connections_than_a_mac_starts_with_and_leaves_nothing(ending):
    narrow = (
        "import resource as r; r.setrlimit(r.RLIMIT_NOFILE, (256, r.getrlimit(r.RLIMIT_NOFILE)[1]))"
    )
    start = f"{narrow}; from perceptron.web.command import main; main()"
    allow_many_connections()
    with serve(sys.executable, "-c", start, PYTHONPATH=str(ROOT)) as server, ExitStack() as stack:
        for _ in range(700):
            idle = HTTPConnection(server.url.removeprefix("http://"), timeout=30)
            stack.callback(idle.close)
            idle.request("GET", "/healthz")
            assert idle.getresponse().read()
        # In pieces, with no length given, it goes to a job process.
        pieces = iter([b'{"logic": ', b'"A and B"}'])
        assert requests.post(f"{server.url}/api/train", data=pieces, timeout=60).json()["bias"] == [
            "-0.01"
        ]
        family = processes_of(server.process.pid)
        server.process.send_signal(getattr(signal, ending))
        for _ in range(300):
            if not (left := [each for each in family if is_alive(each)]):
                break
            time.sleep(0.1)
        assert left == []


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


def test_the_lan_address_is_the_rooms_not_loopback_or_a_containers(monkeypatch):
    ips = [
        SimpleNamespace(ip=ip) for ip in ("127.0.0.1", ("::1", 0, 0), "172.17.0.1", "192.168.1.7")
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [SimpleNamespace(ips=ips)])
    assert lan_address() == "192.168.1.7"
