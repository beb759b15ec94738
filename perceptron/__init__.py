"""Watch a perceptron learn."""
