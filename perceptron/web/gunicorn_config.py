"""For a public demo: gunicorn --config python:perceptron.web.gunicorn_config"""

import os

from perceptron.web.command import allow_many_connections
from perceptron.web.warming import warm_up

wsgi_app = "perceptron.web.factory:create_app()"
bind = f"{os.environ.get('HOST', '127.0.0.1')}:{os.environ.get('PORT', '8000')}"
workers = int(os.environ.get("WEB_CONCURRENCY", "2"))
worker_class = "gthread"
threads = 128  # a request that waits for its job holds one
worker_connections = 10_000
control_socket_disable = True  # nothing to look after, and no file in the home folder
keepalive = 75  # longer than proxies keep theirs, so that they never reuse a closing connection


def on_starting(_server: object) -> None:
    allow_many_connections()


def post_worker_init(_worker: object) -> None:
    warm_up()
