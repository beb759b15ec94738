"""Examples, explanations, the lesson, exercises and their marking."""
