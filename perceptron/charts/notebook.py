"""The figures as Plotly's own objects, for use outside the page."""

from typing import Any, Self

from perceptron.charts.style import Figure


class Figures(dict[str, Any]):
    """Figures by name. As the last value of a notebook's cell, it shows them all."""

    @classmethod
    def of(cls, figures: dict[str, Figure]) -> Self:
        import plotly.graph_objects as go

        made = cls({name: go.Figure(figure) for name, figure in figures.items()})
        for name, figure in made.items():
            figure.update_layout(title=name.capitalize(), template="simple_white")
            if name == "weights":  # the page shows one output at a time; here the legend chooses
                figure.update_layout(showlegend=True)
                figure.update_traces(visible="legendonly", selector={"visible": False})
        return made

    def _ipython_display_(self) -> None:
        for figure in self.values():
            figure.show()
