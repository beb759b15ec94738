"""Real values have no boundary. Their chart sets each row's sum against the value it should be."""

from perceptron.charts.boundary import Space, held_out_symbols
from perceptron.charts.style import NEUTRAL, Figure, axis, figure, output_colour
from perceptron.learning.arithmetic import as_floats
from perceptron.learning.rows import Array


def fit_figure(space: Space, sums: Array) -> Figure:
    """The first output's rows, and the diagonal on which they would lie if every sum were right."""
    values = as_floats(space.targets[0])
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
        "marker": {"color": output_colour(0), "symbol": held_out_symbols("circle", space.held)},
    }
    return figure(
        [rows],
        "Each row’s sum against its true value. On the diagonal the two are equal.",
        shapes=[{**diagonal, "line": {"color": NEUTRAL}}],
        xaxis=axis("true value"),
        yaxis=axis("sum"),
    )
