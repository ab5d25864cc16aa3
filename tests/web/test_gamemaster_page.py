"""Whole matches: a manager and the player page on one origin, and `serve` on another."""

import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from serving import Server

import cramsolver as cram


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """The manager's origin, with `folder` for the pages that a user pastes there."""
    folder = tmp_path_factory.mktemp("site")
    shutil.copy(Path(__file__).with_name("manager.html"), folder)
    handler = partial(SimpleHTTPRequestHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as site:
        site.folder, site.url = folder, f"http://127.0.0.1:{site.server_port}"
        threading.Thread(target=site.serve_forever).start()
        yield site
        site.shutdown()


@pytest.fixture(scope="module")
def server(site):
    with Server("--allow-origin", site.url) as server:
        yield server


@pytest.fixture
def tabs(new_context, site, server):
    page = server.request("/player.html", method="GET").text
    (site.folder / "player.html").write_text(page, encoding="utf-8")
    context = new_context()
    manager, player = context.new_page(), context.new_page()
    manager.goto(f"{site.url}/manager.html")
    player.goto(f"{site.url}/player.html")
    return manager, player


def on_one_line(sheet):
    return ",".join(filter(None, sheet.splitlines()))


def run_match(manager, sheet, rows, cols, role, clock=20, overrule=None):
    rules = on_one_line(sheet)
    settings = {"rules": rules, "rows": rows, "cols": cols, "role": role, "clock": clock}
    result = manager.evaluate("settings => runMatch(settings)", settings | {"overrule": overrule})
    if "declined" not in result:
        assert result["faults"] == []
        assert result["replies"] == result["asked"] + 2
    return result


@pytest.mark.parametrize(("rows", "cols", "role"), [(4, 4, "blue"), (4, 5, "red")])
def test_it_wins_in_either_role(tabs, cli, expect, rows, cols, role):
    manager, player = tabs
    sheet = cli("rulesheet", f"{rows}x{cols}").output
    assert run_match(manager, sheet, rows, cols, role)["winner"] == role
    expect(player.get_by_role("status")).to_contain_text("We won")


def test_it_wins_gamemasters_own_game(tabs, reference_dir):
    sheet = (reference_dir / "gamemaster" / "cram-4x4.hrf").read_text()
    assert run_match(tabs[0], sheet, 4, 4, "blue")["winner"] == "blue"


def test_it_follows_the_manager_when_its_move_is_replaced(tabs, cli):
    result = run_match(tabs[0], cli("rulesheet", "4x4").output, 4, 4, "red", overrule=1)
    ours = cram.review("4x4", result["moves"])[2::2]
    assert ours
    assert not any(move.threw_away_win for move in ours)


def test_it_declines_another_game_and_says_why(tabs, cli, expect):
    manager, player = tabs
    sheet = cli("rulesheet", "3x3").output + "adjacent(1,1,2,2)"
    assert "place(1,1,2,2)" in run_match(manager, sheet, 3, 3, "red")["declined"]
    expect(player.get_by_role("status")).to_contain_text("plays only Cram")


def test_a_match_outlives_the_server_and_a_reload(tabs, server, cli, expect):
    manager, player = tabs
    rules = on_one_line(cli("rulesheet", "1x4").output)
    assert manager.evaluate(f"ask('start(blue,ruleset({rules}),10,10)', 30)") == "ready"
    server.stop()
    manager.evaluate("tell('play([])'); tell('play(place(1,1,1,2))')")
    expect(player.locator("#log")).to_contain_text("play(place")
    player.reload()
    server.start()
    manager.wait_for_function("replies.at(-1).includes('place(1,3,1,4)')")


def test_a_stray_message_leaves_the_match_going(tabs, cli):
    manager, _ = tabs
    rules = on_one_line(cli("rulesheet", "1x4").output)
    assert manager.evaluate(f"ask('start(red,ruleset({rules}),10,10)', 30)") == "ready"
    assert manager.evaluate("tell('hello()'); ask('play([])', 30)") == "place(1,2,1,3)"


def test_a_reloaded_manager_that_repeats_an_id_gets_its_reply(tabs, cli):
    manager, _ = tabs
    assert manager.evaluate("ask('ping()', 30)") == "ready"
    manager.reload()
    rules = on_one_line(cli("rulesheet", "1x4").output)
    assert manager.evaluate(f"ask('start(red,ruleset({rules}),10,10)', 30)") == "ready"


def test_a_server_that_does_not_allow_the_origin_gives_no_answer(tabs, site, expect):
    manager, player = tabs
    with Server() as closed:
        player.get_by_label("Server").fill(closed.url)
        manager.evaluate("tell('ping()')")
        expect(player.get_by_role("status")).to_contain_text(f"--allow-origin {site.url}")
        assert manager.evaluate("replies") == []
        player.close()
