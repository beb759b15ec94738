"""A class that answers back: rooms, their activities, and the store that holds them."""
