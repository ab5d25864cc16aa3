"""What one search has proved, the hint, the solver, the coach and the review all know.

On 1x8 the first player wins by b1-c1, d1-e1 or f1-g1. Searches that stop short are stand-ins.
"""

import re

import cramsolver as cram

GUESS = {"move": "a1-b1", "wins": None, "remoteness": None}


def stopped_analysis(*losing):
    """An analysis that has proved only that these moves lose."""
    unknown = dict.fromkeys(["winner", "move", "nimber", "remoteness", "shortest", "longest"])
    moves = [
        {"move": move, "wins": False if move in losing else None, "nimber": None}
        for move in map(str, cram.Board(1, 8).moves())
    ]
    return unknown | {"status": "timeout", "reason": "", "regions": [], "moves": moves}


def stopped_review(moves, could_win):
    """A review that knows, before each move, only whether its side `could_win`."""
    return [
        {"move": move, "could_win": could, "wins": None, "better": []}
        for move, could in zip(moves, could_win, strict=True)
    ]


def test_the_hint_and_the_solver_take_the_win_that_the_coach_proved(visit, expect):
    tab = visit("#board=1x8")
    expect(tab(".verdict")).to_have_text("Red wins with best play.")
    best = cram.best_move("1x8")
    tab.answer("best-move", **GUESS)
    tab.press("Hint")
    expect(tab("#note")).to_have_text(f"{best.move} wins, in {best.remoteness} turns.")
    tab.choose("Red", "Solver")
    tab.choose("Blue", "Human")
    expect(tab.moves).to_have_text([f"1. {best.move}"])


def test_a_proved_loss_is_marked_and_never_guessed_and_a_proof_is_kept(visit, expect):
    tab = visit()
    tab.answer("analysis", **stopped_analysis("a1-b1", "e1-f1"))
    tab.answer("best-move", **GUESS)
    tab.start(1, 8)
    tab.tick("Winning moves")
    assert tab.marked("losing") == ["a1-b1", "e1-f1"]
    expect(tab("#lines")).to_contain_text("2 losing moves, with a cross. 5 of 7 moves not proved.")
    tab.tick("Every move")
    expect(tab(".mark.losing")).to_have_text(["", ""])  # and not question marks
    tab.press("Hint")
    expect(tab("#note")).to_contain_text("Try b1-c1. It is a guess")

    tab.answer("best-move", move="f1-g1", wins=True, remoteness=None)
    tab.press("Hint")
    expect(tab(".verdict")).to_have_text("Red wins with best play.")
    tab.answer("analysis", **stopped_analysis("c1-d1"))
    tab.press("Search 10 s more")
    expect(tab("#lines")).to_contain_text("1 winning move, in green. 3 losing moves")

    tab.choose("Blue", "Human")
    tab.play("a1-b1")
    expect(tab(".verdict")).to_have_text("Blue wins with best play.")
    tab.answer("review", moves=stopped_review(["a1-b1"], [None]))
    tab.press("Review")
    expect(tab("#note")).to_have_text(
        "Here red threw away the win with a1-b1. f1-g1 would have kept it."
    )


def test_a_review_tells_the_coach_and_the_hint_by_any_order_of_moves(visit, server, expect):
    moves = ["a1-b1", "k1-l1", "c1-d1"]  # the first two leave 1x8
    better = [str(move) for move in cram.review("1x12", moves)[2].better]
    tab = visit()
    tab.answer("analysis", **stopped_analysis())
    tab.answer("best-move", **GUESS | {"move": "c1-d1"})
    tab.goto(f"{server.url}/#board=1x12&moves={','.join(moves)}&rule=normal")
    expect(tab.moves).to_have_count(3)
    tab.press("Review")
    tab.marked("thrown")
    tab.goto(f"{server.url}/#board=1x12&moves=k1-l1,a1-b1&rule=normal")
    expect(tab.moves).to_have_text(["1. k1-l1", "2. a1-b1"])
    tab.tick("Winning moves")
    assert tab.marked("winning") == better
    tab.press("Hint")
    expect(tab("#note")).to_have_text(f"{better[0]} wins.")
    tab.goto(f"{server.url}/#board=1x12&moves=k1-l1,a1-b1&rule=misere")
    expect(tab(".verdict")).to_have_text("Who wins is not known.")


def test_a_guess_is_marked_when_it_repeats_a_move_and_a_proved_move_is_not(visit, server, expect):
    tab = visit()
    tab.answer("analysis", **stopped_analysis())
    tab.choose("Red", "Solver")
    tab.choose("Blue", "Human")
    tab.goto(f"{server.url}/#board=1x8&moves=b1-c1,e1-f1&at=0&rule=normal")
    expect(tab("h1")).to_have_text("1x8 Cram")
    for wins, text in (None, "1. b1-c1 guess"), (True, "1. b1-c1"):
        tab.answer("best-move", move="b1-c1", wins=wins, remoteness=None)
        tab.press("Let the solver move")
        expect(tab.moves).to_have_text([text])
        expect(tab(".piece.guess")).to_have_count(0 if wins else 1)
        expect(tab("#moves li")).to_have_text([text, re.compile("e1-f1")])
        tab.press("First")
        expect(tab.moves).to_have_count(0)


def test_a_review_says_who_was_winning_only_where_that_is_proved(visit, server, expect):
    moves = ["a1-b1", "c1-d1", "e1-f1", "g1-h1", "i1-j1", "k1-l1"]
    tab = visit()
    tab.answer("analysis", **stopped_analysis())
    tab.goto(f"{server.url}/#board=1x20&moves={','.join(moves)}&rule=normal")
    expect(tab.moves).to_have_count(6)
    for could_win, summary in [
        ([None] * 6, "6 moves could not be judged in time."),
        (
            [True, None, None, None, True, False],
            "Red was winning at the start. Red was winning from move 5, and kept the win. "
            "4 moves could not be judged in time.",
        ),
        ([True, False] * 3, "Red was winning from the start, and kept the win."),
    ]:
        tab.answer("review", moves=stopped_review(moves, could_win))
        tab.press("Review")
        expect(tab("#findings-text")).to_have_text(summary)
