"""A table of sizes as it is shown: a mark for each size, in text, Markdown, LaTeX or HTML."""

from dataclasses import dataclass
from html import escape

UNSOLVED, NOT_ZERO, FIRST, SECOND = "?", ">0", "1st", "2nd"

_WRAPPED = {
    "rows": " of cylinders (rows wrapped)",
    "cols": " of cylinders (columns wrapped)",
    "both": " of tori (both wrapped)",
}
_NOTES = {
    NOT_ZERO: f"{NOT_ZERO}: the first player wins, but the nimber is unknown.",
    UNSOLVED: f"{UNSOLVED}: unsolved.",
}


@dataclass(frozen=True)
class SizeGrid:
    """The marks of a table, a list for each of its rows."""

    rows: tuple[int, ...]
    cols: tuple[int, ...]
    marks: list[list[str]]
    misere: bool
    with_nimbers: bool
    wrap: str | None = None

    @property
    def title(self) -> str:
        """What the marks are."""
        rule = "misère" if self.misere else "normal"
        wrapped = _WRAPPED[self.wrap] if self.wrap else ""
        return f"{'Nimbers' if self.with_nimbers else 'Winners'}{wrapped} under {rule} play"

    def text(self) -> str:
        """Aligned columns, and a legend."""
        return "\n".join([*("  ".join(line) for line in self._aligned()), "", *self._legend()])

    def markdown(self) -> str:
        """A pipe table, and a legend."""
        header, *body = self._aligned(least=3)
        rule = ["-" * (len(header[0]) - 1) + ":"] * len(header)
        lines = [f"| {' | '.join(line)} |" for line in (header, rule, *body)]
        return "\n".join([*lines, "", " ".join(self._legend())])  # a leading > would be a quote

    def latex(self) -> str:
        """A `tabular` that needs no package, under a legend in comments."""
        header, *body = [" & ".join(line) + r" \\" for line in self._aligned()]
        return "\n".join(
            [
                *(f"% {line}".replace("è", r"\`e") for line in self._legend()),
                rf"\begin{{tabular}}{{r|*{{{len(self.cols)}}}{{r}}}}",
                header,
                r"\hline",
                *(line.replace(NOT_ZERO, "${>}0$") for line in body),
                r"\end{tabular}",
            ]
        )

    def html(self) -> str:
        """A table for a notebook, with the second player's wins shaded."""
        shade = ' style="background: rgba(42, 120, 214, 0.25)"'
        lines = ["<tr><th></th>" + "".join(f"<th>{col}</th>" for col in self.cols) + "</tr>"]
        for row, marks in zip(self.rows, self.marks, strict=True):
            cells = (f"<td{shade * (m in ('0', SECOND))}>{escape(m)}</td>" for m in marks)
            lines.append(f"<tr><th>{row}</th>{''.join(cells)}</tr>")
        legend = "<br>".join(map(escape, self._legend()))
        return "\n".join(['<table style="text-align: right">', *lines, f"</table><p>{legend}</p>"])

    def _aligned(self, least: int = 1) -> list[list[str]]:
        lines = [["", *map(str, self.cols)]]
        lines += [[str(row), *marks] for row, marks in zip(self.rows, self.marks, strict=True)]
        width = max(least, *(len(mark) for line in lines for mark in line))
        return [[mark.rjust(width) for mark in line] for line in lines]

    def _legend(self) -> list[str]:
        if self.with_nimbers:
            key = "0: the second player wins. Any other: the first player wins."
        else:
            key = f"{FIRST}: the player who moves first wins. {SECOND}: the other one wins."
        notes = [note for mark, note in _NOTES.items() if any(mark in row for row in self.marks)]
        return [f"{self.title}, with rows down and columns across.", key, *notes]
