"""The Flask app. It may import anything, and nothing imports it."""
