"""Our rulesheets, and the interpreter that reads any."""

import json
import math
import tracemalloc

import pytest

from cramsolver import Board, Game
from cramsolver._gamemaster.interpreter import Facts, Interpreter
from cramsolver._gamemaster.recognize import Declined, recognize
from cramsolver._gamemaster.rulesheet import write_rulesheet
from cramsolver._gamemaster.syntax import parse, unparse

SHEET = "\n".join(write_rulesheet(Board(3, 3), misere=False))


def sentences(sheet):
    return [parse(line) for line in sheet.splitlines() if line]


@pytest.mark.parametrize("author", ["gamemaster", "cramsolver"])
def test_a_sheet_plays_as_gamemasters_own_interpreter_did(reference_dir, cli, author):
    folder = reference_dir / "gamemaster"
    theirs, ours = (folder / "cram-4x4.hrf").read_text(), cli("rulesheet", "4x4").output
    rules = Interpreter(sentences(theirs if author == "gamemaster" else ours), math.inf)
    for match in (folder / "matches.jsonl").read_text().splitlines():
        state = {fact for _, fact in rules.answers(("init", "F"), Facts([]))}
        for step in json.loads(match):
            facts = Facts(state)
            assert sorted(map(unparse, state)) == step["state"]
            assert (
                sorted(unparse(a) for _, a in rules.answers(("legal", "A"), facts)) == step["legal"]
            )
            assert bool(rules.answers("terminal", facts)) == step["terminal"]
            goals = rules.answers(("goal", "R", "N"), facts)
            assert {role: int(score) for _, role, score in goals} == step["goal"]
            if step["played"]:
                removed, added = rules.changes(parse(step["played"]), facts)
                state = state - removed | added


@pytest.mark.parametrize("board", ["1x1", "1x2", "3x1", "..#|#..|..#", "2x11"])
def test_the_board_and_the_rule_read_back(cli, board, misere):
    sheet = cli("rulesheet", board, *["--misere"] * misere).output
    game, sides = recognize(sentences(sheet), 0.6 if board == "2x11" else 10)
    assert (game, sides) == (Game(board, misere=misere), {"red": "red", "blue": "blue"})


def test_the_role_that_starts_is_red_whatever_its_name():
    sheet = SHEET.replace("red", "white").replace("init(control(white))", "init(control(blue))")
    assert recognize(sentences(sheet), 10).sides == {"blue": "red", "white": "blue"}


def test_cram_is_known_in_other_words():
    legal = "legal(place(A,B,C,D)) :- free(C,D) & adjacent(A,B,C,D) & ~taken(A,B) % a comment"
    taken = "taken(R,C) :- cell(R,C,M) & (same(M,red) | distinct(M,empty))"
    lines = [line for line in SHEET.splitlines() if not line.startswith("legal")]
    assert recognize(sentences("\n".join([legal, taken, *lines[::-1]])), 10).game == Game("3x3")


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        ("role(blue)", "", "this game has 1"),
        ("role(blue)", "role(blue)\nrole(green)", "this game has 3"),
        ("init(control(red))", "", "exactly one role is in control"),
        ("init(control(red))", "init(control(red))\ninit(step(1))", r"starts with 'step\(1\)'"),
        ("cell(R,C,empty)) :- square", "cell(R,C,b)) :- square", r"no cell\(ROW,COL,empty\)"),
        ("row(3)", "row(31)", "from 1 to 30"),
        ("adjacent(1,1,1,2)", "", r"at the start, Cram's rules give 'legal\(place\(1,1,1,2"),
        ("row(1)", "row(1)\nadjacent(1,1,2,2)", r"its rules give 'legal\(place\(1,1,2,2"),
        (" & free(R2,C2)", "", "its rules give 'legal"),
        ("& free(R2,C2)", "& free(R2,C2) & (control(red) | same(R1,R2))", "Cram's rules give"),
        ("~control(P) & control(Q)", "control(P)", r"then place.*control\(red\)"),
        ("& cell(R2,C2,P)", "", "then place.*Cram's rules give 'cell"),
        ("goal(Q,100)", "goal(Q,75)", r"its rules give 'goal\(\w+,75\)'"),
        ("row(1)", "row(1)\nterminal :- cell(1,1,red) & cell(3,3,red)", "give 'terminal'"),
        ("terminal :- ~playable", "terminal :- evaluate(X,1)", "use 'evaluate'"),
        ("playable :- legal(A)", "playable :- playable", "recurses too deeply"),
        ("playable :- legal(A)", "playable :- p(a)\np(X) :- p(f(X,X))", "too large"),
        ("role(blue)", "role(X)", "unbound"),
        ("playable :- legal(A)", "playable :- " + "row(1) & " * 2000 + "false", "too involved"),
    ],
    ids=lambda text: text[:30],
)
def test_another_game_is_declined_with_the_reason(old, new, why):
    assert old in SHEET
    with pytest.raises(Declined, match=why):
        recognize(sentences(SHEET.replace(old, new)), 10)


def test_rules_that_never_finish_are_declined():
    slow = "role(x) :- " + "".join(f"row(X{i}) & " for i in range(40)) + "false"
    with pytest.raises(Declined, match="within the start clock"):
        recognize(sentences(f"{SHEET}\n{slow}"), 0.1)


def test_a_large_sheet_is_not_held_in_memory():
    board = Board(100, 100).play("a1-b1")
    tracemalloc.start()
    try:
        size = sum(map(len, write_rulesheet(board, misere=False)))
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < size / 10
