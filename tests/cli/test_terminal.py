"""The command line as a real process, with signals, pipes and a terminal."""

import os
import pty
import select
import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest
from positions import ENDLESS

COMMAND = [sys.executable, "-m", "cramsolver"]


@contextmanager
def on_a_terminal(*arguments):
    """Run a search with a terminal as standard error, and a reader of that terminal."""
    screen, terminal = pty.openpty()

    def wait_for(text):
        shown = b""
        while text not in shown:
            assert select.select([screen], [], [], 60)[0], shown
            shown += os.read(screen, 4096)

    with subprocess.Popen(
        [*COMMAND, *arguments, "--memory", "64MB"],
        stdout=subprocess.PIPE,
        stderr=terminal,
        text=True,
        env=os.environ | {"TERM": "xterm"},
        # A job started in the background inherits an ignored SIGINT.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        os.close(terminal)
        try:
            yield process, wait_for
        finally:
            process.kill()
            os.close(screen)


@pytest.mark.parametrize(
    ("arguments", "kept"),
    [
        (("solve", "2x2", ENDLESS), "2x2: the second player wins"),
        (("table", "--rows", "13", "--cols", "2,13"), " 13  1st    ?"),
    ],
)
def test_a_long_run_shows_progress_and_ctrl_c_keeps_its_results(arguments, kept):
    with on_a_terminal(*arguments) as (process, wait_for):
        wait_for(b"nodes,")
        process.send_signal(signal.SIGINT)
        wait_for(b"Interrupted.")
        assert process.wait(60) == 130
        assert kept in process.stdout.read()


def test_progress_stays_off_a_pipe():
    arguments = "solve", ENDLESS, "--timeout", "0.7"
    result = subprocess.run([*COMMAND, *arguments], capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (3, "")
    assert "ran out of time" in result.stdout


def test_a_closed_pipe_ends_the_run_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    result = subprocess.run([*COMMAND, "solve", "2x2"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert result.stderr == b""


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_a_full_disk_is_a_failed_run():
    with open("/dev/full", "w") as full:
        result = subprocess.run([*COMMAND, "solve", "2x2"], stdout=full, stderr=subprocess.PIPE)
    assert (result.returncode, result.stderr.count(b"\n")) == (1, 1)
    assert b"No space left" in result.stderr


def test_a_closed_standard_output_is_no_error():
    command = [*COMMAND, "solve", "2x2"]
    result = subprocess.run(command, preexec_fn=lambda: os.close(1), stderr=subprocess.PIPE)
    assert (result.returncode, result.stderr) == (0, b"")


def test_an_ascii_terminal_still_gets_its_answer():
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    output = subprocess.check_output([*COMMAND, "solve", "2x2", "--misere"], env=environment)
    assert b"the first player (to move) wins" in output


def test_one_bar_counts_the_boards_of_a_batch():
    with on_a_terminal("table", "--rows", "13", "--cols", "1,2,4,13") as (_, wait_for):
        wait_for(b"[############----] 3/4")
