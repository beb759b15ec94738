"""Real values have no boundary. Their chart sets each row's sum against the value it should be."""

from perceptron.charts.boundary import Mark, Space, held_out_symbols
from perceptron.charts.style import NEUTRAL, Figure, axis, figure, output_colour
from perceptron.learning.arithmetic import as_floats
from perceptron.learning.rows import Array


def fit_mark(space: Space, sums: Array, j: int) -> Mark:
    """Output j's rows, and the diagonal on which they would lie if every sum were right."""
    values = as_floats(space.targets[j])
    low, high = float(values.min()), float(values.max())
    diagonal = {"type": "line", "x0": low, "y0": low, "x1": high, "y1": high}
    rows = {
        "type": "scatter",
        "mode": "markers",
        "name": "rows",
        "x": values.tolist(),
        "y": sums.tolist(),
        "customdata": (space.rows + 1).tolist(),
        "hovertemplate": "row %{customdata}",
        "marker": {"color": output_colour(j), "symbol": held_out_symbols("circle", space.held)},
    }
    return {"shapes": [{**diagonal, "line": {"color": NEUTRAL}}], "shade": [], "traces": [rows]}


def fit_figure(_space: Space, mark: Mark) -> Figure:
    return figure(
        [{**trace, "meta": {"moves": True}} for trace in mark["traces"]],
        "Each row’s sum against its true value. On the diagonal the two are equal.",
        shapes=mark["shapes"],
        xaxis=axis("true value"),
        yaxis=axis("sum"),
    )
