"""What any program needs of its machine: limits, signals, and files written whole."""
