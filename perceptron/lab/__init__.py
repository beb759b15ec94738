"""An experiment as a value, and the way from it to everything that a page shows."""
