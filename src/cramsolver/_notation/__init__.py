"""Boards and moves as users write them, read into plain grids."""
