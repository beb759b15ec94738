"""What all charts share. The page adds its theme's text and grid colours when it draws them."""

import html
from typing import Any

Figure = dict[str, Any]

# Mid-tones that stand out on both themes and stay apart under colour blindness.
# The layout hands them to the style sheets, so one colour means one thing everywhere.
ON = "#d55e00"  # fires, 1, spam, a positive term; always with a circle
OFF = "#2b83c9"  # does not fire, 0, ham, a negative term; always with a square
MISTAKE = "#d6336c"  # errors; always with a cross
NEUTRAL = "#85858f"  # the bias, pinned runs, guides
OUTPUTS = (
    *("#7160dc", "#0f9675", "#a88400", "#c45fa8", "#5f8f1f", "#a9714b", "#3f939c", "#7480b8"),
    *("#b552e0", "#3f9b4b", "#8c8a45", "#c06f7e", "#6b73f0", "#b9772a", "#5d8d7a", "#9b7a9b"),
)


def output_colour(j: int) -> str:
    return OUTPUTS[j % len(OUTPUTS)]


def label(text: str) -> str:
    """Users' text for a title, a name or a tick. Plotly reads these as HTML and as templates."""
    return html.escape(text, quote=False).replace("%", "&#37;").replace("$", "&#36;")


def axis(title: str, **more: Any) -> dict[str, Any]:
    return {"title": {"text": label(title)}, **more}


def figure(data: list[dict[str, Any]], summary: str, **layout: Any) -> Figure:
    """`summary` says in a sentence what the chart shows, for those who cannot see it."""
    return {"data": data, "layout": {"meta": {"summary": summary}, **layout}}
