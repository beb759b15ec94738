"""Results as Plotly figures. They are plain dicts, which cost a hundredth of plotly.express."""
