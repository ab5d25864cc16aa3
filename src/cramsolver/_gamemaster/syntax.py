"""Epilog, the language of Gamemaster's messages and rulesheets, to and from text."""

import re
from collections.abc import Callable
from typing import TypeAlias

from cramsolver._errors import CramError, quote

# A symbol, or a function or an operator with its arguments: p(a) & q is ("&", ("p", "a"), "q").
Term: TypeAlias = "str | tuple[Term, ...]"

EMPTY_LIST: Term = ("[]",)
MAX_DEPTH = 40

# As in Epilog's own reader, `+`, `-` and `*` may stand within a symbol. At its start they are
# operators, but for the sign of a number.
_SYMBOL = re.compile(r'"[^"]*"|(?:[\w./]|-[0-9.])[\w./+*-]*')
_TOKEN = re.compile(rf"%[^\n\r]*|({_SYMBOL.pattern}|==>|::|:-|:=|[^\s\0- ])")
_PREFIXES = ("~", "+", "-", "*")
_OPERATORS = ("::", ":-", ":=", "==>", "|", "&", "!")  # the loosest first
_RANK = {operator: rank for rank, operator in enumerate(_OPERATORS)}


class BadEpilog(CramError, ValueError):
    """The text is not Epilog, or not what the protocol allows."""


def is_variable(term: Term) -> bool:
    """Variables start with a capital letter or an underscore."""
    return isinstance(term, str) and (term[0].isupper() or term[0] == "_")


def parse(text: str) -> Term:
    """Read one term or sentence."""
    parser = _Parser(text)
    term = parser.expression(0, 0)
    parser.expect("")
    return term


def unparse(term: Term) -> str:
    """Write a term, or a sentence that needs no brackets."""
    if isinstance(term, str):
        return term
    name, *arguments = map(unparse, term)
    if name in _RANK:
        return f" {name} ".join(arguments)
    return f"[{','.join(arguments)}]" if name == "[]" else f"{name}({','.join(arguments)})"


def substitute(term: Term, replace: Callable[[str], Term]) -> Term:
    """The term with each symbol replaced, but for the names of its functions."""
    if isinstance(term, str):
        return replace(term)
    return (term[0], *(substitute(argument, replace) for argument in term[1:]))


class _Parser:
    def __init__(self, text: str) -> None:
        self._tokens: list[str] = ["", *reversed(list(filter(None, _TOKEN.findall(text))))]

    def expression(self, least_rank: int, depth: int) -> Term:
        term = self._operand(depth)
        while _RANK.get(operator := self._tokens[-1], -1) >= least_rank:
            operands = [term]
            while self._take(operator):
                operands.append(self.expression(_RANK[operator] + 1, depth + 1))
            term = (operator, *operands)
        return term

    def expect(self, token: str) -> None:
        if not self._take(token):
            raise self._surprise(quote(token) if token else "the end")

    def _operand(self, depth: int) -> Term:
        if depth > MAX_DEPTH:
            raise BadEpilog(f"Terms nest at most {MAX_DEPTH} deep.")
        if self._tokens[-1] in _PREFIXES:
            return (self._tokens.pop(), self._operand(depth + 1))
        if self._take("["):
            return ("[]", *self._arguments("]", depth))
        if self._take("("):
            term = self.expression(0, depth + 1)
            self.expect(")")
            return term
        if not _SYMBOL.fullmatch(self._tokens[-1]):
            raise self._surprise("a term")
        symbol = self._tokens.pop()
        return (symbol, *self._arguments(")", depth)) if self._take("(") else symbol

    def _arguments(self, closing: str, depth: int) -> list[Term]:
        if self._take(closing):
            return []
        arguments = [self.expression(0, depth + 1)]
        while self._take(","):
            arguments.append(self.expression(0, depth + 1))
        self.expect(closing)
        return arguments

    def _take(self, token: str) -> bool:
        found = self._tokens[-1] == token
        if found:
            self._tokens.pop()
        return found

    def _surprise(self, wanted: str) -> BadEpilog:
        rest = "".join(reversed(self._tokens[-20:]))
        return BadEpilog(f"Expected {wanted}, but found {quote(rest) if rest else 'the end'}.")
