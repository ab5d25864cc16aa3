"""`solve --check`, and the rule that a file states."""

import json

import pytest
from positions import ENDLESS

MCGS = "[impartial domineering]\n"


@pytest.fixture
def check(cli):
    return lambda text, *more: cli("solve", "--file", "-", "--check", *more, input=text)


@pytest.mark.parametrize(
    "text",
    [
        "board,nimber\n1x4,{}\n",
        "Rows;Cols; Nimber\n1;4;{},0\n",
        "board,nimber\n1x4,*{}\n",
        '{{"board": "1x4", "nimber": {}}}',
        MCGS + ".... {{B win, N {}}}",
    ],
)
def test_a_stated_nimber_is_found_and_compared(check, text):
    right, wrong = check(text.format(2)), check(text.format(3))
    assert (right.exit_code, right.stderr) == (0, "1 board: 1 as stated, 0 different.\n")
    assert (wrong.exit_code, wrong.stdout) == (1, right.stdout)
    assert "the nimber of 1x4 is 2, not 3 as stated." in wrong.stderr


def test_each_difference_is_named_and_only_stated_nimbers_are_sought(check):
    text = "id,board,winner,nimber\na,1x4,Second,\nb,2x2,P,0\nc,1x2,,0\nd,3x3,,NA\n,1x3,second,1\n"
    result = check(text, "--format", "json")
    nimbers = [json.loads(line)["nimber"] for line in result.stdout.splitlines()]
    assert (result.exit_code, nimbers) == (1, [None, 0, 1, None, 1])
    assert result.stderr.splitlines() == [
        "the input, line 2: the winner of 1x4 is first, not second as stated. Its id is 'a'.",
        "the input, line 4: the nimber of 1x2 is 1, not 0 as stated. Its id is 'c'.",
        "the input, line 6: the winner of 1x3 is first, not second as stated.",
        "5 boards: 1 as stated, 3 different, 1 not checked.",
    ]


@pytest.mark.parametrize(
    ("row", "status", "cause"),
    [
        ("1x4,two,", 2, "'nimber' is a whole number, not 'two'"),
        ("1x4,,red", 2, "'winner' is 'first' or 'second', not 'red'"),
        ("1y4,2,", 2, "line 2: row 1, column 1"),
        (f"{ENDLESS},1,", 3, ""),
    ],
)
def test_a_value_that_cannot_be_checked_is_no_pass(check, row, status, cause):
    result = check(f"board,nimber,winner\n{row}\n2x2,0,\n", "--timeout", "0.2")
    assert result.exit_code == status
    assert cause in result.stderr
    assert result.stderr.endswith("2 boards: 1 as stated, 0 different, 1 not checked.\n")


@pytest.mark.parametrize(
    "text", [ENDLESS, f"id,board,nimber\n1,{ENDLESS},", '["2x2"]', MCGS + ".. {N}"]
)
def test_a_file_that_states_nothing_is_refused_before_any_search(check, text):
    result = check(text)
    assert (result.exit_code, result.stdout) == (2, "")
    assert "standard input states nothing to check" in result.stderr


def test_there_must_be_a_file(cli):
    assert "needs --file" in cli("solve", "2x2", "--check").stderr


@pytest.mark.parametrize("output_format", ["json", "csv"])
@pytest.mark.parametrize("options", [(), ("--nimber",), ("--misere", "--nimber")])
def test_our_own_output_passes(cli, check, output_format, options):
    output = cli("solve", "1x2", "3x4", "..#|...", "--format", output_format, *options).stdout
    result = check(output, *[option for option in options if option == "--misere"])
    assert (result.exit_code, result.stderr) == (0, "3 boards: 3 as stated, 0 different.\n")


@pytest.mark.parametrize("output_format", ["json", "csv"])
def test_another_rule_in_the_file_gets_one_warning_and_no_check(cli, check, output_format):
    output = cli("solve", "1x2", "1x3", "--misere", "--format", output_format).stdout
    result = cli("solve", "--file", "-", input=output)
    assert (result.exit_code, result.stdout) == (0, cli("solve", "1x2", "1x3").stdout)
    (warning,) = result.stderr.splitlines()
    assert "the file states misère play" in warning
    result = check(output)
    assert result.exit_code == 2
    assert result.stderr.splitlines() == [
        warning,
        "2 boards: 0 as stated, 0 different, 2 not checked.",
    ]


def test_the_files_of_mcgs_pass(cli, reference_dir):
    paths = sorted((reference_dir / "values/mcgs").glob("*.test"))
    count = sum(path.read_text().count("{N ") for path in paths)
    result = cli("solve", "--check", *(f"--file={path}" for path in paths))
    assert count > 0
    assert (result.exit_code, result.stderr) == (
        0,
        f"{count} boards: {count} as stated, 0 different.\n",
    )
