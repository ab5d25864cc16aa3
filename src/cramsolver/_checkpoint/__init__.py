"""Checkpoints: what a solver proves, kept in a file for later runs."""
