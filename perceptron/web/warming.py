"""Getting ready for heavy work before anyone needs it."""

import gc
import sys
import threading
from importlib import import_module

from perceptron.learning.warming import compile_usual_loops
from perceptron.readers.picture_files import compile_reader
from perceptron.web.job_process import idle_processes

LATE_IMPORTS = (
    "perceptron.readers.logic",
    "perceptron.readers.number_table",
    "perceptron.web.spam_mail",
)
SWITCH_SECONDS = 0.001  # for which a slow request may keep a quick one from Python, at a time
YOUNG_OBJECTS = 20_000  # more than an answer makes, so that most need no collection


def warm_up() -> None:
    """For a server that already answers."""

    def get_ready() -> None:
        load_libraries()
        import_module("scipy.optimize")  # a gate's verdict needs it, and few slow jobs do
        idle_processes.warm_one()  # on a first start it compiles, where that holds up no request
        compile_loops()

    sys.setswitchinterval(SWITCH_SECONDS)
    threading.Thread(target=get_ready, daemon=True).start()


def load_libraries() -> None:
    for name in LATE_IMPORTS:
        import_module(name)


def compile_loops() -> None:
    from perceptron.spam.training import train_filter

    compile_usual_loops()
    compile_reader()
    train_filter(recipe="strong")
    gc.freeze()  # or each full collection would walk the libraries' objects again
    gc.set_threshold(YOUNG_OBJECTS)
