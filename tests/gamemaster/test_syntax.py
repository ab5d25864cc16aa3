"""Epilog as Gamemaster's own reader takes it."""

import string
from contextlib import suppress

import pytest

from cramsolver._gamemaster.syntax import BadEpilog, parse, unparse


@pytest.mark.parametrize(
    "symbol",
    ["cramsolver-2", "c++", "a*", "a/b", "/", "1-2", "v1.2_b", ".5", "-3", "R-1", '"a, (b) % c"'],
)
def test_a_symbol_stays_whole(symbol):
    assert parse(f"p({symbol},{symbol})") == ("p", symbol, symbol)
    assert parse(f"{symbol}(a)") == (symbol, "a")


@pytest.mark.parametrize(
    ("text", "term"),
    [
        ("a-:-b-", (":-", "a-", "b-")),
        ("a+::b-==>c*", ("::", "a+", ("==>", "b-", "c*"))),
        ("+p(a) & -q & *X", ("&", ("+", ("p", "a")), ("-", "q"), ("*", "X"))),
        ("~-[a]", ("~", ("-", ("[]", "a")))),
        ("p(% one\r a, % two\n\x01b)", ("p", "a", "b")),
    ],
)
def test_where_a_symbol_ends(text, term):
    assert parse(text) == term
    assert parse(unparse(term)) == term


@pytest.mark.parametrize(
    "text",
    ["", "p(a", "p(a))", "p(,)", "p q", "a - b", "-", '"open', "f(" * 5000, "~" * 5000, "-" * 5000],
    ids=lambda text: text[:10],
)
def test_broken_text_is_an_error(text):
    with pytest.raises(BadEpilog):
        parse(text)


def test_a_long_run_of_any_character_is_read_or_refused():
    """Each is as long as a request may be. In quadratic time, one would take many minutes."""
    read = ""
    for character in string.punctuation + " \na1":
        with suppress(BadEpilog):
            parse(f"a{character * 250_000}")
            read += character
    assert read == "%*+-./_ \na1"
