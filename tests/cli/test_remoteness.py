import csv
import json

import pytest
from brute_force import BruteForce
from positions import scattered


def test_solve_gives_the_remoteness_of_brute_force(cli, misere):
    games = [BruteForce(scattered(seed, 4, 4, seed)) for seed in range(16)]
    boards = [game.diagram(game.start) for game in games]
    result = cli("solve", *boards, "--remoteness", "--format", "json", *["--misere"] * misere)
    found = [json.loads(line)["remoteness"] for line in result.stdout.splitlines()]
    assert found == [game.value(game.start, misere).remoteness for game in games]


@pytest.mark.usefixtures("small_boards_in_time")
def test_a_board_without_a_remoteness_keeps_its_winner_and_its_column(cli):
    boards = "..?", "12x12", "40x40", "1x4"
    result = cli("solve", *boards, "--remoteness", "--timeout", "0.2", "--format", "csv")
    header, *rows = csv.reader(result.stdout.splitlines())
    assert header[:-1] == cli("solve", "1x4", "--format", "csv").stdout.split()[0].split(",")
    places = [header.index(name) for name in ("status", "winner", "remoteness")]
    assert [[row[place] for place in places] for row in rows] == [
        ["invalid", "", ""],
        ["timeout", "second", ""],
        ["too_large", "second", ""],
        ["solved", "first", "1"],
    ]


def test_a_checkpoint_keeps_the_remoteness(cli, tmp_path):
    command = "solve", "5x6", "--remoteness", "--checkpoint", str(tmp_path / "kept")
    first, again = (json.loads(cli(*command, "--format", "json").stdout) for _ in range(2))
    assert (first["remoteness"], again["remoteness"], again["nodes"]) == (15, 15, 0)
