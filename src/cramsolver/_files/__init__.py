"""Files of boards: `source` decodes, `detect` finds the format, and a module reads each format."""
