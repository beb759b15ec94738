"""The experiment as a short NumPy script that stands alone."""

import inspect
from collections.abc import Callable
from textwrap import indent

import numpy as np

from perceptron.lab.dataset import Dataset
from perceptron.lab.trace_files import USUAL_LENGTH
from perceptron.lab.view import View
from perceptron.learning.arithmetic import as_floats, as_fractions
from perceptron.learning.numbers import write_number
from perceptron.learning.progress import Progress, checkpoint
from perceptron.learning.rows import Array
from perceptron.learning.settings import Settings
from perceptron.limits import Limits
from perceptron.teaching.formulas import rule_formula, rule_in_words

_SCRIPT = '''\
"""A perceptron: {formula}

{words}
"""

{imports}import numpy as np

# The rows in training order, as they were given. Inputs: {names!r}
rows = [
{rows}
]
# For each output: its name, its targets, and its starting weights with the bias last.
outputs = [
{outputs}
]
rate, epochs, margin = {rate}, {epochs}, {margin}
{scale}

def inputs_of(row):
{preparation}
    return np.append(x, 1){as_floats}  # the last input is the 1 that the bias multiplies


def weighted_sum(w, x):
    return np.cumsum(w * x)[-1]  # left to right, as on paper


{difference}

{learning}

def predict(row):
    """The output of each perceptron for a new row, in the units that the rows above are in."""
    sums = [weighted_sum(w, inputs_of(row)) for w in learned]
    return {prediction}
'''

_ALONE = """\
def output(a, t, margin=0):
    a = a - margin if t == 1 else a + margin
    return 1 if ({fires}) else {off}


def count_mistakes(w, T):
    return sum(output(weighted_sum(w, x), t) != t for x, t in zip(X, T))


X, learned = [inputs_of(row) for row in rows], []
for name, T, start in outputs:
    w = np.array(start)
{training}
    learned.append(w)
    print(name, "weights:", *{shown}[:-1], "bias:", {shown}[-1]{wrong})
"""

_JOINT = """\
def output(a, t, margin=0):
    a = a - margin * (t == 1)
    winner = max(range(len(a)), key=lambda j: {rank})  # the first among equals
    return np.where(np.arange(len(a)) == winner, 1, {off})


def all_sums(w, x):
    return np.array([weighted_sum(one, x) for one in w])


def count_mistakes(w, T):
    return sum((output(all_sums(w, x), t) != t).any() for x, t in zip(X, T))


# The outputs compete, so they learn together: w has one row for each.
names, T, start = zip(*outputs)
X, T, w = [inputs_of(row) for row in rows], np.array(T).T, np.array(start)
{training}
learned, wrong = w, count_mistakes(w, T)
for name, w in zip(names, learned):
    print(name, "weights:", *{shown}[:-1], "bias:", {shown}[-1], "rows wrong:", wrong)
"""

_OWN_UNITS = """

def in_own_units(w):
    plain = w[:-1] / spread.astype(w.dtype)
    return np.append(plain, w[-1] - weighted_sum(plain, centre.astype(w.dtype)))
"""

_FIRES = {"off": "a > 0", "on": "a >= 0", "wrong": "a > 0 if a != 0 else t != 1"}
_KEEP = {
    "last": [],
    "averaged": [
        "stretches = groupby(w.tolist() for w in history[1:])  # of steps with the same weights",
        "w = sum(len(list(steps)) * np.array(w) for w, steps in stretches) / len(history[1:])",
    ],
    "pocket": ["w = min(history, key=lambda w: count_mistakes(w, T))  # the pocket weights"],
}


def check_script_length(dataset: Dataset, limits: Limits) -> None:
    numbers = dataset.inputs.size + dataset.targets.size
    limits.check("export_length", USUAL_LENGTH * numbers, "export")


def numpy_script(view: View, limits: Limits, progress: Progress) -> str:
    dataset, run, settings = view.dataset, view.run, view.run.settings
    check_script_length(dataset, limits)
    progress("Writing", 0)
    given, products = dataset.data.inputs[dataset.order], dataset.experiment.products
    # The lab multiplies and scales a small table exactly, even where it then trains in floats.
    prepared = bool(products or dataset.scale)
    exact_rows = run.problem.exact or (prepared and dataset.features.dtype == object)
    numbers, inputs = _writer(exact=run.problem.exact), _writer(exact=exact_rows)

    preparation, scale = ["x = np.array(row)"], ""
    if products:
        preparation.append(f"x = np.append(x, [x[group].prod() for group in {products}])")
    if dataset.scale:
        preparation.append("x = (x - centre) / spread")
        scale = "".join(
            f"{key} = np.array([{inputs(x)}])\n" for key, x in vars(dataset.scale).items()
        )
    own_units = dataset.scale and not dataset.scaling_was_asked_for
    targets = (
        str(list(map(settings.coded, each.tolist()))) if run.has_classes else f"[{numbers(each)}]"
        for each in run.targets
    )
    outputs = zip(dataset.output_names, targets, run.start, strict=True)
    learning = (_JOINT if settings.joint else _ALONE).format(
        fires=_FIRES[settings.tie],
        rank="(a[j], t[j] != 1)" if settings.tie == "wrong" else "a[j]",
        off=settings.off,
        training=indent("\n".join(_training(settings)), "" if settings.joint else "    "),
        shown="in_own_units(w)" if own_units else "w",
        wrong=', "rows wrong:", count_mistakes(w, T)' if run.has_classes else "",
    )
    imports = ["from fractions import Fraction as F\n"] * exact_rows
    imports += ["from itertools import groupby\n"] * (settings.keep == "averaged")
    imports += ["from math import exp\n"] * (not settings.learning_rule.exact)
    return _SCRIPT.format(
        formula=rule_formula(settings),
        words="\n".join(rule_in_words(run)),
        imports="".join(imports) + "\n" * bool(imports),
        names=dataset.data.input_names,
        rows="\n".join(f"    [{inputs(row)}]," for row in given),
        outputs="\n".join(f"    ({name!r}, {t}, [{numbers(w)}])," for name, t, w in outputs),
        rate=numbers(np.array([settings.rate])),
        epochs=len(run.epochs),
        margin=numbers(np.array([settings.margin])),
        scale=scale + (_OWN_UNITS if own_units else ""),
        preparation=indent("\n".join(preparation), "    "),
        as_floats=".astype(float)" if exact_rows and not run.problem.exact else "",
        difference=_difference(settings),
        learning=learning,
        prediction=_prediction(settings) if run.has_classes else "sums",
    )


def _writer(*, exact: bool) -> Callable[[Array], str]:
    def write(values: Array) -> str:
        checkpoint()
        if not exact:
            return ", ".join(map(repr, as_floats(values).tolist()))
        texts = map(write_number, as_fractions(values).tolist())
        return ", ".join(f"F({t})" if t.lstrip("-").isdigit() else f'F("{t}")' for t in texts)

    return write


def _difference(settings: Settings) -> str:
    """The rule's own source, so that the script cannot drift from it."""
    body = inspect.getsource(settings.learning_rule.difference).partition("\n")[2]
    return f"def difference(t, y, a):\n{body}"


def _prediction(settings: Settings) -> str:
    if settings.joint:
        return f"[1 if j == np.argmax(sums) else {settings.off} for j in range(len(sums))]"
    return f"[1 if a {'>=' if settings.tie == 'on' else '>'} 0 else {settings.off} for a in sums]"


def _training(settings: Settings) -> list[str]:
    x = "x" if settings.learn_bias else "np.append(x[:-1], 0)"
    factor = "difference(t, output(a, t, margin), a)"
    if settings.joint:
        factor = "np.array([*map(difference, t, output(a, t, margin), a)], w.dtype)[:, None]"
    sums = "all_sums" if settings.joint else "weighted_sum"
    rows = ["for x, t in zip(X, T):", f"    a = {sums}(w, x)"]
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
