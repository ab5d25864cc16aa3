import time

import pytest

import cramsolver as cram
from cramsolver._gamemaster.player import Match, answer
from cramsolver._gamemaster.rulesheet import write_rulesheet
from cramsolver._gamemaster.syntax import BadEpilog

SOLVER = cram.Solver(threads=1)
RULES = ",".join(filter(None, write_rulesheet(cram.Board(2, 3), misere=False)))


def choose(game, seconds):
    return SOLVER.best_move(game.board, seconds=seconds, misere=game.misere)


def send(body, match=None, chooser=choose, waited=0):
    return answer(f"message(7,manager,me,{body})", match, time.monotonic() - waited, chooser)


def test_a_reply_repeats_the_id():
    assert send("ping()").reply == "message(7,me,manager,ready)"


def test_names_may_be_any_symbols():
    start = f"start(red-player,ruleset({RULES.replace('red', 'red-player')}),10,10)"
    reply, match, _ = answer(f"message(7,a/b,c++-2,{start})", None, time.monotonic(), choose)
    assert (reply, match.side) == ("message(7,c++-2,a/b,ready)", "red")


def test_gamemasters_own_start_message(reference_dir):
    message = (reference_dir / "gamemaster" / "start-message.txt").read_text()
    reply, match, _ = answer(message, None, time.monotonic(), choose)
    assert reply == "message(2,cramsolver,manager,ready)"
    assert match == Match(cram.Game("4x4"), "red", 10)


@pytest.mark.parametrize("side", ["red", "blue"])
def test_on_4x4_it_wins_every_line_that_can_be_won(side):
    """Blue can always win. Red must win from the moment that blue lets it."""
    seen, wins = set(), 0

    def explore(match, last_action, must_win):
        nonlocal wins
        reply, match, _ = send(f"play({last_action})", match)
        game = match.game
        if game.winner:
            assert game.winner == side or not must_win
            wins += game.winner == side
        elif game.turn == side:
            action = reply.removeprefix("message(7,me,manager,").removesuffix(")")
            explore(match, action, must_win or SOLVER.solve(game.board).first_wins)
        elif (game.board, must_win) not in seen:
            assert reply is None
            seen.add((game.board, must_win))
            for action in game.actions():
                explore(match, action, must_win)

    explore(Match(cram.Game("4x4"), side, 10), "[]", side == "blue")
    assert wins > 100


def test_only_the_managers_word_changes_the_game():
    match = send(f"start(red,ruleset({RULES}),10,10)").match
    reply, match, _ = send("play([])", match)
    assert match.game.moves == []
    replacement = next(action for action in match.game.actions() if action not in reply)
    assert send(f"play({replacement})", match).match.game == cram.Game("2x3", [replacement])


@pytest.mark.parametrize(
    ("clock", "waited", "most"), [(10, 0, 8), (1, 0, 0.5), (10, 5, 3), (2, 9, 0)]
)
def test_it_thinks_for_less_than_the_clock_has_left(clock, waited, most):
    given = []

    def note_the_time(game, seconds):
        given.append(seconds)
        return choose(game, 0)

    assert send("play([])", Match(cram.Game("2x2"), "red", clock), note_the_time, waited).reply
    assert most / 2 <= given[0] <= most


@pytest.mark.parametrize(
    ("body", "note"),
    [
        ("abort()", "aborted"),
        ("stop(place(2,1,2,2))", "We won"),
        ("play(place(1,1,2,1))", "Out of step"),
        ("play([])", "Out of step"),
    ],
)
def test_a_match_ends_in_silence(body, note):
    result = send(body, Match(cram.Game("2x2", ["a1-b1"]), "blue", 10))
    assert result[:2] == (None, None)
    assert note in result.note


@pytest.mark.parametrize(
    ("start", "why"),
    [
        ("start(x,ruleset(role(x)),10,10)", "Cram has 2 roles, and this game has 1"),
        (f'start("<b>",ruleset({RULES}),10,10)', "it has no role 'b'"),
    ],
    ids=["solitaire", "role"],
)
def test_a_declined_game_replaces_the_last_match(start, why):
    reply, match, _ = send(start, Match(cram.Game("2x2"), "red", 10))
    assert reply.startswith('message(7,me,manager,decline("')
    assert why in reply
    assert send("play([])", match).reply is None


@pytest.mark.parametrize("body", ["dance()", "play()", "start(red,ruleset(),soon,10)"])
def test_a_strange_message_is_an_error(body):
    with pytest.raises(BadEpilog):
        send(body)
