"""The page, in a real browser."""

import json
import re
from pathlib import Path

import pytest
from serving import Server

from cramsolver import Game

SAMPLES = Path(__file__).parent.parent / "samples"
PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True}


@pytest.fixture
def open_page(new_context, server, expect):
    def open_page(url=server.url, **options):
        page = new_context(**options).new_page()
        page.goto(url)
        expect(page.locator("#turn")).to_have_text("Turn: red")
        return page

    return open_page


@pytest.fixture
def page(open_page):
    return open_page()


def cell(page, name):
    return page.locator(f'[data-cell="{name}"]')


def centre(page, name):
    box = cell(page, name).bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def choose(page, group, option):
    page.get_by_role("radiogroup", name=group).get_by_label(option).check()


def start(page, rows, cols):
    page.get_by_label("Rows").fill(str(rows))
    page.get_by_label("Columns").fill(str(cols))
    page.get_by_role("button", name="Start").click()
    page.get_by_role("heading", name=f"{rows}x{cols}").wait_for()


def play(page, move):
    for name in move.split("-"):
        page.locator(f'.playable[data-cell="{name}"]').click()
    page.locator(f'.piece.fresh[data-move="{move}"]').wait_for()


def test_a_whole_game_by_hints_needs_no_other_site(new_context, server, expect):
    page, requests = new_context().new_page(), []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(server.url)
    start(page, 4, 5)
    expect(page.locator("#coach")).to_contain_text("Turns left: 7 to 10; 9 with best play.")
    for number in range(1, 10, 2):
        page.get_by_role("button", name="Hint").click()
        play(page, page.locator(".mark.hint.winning").get_attribute("data-move"))
        expect(page.locator("#moves li")).to_have_count(min(number + 1, 9))
    expect(page.locator("#turn")).to_have_text("Red wins!")
    assert all(url.startswith(server.url) for url in requests)


def test_squares_and_dots_look_as_described(page, expect):
    choose(page, "Blue", "Human")
    play(page, "a1-b1")
    expect(page.locator("#turn")).to_have_text("Turn: blue")
    play(page, "c1-c2")
    expect(page.get_by_role("heading", level=1)).to_have_text("4x4 Cram")
    expect(page.locator(".cell:not(.empty)")).to_have_text(["R", "R", "B", "B"])
    expect(cell(page, "d4")).to_have_css("background-color", "rgb(245, 245, 245)")
    expect(page.locator(".piece.red")).to_have_css("background-color", "rgb(214, 40, 40)")
    choose(page, "Style", "Dots")
    line = page.locator(".piece.blue")
    expect(line).to_have_css("background-color", "rgb(29, 78, 216)")
    line.evaluate("piece => piece.getAnimations().forEach((animation) => animation.finish())")
    box = line.bounding_box()
    ends = [centre(page, name)["y"] for name in ("c1", "c2")]
    assert [box["y"], box["y"] + box["height"]] == pytest.approx(ends, abs=1)


def test_a_mouse_drags_and_a_stray_pick_plays_nothing(page, expect):
    choose(page, "Blue", "Human")
    for name in "a1", "b2", "b2":
        cell(page, name).click()
    expect(page.locator(".picked")).to_have_count(0)
    cell(page, "d3").drag_to(cell(page, "d2"))
    expect(page.locator("#moves li")).to_have_text(["1. d2-d3"])


def test_a_phone_taps_and_swipes_and_never_scrolls_sideways(open_page, expect):
    page = open_page(**PHONE)
    choose(page, "Blue", "Human")
    cell(page, "a1").tap()
    cell(page, "a2").tap()
    expect(page.locator("#turn")).to_have_text("Turn: blue")
    touch = page.context.new_cdp_session(page)
    for kind, names in ("touchStart", ["c3"]), ("touchMove", ["d3"]), ("touchEnd", []):
        points = [centre(page, name) for name in names]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    expect(page.locator("#moves li")).to_have_text(["1. a1-a2", "2. c3-d3"])
    page.on("dialog", lambda dialog: dialog.accept())
    for size in (9, 9), (2, 30):
        start(page, *size)
        assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_the_keyboard_plays_hints_and_undoes(page, expect):
    for key in "Tab", "ArrowRight", "Enter", "ArrowDown", "Space":
        page.keyboard.press(key)
    expect(page.locator("#moves li")).to_have_text(["1. b1-b2", re.compile("2. ")])
    page.keyboard.press("u")
    expect(page.locator("#moves li")).to_have_count(0)
    page.keyboard.press("h")
    expect(page.locator("#note")).to_contain_text("Every move loses")
    page.keyboard.press("Shift+ArrowLeft")
    expect(page.locator("#moves li").first).to_have_text("1. a2-b2")


def test_the_coach_shows_winning_moves_and_regions(page, expect):
    choose(page, "Blue", "Human")
    start(page, 1, 11)
    page.get_by_label("Winning moves").check()
    expect(page.locator(".mark.winning")).to_have_count(4)
    marked = [mark.get_attribute("data-move") for mark in page.locator(".mark").all()]
    assert marked == ["a1-b1", "c1-d1", "h1-i1", "j1-k1"]
    page.get_by_label("Regions").check()
    play(page, "c1-d1")
    expect(page.locator(".nimber")).to_have_text(["*1", "*1"])
    expect(page.locator("#coach")).to_contain_text("Red wins with best play.")
    expect(page.locator("#coach")).to_contain_text("No move wins.")


def test_a_review_leads_back_to_the_mistake(page, expect):
    choose(page, "Rule", "misère")
    start(page, 1, 4)
    play(page, "b1-c1")
    expect(page.locator("#turn")).to_have_text("Blue wins!")
    page.get_by_role("button", name="Review").click()
    expect(page.locator(".mistake")).to_contain_text("a1-b1, c1-d1 would have kept it")
    page.get_by_role("button", name="Go back").click()
    play(page, "a1-b1")
    expect(page.locator("#turn")).to_have_text("Red wins!")


def test_the_page_answers_while_the_solver_thinks(page, expect):
    start(page, 13, 13)
    choose(page, "Thinking time", "10 s")
    play(page, "a1-b1")
    expect(page.locator("#turn")).to_contain_text("thinking")
    choose(page, "Style", "Dots")
    with page.expect_event("requestfailed", lambda request: "best-move" in request.url):
        page.get_by_role("button", name="Undo").click()
    expect(page.locator("#turn")).to_have_text("Turn: red")
    expect(page.locator(".dots .piece")).to_have_count(0)


def test_a_guess_is_marked_and_all_survives_a_reload(page, expect):
    choose(page, "Thinking time", "0.1 s")
    choose(page, "Style", "Dots")
    start(page, 13, 13)
    play(page, "a1-b1")
    for _ in range(2):
        expect(page.locator("#note")).to_contain_text("a guess")
        expect(page.locator(".dots .piece.blue.guess")).to_have_count(1)
        expect(page.locator("#moves li")).to_have_text(["1. a1-b1", re.compile("guess")])
        expect(page.locator("#coach")).to_contain_text("not known")
        page.reload()


@pytest.mark.parametrize(
    ("stored", "title"),
    [
        ((SAMPLES / "page-v1.json").read_text(), "3x5 Misère Cram"),
        ("{", "4x4 Cram"),
        ('{"version": 1, "game": {"board": "?"}, "guesses": []}', "4x4 Cram"),
    ],
    ids=["version-1", "not-json", "not-a-game"],
)
def test_whatever_is_stored_the_page_opens(page, expect, stored, title):
    page.evaluate("text => localStorage.setItem('cramsolver', text)", stored)
    page.reload()
    expect(page.get_by_role("heading", level=1)).to_have_text(title)


def test_files_are_those_of_the_library_and_a_bad_one_loses_nothing(page, expect):
    page.locator("#file").set_input_files(SAMPLES / "game-v1.json")
    expect(page.locator("#moves li")).to_have_count(2)
    page.on("dialog", lambda dialog: dialog.accept())
    bad = json.dumps({"board": "4x4", "moves": ["<img src=x>"]}).encode()
    page.locator("#file").set_input_files({"name": "bad.json", "mimeType": "", "buffer": bad})
    expect(page.get_by_role("alert")).to_contain_text("'<img src=x>' is not a move")
    with page.expect_download() as download:
        page.get_by_role("button", name="Save").click()
    assert Game.load(download.value.path()) == Game.load(SAMPLES / "game-v1.json")


def test_a_game_in_progress_is_replaced_only_with_leave(page, expect):
    choose(page, "Blue", "Human")
    start(page, 1, 4)  # nothing to lose, so nothing is asked
    play(page, "a1-b1")
    for replace in (
        page.get_by_role("button", name="Start").click,
        lambda: page.locator("#file").set_input_files(SAMPLES / "game-v1.json"),
    ):
        page.once("dialog", lambda dialog: dialog.dismiss())
        with page.expect_event("dialog"):
            replace()
    play(page, "c1-d1")
    expect(page.locator("#turn")).to_have_text("Blue wins!")
    start(page, 2, 2)  # nor is it after the end


def test_the_game_outlives_the_server(open_page, expect):
    with Server() as server:
        page = open_page(server.url)
        play(page, "a1-b1")
        expect(page.locator("#moves li")).to_have_count(2)
        server.stop()
        page.get_by_role("button", name="Undo").click()
        expect(page.get_by_role("alert")).to_contain_text("does not answer")
        server.start()
        page.get_by_role("button", name="Try again").click()
        expect(page.locator("#coach")).to_contain_text("Blue wins")
        expect(page.locator("#moves li")).to_have_count(2)
