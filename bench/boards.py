"""The boards that are reported. The model is trained and tuned on others."""

import random

RECTANGLES = ["5x8", "3x15", "4x11", "5x9"]
BOXES = [(3, 15), (4, 11), (5, 9), (6, 7), (6, 8), (7, 7)]


def irregular(free: int = 40, boxes: list[tuple[int, int]] = BOXES) -> list[str]:
    """Twelve seeded positions of so many free cells, each in a box of one word."""
    rng = random.Random("report")
    diagrams = []
    for rows, cols in boxes * (12 // len(boxes)):
        marks = ["."] * free + ["#"] * (rows * cols - free)
        rng.shuffle(marks)
        diagrams.append(
            "|".join("".join(marks[at : at + cols]) for at in range(0, len(marks), cols))
        )
    return diagrams


SETS = {"rectangles": RECTANGLES, "irregular": irregular()}

# Searches of up to a second or two.
SHORT = irregular(43, [(4, 12), (5, 9), (5, 10), (6, 8)])

# Searches of some seconds, by whether play is misère.
LONG = {
    False: irregular(46, [(4, 12), (5, 10), (6, 8), (7, 7)]),
    True: irregular(42, [(4, 11), (5, 9), (4, 12), (6, 8)]),
}

CLUSTER = ["6x7", "3x16", *LONG[False][:4]]
