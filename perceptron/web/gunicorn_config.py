"""For a public demo: gunicorn --config python:perceptron.web.gunicorn_config"""

import os

from perceptron.web.factory import warm_up

wsgi_app = "perceptron.web.factory:create_app()"
bind = f"{os.environ.get('HOST', '127.0.0.1')}:{os.environ.get('PORT', '8000')}"
workers = int(os.environ.get("WEB_CONCURRENCY", "2"))
worker_class = "gthread"
threads = 8
control_socket_disable = True  # nothing to look after, and no file in the home folder
keepalive = 75  # longer than proxies keep theirs, so that they never reuse a closing connection


def post_worker_init(_worker: object) -> None:
    warm_up()
