"""The experiment as a short NumPy script that stands alone."""

from perceptron.lab.scenery import Scenery
from perceptron.lab.trace_files import USUAL_LENGTH
from perceptron.learning.arithmetic import as_floats
from perceptron.learning.numbers import write_number
from perceptron.learning.rows import Array
from perceptron.learning.settings import Settings
from perceptron.limits import Limits
from perceptron.teaching.formulas import conventions_in_words, rule_formula

_FIRES = {"off": "a > 0", "on": "a >= 0", "wrong": "a > 0 if a != 0 else t != 1"}
_KEEP = {
    "last": [],
    "averaged": ["w = sum(history[1:]) / len(history[1:])  # the averaged weights"],
    "pocket": ["w = min(history, key=lambda w: count_mistakes(w, T))  # the pocket weights"],
}

_SCRIPT = '''\
"""A perceptron: {formula}

{words}
"""

{imports}import numpy as np

# The rows in training order. The last input is the 1 that the bias multiplies.
# Inputs: {names!r}
X = np.array([
{inputs}
])
# For each output: its name, its targets, and its starting weights with the bias last.
outputs = [
{outputs}
]
rate, epochs = {rate}, {epochs}


def weighted_sum(w, x):
    return np.cumsum(w * x)[-1]  # left to right, as on paper


def output(a, t):
    return 1 if ({fires}) else {off}


def count_mistakes(w, T):
    return sum(output(weighted_sum(w, x), t) != t for x, t in zip(X, T))


for name, T, start in outputs:
    w = np.array(start)
{training}
    print(name, "weights:", *w[:-1], "bias:", w[-1], "rows wrong:", count_mistakes(w, T))
'''


def numpy_script(scenery: Scenery, limits: Limits) -> str:
    run, settings = scenery.run, scenery.run.settings
    limits.check("export_length", USUAL_LENGTH * (run.inputs.size + run.targets.size), "export")
    exact = run.numbers.exact

    def numbers(values: Array) -> str:
        if exact:
            texts = map(write_number, values.tolist())
            return ", ".join(f"F({t})" if t.lstrip("-").isdigit() else f'F("{t}")' for t in texts)
        return ", ".join(map(repr, as_floats(values).tolist()))

    outputs = zip(scenery.dataset.output_names, run.targets.tolist(), run.start, strict=True)
    return _SCRIPT.format(
        formula=rule_formula(settings),
        words="\n".join(conventions_in_words(settings)),
        imports="from fractions import Fraction as F\n\n" if exact else "",
        names=scenery.dataset.input_names,
        inputs="\n".join(f"    [{numbers(row)}, 1]," for row in run.inputs),
        outputs="\n".join(
            f"    ({name!r}, {list(map(settings.coded, targets))}, [{numbers(start)}]),"
            for name, targets, start in outputs
        ),
        rate=f'F("{write_number(settings.rate)}")' if exact else repr(float(settings.rate)),
        epochs=len(run.epochs),
        fires=_FIRES[settings.tie],
        off=settings.off,
        training="\n".join(f"    {line}" for line in _training(settings)),
    )


def _training(settings: Settings) -> list[str]:
    factor = {
        "perceptron": "(t - output(a, t))",
        "mistake": "(output(a, t) != t) * (1 if t == 1 else -1)",
        "lms": "(t - a)",
    }[settings.rule]
    x = "x" if settings.learn_bias else "np.append(x[:-1], 0)"
    rows = ["for x, t in zip(X, T):", "    a = weighted_sum(w, x)"]
    remember = [] if settings.keep == "last" else ["history.append(w)"]
    if settings.update == "online":
        epoch = [*rows, f"    w = w + rate * {factor} * {x}", *(f"    {line}" for line in remember)]
    else:
        epoch = [
            "total = 0",
            *rows,
            f"    total = total + {factor} * {x}",
            "w = w + rate * total",
            *remember,
        ]
    return [
        *(["history = [w]"] if remember else []),
        "for epoch in range(epochs):",
        *(f"    {line}" for line in epoch),
        *_KEEP[settings.keep],
    ]
