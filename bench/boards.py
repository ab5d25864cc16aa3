"""The boards that are reported. The model is trained and tuned on others."""

import random

RECTANGLES = ["5x8", "3x15", "4x11", "5x9"]


def irregular() -> list[str]:
    """Twelve seeded positions of 40 free cells, each in a box of one word."""
    rng = random.Random("report")
    diagrams = []
    for rows, cols in [(3, 15), (4, 11), (5, 9), (6, 7), (6, 8), (7, 7)] * 2:
        marks = ["."] * 40 + ["#"] * (rows * cols - 40)
        rng.shuffle(marks)
        diagrams.append(
            "|".join("".join(marks[at : at + cols]) for at in range(0, len(marks), cols))
        )
    return diagrams


SETS = {"rectangles": RECTANGLES, "irregular": irregular()}
