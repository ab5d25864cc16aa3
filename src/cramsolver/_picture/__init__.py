"""Pictures of a position: a `Scene` says what to show, and `svg` and `text` draw it."""
