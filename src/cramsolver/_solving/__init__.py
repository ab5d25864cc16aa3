"""Puts questions to the core, and builds results from its answers."""
