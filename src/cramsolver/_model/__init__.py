"""The values: boards, games and results. Nothing here searches."""
