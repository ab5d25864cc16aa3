"""`play` as a real process on a real terminal."""

import os
import signal
import sys

import pexpect
import pytest

from cramsolver import Game


@pytest.fixture
def play(tmp_path):
    children = []

    def start(*arguments):
        child = pexpect.spawn(
            sys.executable,
            ["-m", "cramsolver", "play", *arguments],
            cwd=tmp_path,
            env=os.environ | {"TERM": "xterm"},
            encoding="utf-8",
            timeout=60,
            # A job started in the background inherits an ignored SIGINT.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        children.append(child)
        return child

    yield start
    for child in children:
        child.close(force=True)


def answer(child, prompt, line):
    child.expect_exact(prompt)
    child.sendline(line)


def test_a_game_is_lost_taken_back_and_won(play, tmp_path):
    child = play("1x4", "--style", "dots")
    answer(child, "red> ", "a1-c1")
    child.expect_exact("not adjacent")
    answer(child, "red> ", "a1-b1")
    child.expect(r"\x1b\[31m[^ ]*R-1-R")
    child.expect_exact("blue has won")
    answer(child, "leave> ", "review")
    child.expect_exact("b1-c1 would have kept it")
    answer(child, "leave> ", "undo")
    answer(child, "red> ", "b1c1")
    child.expect_exact("red has won")
    answer(child, "leave> ", "")
    child.expect(pexpect.EOF)
    assert (child.wait(), list(tmp_path.iterdir())) == (0, [])


@pytest.mark.parametrize(
    ("leave", "status"),
    [
        (lambda child: child.sendintr(), 130),
        (lambda child: child.sendeof(), 0),
        (lambda child: child.kill(signal.SIGTERM), 143),
    ],
    ids=["ctrl-c", "ctrl-d", "kill"],
)
def test_leaving_at_the_prompt_saves_a_game_that_resumes(play, tmp_path, leave, status):
    child = play()
    answer(child, "red> ", "a1-b1")
    child.expect_exact("red> ")
    child.sendline("hint")
    child.expect_exact("red> ")
    leave(child)
    child.expect_exact("cramsolver play cram-game.json")
    child.expect(pexpect.EOF)
    assert child.wait() == status
    assert len(Game.load(tmp_path / "cram-game.json").moves) == 2
    child = play("cram-game.json")
    answer(child, "red> ", "undo")
    child.expect_exact("and a1-b1.")


def test_closing_the_window_saves_the_game(play, tmp_path):
    child = play("--blue", "human")
    answer(child, "red> ", "a1-b1")
    child.expect_exact("blue> ")
    child.ptyproc.fileobj.close()
    child.wait()
    assert Game.load(tmp_path / "cram-game.json") == Game("4x4", ["a1-b1"])


def test_ctrl_c_while_the_solver_thinks_saves_the_game(play, tmp_path):
    child = play("13x13", "--seconds", "600", "--misere")
    answer(child, "red> ", "a1-b1")
    child.expect_exact("blue to move")
    child.sendintr()
    child.expect(pexpect.EOF)
    assert child.wait() == 130
    assert Game.load(tmp_path / "cram-game.json") == Game("13x13", ["a1-b1"], misere=True)
