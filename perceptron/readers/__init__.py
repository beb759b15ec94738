"""Tables, mail and archives, as people really save them, read into labelled rows."""
