"""The rows that are spelt out for speed are the rows that the libraries would write."""

import csv
import io
import json

import pytest

import cramsolver as cram
from cramsolver._cli.output import print_solutions
from cramsolver._cli.progress import ProgressLine

BOARDS = ["2x2", "1x1", "3x4", "..#|...", ".#..|", "30x31", "..?"]


@pytest.fixture(params=[{}, {"nimber": True}, {"misere": True}], ids=str)
def solutions(request):
    return list(cram.solve_many(BOARDS, **request.param))


def test_json_rows(solutions, capsys):
    print_solutions(solutions, "json", ProgressLine())
    assert capsys.readouterr().out.splitlines() == [json.dumps(s.to_dict()) for s in solutions]


def test_csv_rows(solutions, capsys):
    print_solutions(solutions, "csv", ProgressLine())
    expected = io.StringIO()
    writer = csv.DictWriter(expected, solutions[0].to_dict(), lineterminator="\n")
    writer.writeheader()
    writer.writerows(s.to_dict() | {"misere": json.dumps(s.misere)} for s in solutions)
    assert capsys.readouterr().out == expected.getvalue()
