"""Gamemaster, Stanford's general game playing site: its language, its rulesheets and a player."""
