"""Exercises made from a seed, and marking that says what went wrong."""
