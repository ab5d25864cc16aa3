"""No game is lost: tabs, storage, files and links."""

import json
import re

import pytest
from browsing import DESKTOP, SAMPLES, Tab

import cramsolver as cram

SAVED = json.loads((SAMPLES / "game-v1.json").read_text())
TWO_MOVES = "#board=4x4&moves=a1-b1,c1-c2"


@pytest.fixture
def with_storage(new_context, server):
    def visit(items):
        items = [{"name": name, "value": value} for name, value in items.items()]
        stored = {"cookies": [], "origins": [{"origin": server.url, "localStorage": items}]}
        return Tab(new_context(**DESKTOP, storage_state=stored), server.url)

    return visit


def earlier_games(tab):
    tab("#earlier").click()
    return tab("#games button")


def test_two_tabs_each_keep_their_game(visit, server, expect):
    older = visit(TWO_MOVES)
    older.choose("Blue", "Human")
    newer = Tab(older.context, server.url)
    expect(newer.moves).to_have_count(2)
    newer.start(3, 5)
    newer.play("e1-e2")
    older.play("a2-a3")
    older.choose("Style", "Dots")
    for tab in older, newer:
        tab.reload()
    expect(older.moves).to_have_text(["1. a1-b1", "2. c1-c2", "3. a2-a3"])
    expect(newer.moves).to_have_text(["1. e1-e2"])
    expect(newer("#board")).to_have_class(re.compile("squares"))
    newer.close()
    expect(earlier_games(older)).to_have_text([re.compile("3x5 1 move, to e1-e2")])
    older("#games button").click()
    expect(older.moves).to_have_text(["1. e1-e2"])


def test_start_keeps_the_game_of_two_solvers(visit, expect):
    tab = visit(TWO_MOVES)
    tab.choose("Red", "Solver")
    tab.start(1, 2)
    expect(tab("#turn")).to_have_text("Red wins!")
    earlier_games(tab).click()
    expect(tab.moves).to_have_text(["1. a1-b1", "2. c1-c2"])


def test_start_keeps_the_holes_unless_it_says_otherwise(visit, expect):
    tab = visit("#board=..x/...&moves=a1-a2")
    tab.press("Start")
    expect(tab.moves).to_have_count(0)
    expect(tab(".cell.blocked")).to_have_count(1)
    tab.get_by_label("Rows").fill("3")
    expect(tab("#holes")).to_have_text("Another size has no holes")
    tab.get_by_label("Rows").fill("2")
    tab.get_by_label("Keep the holes").uncheck()
    tab.press("Start")
    expect(tab(".cell.blocked")).to_have_count(0)


def test_going_back_can_be_redone_and_another_move_keeps_the_rest(visit, expect):
    tab = visit(TWO_MOVES)
    tab.press("Undo")
    expect(tab.moves).to_have_count(0)
    tab.reload()
    tab.press("Last")
    expect(tab.moves).to_have_count(2)
    tab.press("Undo")
    tab.play("d3-d4")
    expect(tab.moves).to_have_count(2)
    tab.press("Return to it")
    expect(tab("#moves li")).to_have_text(["1. a1-b1", "2. c1-c2"])


def test_an_opened_game_waits_for_you(tab, expect):
    searches = []
    tab.on("request", lambda request: "best-move" in request.url and searches.append(request))
    tab.open_file(SAVED | {"board": "4x4", "moves": ["a1-b1"]})
    expect(tab("#note")).to_contain_text("The solver waits")
    tab.reload()
    expect(tab("#coach")).to_contain_text("with best play")
    assert searches == []
    tab.play("c3-c4")
    expect(tab.moves).to_have_text(["1. a1-b1", "2. c3-c4", re.compile("3. ")])
    expect(tab("#sides")).to_contain_text("You are blue.")


def test_open_follows_the_librarys_rules_and_a_bad_file_loses_nothing(visit, expect, tmp_path):
    tab = visit(TWO_MOVES)
    no_rule = {name: value for name, value in SAVED.items() if name != "misere"}
    for content, why in [
        (b'{"board": "8x8"}', "This is not a saved game"),
        (json.dumps(no_rule).encode(), 'lacks "misere"'),
        (b"Dear diary", "This is not a saved game: it is not JSON"),
        (json.dumps(SAVED | {"board": None}).encode(), "not null"),
        (json.dumps(SAVED | {"moves": ["<img src=x>"]}).encode(), "'<img src=x>' is not a move"),
    ]:
        (tmp_path / "game.json").write_bytes(content)
        with pytest.raises(cram.CramError, match=why) as error:
            cram.Game.load(tmp_path / "game.json")
        tab.open_file(content)
        words = str(error.value).split(": ", 1)[1]
        expect(tab("#refusal-text")).to_have_text(f"Cannot open game.json. {words}")
    tab.open_file(b" " * 300_000)
    expect(tab("#refusal")).to_contain_text("over 256KB")
    expect(tab.moves).to_have_text(["1. a1-b1", "2. c1-c2"])
    tab.open_file(SAVED | {"comment": "a good one"})
    expect(tab("#left")).to_be_visible()
    expect(tab("#refusal")).to_be_hidden()
    assert cram.Game.load(tab.save()) == cram.Game.load(SAMPLES / "game-v1.json")


def test_a_guess_is_marked_and_survives_a_reload_and_a_file(visit, expect):
    tab = visit("#board=13x13")
    tab.choose("Thinking time", "0.1 s")
    tab.play("a1-b1")

    def check():
        expect(tab("#note")).to_contain_text("a guess")
        expect(tab(".piece.blue.guess")).to_have_count(1)
        expect(tab.moves).to_have_text(["1. a1-b1", re.compile("guess")])

    check()
    tab.reload()
    check()
    for file in tab.save(), SAMPLES / "game-v1-guesses.json":
        tab.start(2, 2)
        tab("#file").set_input_files(file)
        check()


def test_a_link_shares_the_position(visit, server, expect):
    tab = visit(permissions=["clipboard-read", "clipboard-write"])
    tab.open_file(SAVED | {"board": "..#.|....", "misere": True, "moves": ["a1-a2", "b1-b2"]})
    expect(tab.moves).to_have_count(2)
    tab.press("Back one move")
    address = "#board=..x./....&moves=a1-a2,b1-b2&at=1&rule=misere"
    expect(tab.page).to_have_url(f"{server.url}/{address}")
    tab.press("Copy link")
    expect(tab("#share")).to_have_text("Copied")
    assert tab.evaluate("navigator.clipboard.readText()") == tab.url
    friend = visit(address)
    expect(friend("h1")).to_have_text("2x4 Misère Cram")
    expect(friend(".cell.blocked")).to_have_attribute("data-cell", "c1")
    expect(friend.moves).to_have_text(["1. a1-a2"])
    expect(friend("#note")).to_contain_text("The solver waits")


def test_a_bad_link_says_why_and_loses_nothing(visit, server, expect):
    tab = visit("#board=31x4")
    expect(tab("#refusal")).to_contain_text("Cannot open this link. The server takes boards up to")
    tab.goto(f"{server.url}/{TWO_MOVES}")
    expect(tab.moves).to_have_count(2)
    for address, why in [
        ("#5x5", "names no board"),
        ("#board=5x5&misere", "only these fields"),
        ("#board=5x5&rule=miser", "normal or misere"),
        ("#board=5x5&at=1", "from 0 to 0"),
        ("#board=5x5&moves=a1-b1,a1-a2&at=1", "Move 2"),
    ]:
        tab.goto(f"{server.url}/{address}")
        expect(tab("#refusal")).to_contain_text(why)
        expect(tab.page).to_have_url(f"{server.url}/{TWO_MOVES}&rule=normal")
    expect(tab.moves).to_have_count(2)


def test_storage_of_version_1_moves_off_the_gamemaster_players_name(with_storage, expect):
    stored = json.loads((SAMPLES / "page-v1.json").read_text())
    tab = with_storage({"cramsolver": json.dumps(stored | {"guesses": [0]})})
    expect(tab("h1")).to_have_text("3x5 Misère Cram")
    expect(tab(".dots .piece.guess")).to_have_attribute("data-move", "a1-b1")
    expect(tab("#sides")).to_contain_text("You play both sides")
    tab.play("c1-c2")
    assert sorted(tab.evaluate("Object.keys(localStorage)")) == [
        "cramsolver/game/#board=3x5&moves=a1-b1,c1-c2&rule=misere",
        "cramsolver/page",
    ]


def test_storage_of_version_2_opens(with_storage, expect):
    stored = json.loads((SAMPLES / "page-v2.json").read_text())
    tab = with_storage({name: json.dumps(value) for name, value in stored.items()})
    expect(tab("#moves li")).to_have_text(["1. a1-b1", "2. c1-c2 guess"])
    expect(tab("#values")).to_be_visible()
    written = tab.evaluate("JSON.parse(localStorage.getItem('cramsolver/page'))")
    assert written == stored["cramsolver/page"]
    expect(earlier_games(tab)).to_contain_text(["2x3 with holes"])


@pytest.mark.parametrize(
    "items",
    [
        {"cramsolver": "message(1,manager,cramsolver,ping())", "cramsolver/page": "{"},
        {"cramsolver": '{"version": 1, "game": {"board": "?"}, "guesses": []}'},
        {"cramsolver/page": '{"version": 2}', "cramsolver/game/": '{"version": 2, "line": 1}'},
    ],
    ids=["not-json", "not-a-game", "not-a-line"],
)
def test_whatever_is_stored_the_page_opens(with_storage, expect, items):
    expect(with_storage(items)("h1")).to_have_text("4x4 Cram")


def test_without_storage_a_tab_still_keeps_its_games(new_context, server, expect):
    context = new_context(**DESKTOP)
    context.add_init_script("Storage.prototype.setItem = () => { throw new Error('full'); }")
    tab = Tab(context, f"{server.url}/{TWO_MOVES}")
    tab.start(3, 3)
    earlier_games(tab).click()
    expect(tab.moves).to_have_count(2)
    tab.reload()
    expect(tab.moves).to_have_count(2)
