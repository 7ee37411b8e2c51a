"""Write a table as Markdown, LaTeX, HTML and CSV."""

import html
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from wordregions.files import StrPath, no_formula, write_csv, write_text

_LATEX = {
    **{char: "\\" + char for char in "&%$#_{}"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "[": "{[}",
    "]": "{]}",
    "ε": r"$\varepsilon$",
    "ρ": r"$\rho$",
    "×": r"$\times$",
    "†": r"$\dagger$",
    "–": "--",
    "√": r"$\surd$",
    "·": r"$\cdot$",
    "³": r"$^3$",
    "°": r"$^\circ$",
}


class Table(NamedTuple):
    title: str
    cells: pd.DataFrame  # text, as it is shown
    values: pd.DataFrame  # numbers, for the CSV file
    notes: Sequence[str]
    text_columns: int  # how many leading columns are set flush left

    def rows(self) -> list[list[str]]:
        """The header, then the body."""
        return [list(self.cells.columns), *self.cells.to_numpy().tolist()]


Line = tuple[dict[str, str], dict[str, Any]]  # by column: what a row shows, and its numbers


def table_of(title: str, lines: Sequence[Line], notes: Sequence[str], text_columns: int = 1) -> Table:
    cells, values = (pd.DataFrame(side) for side in zip(*lines, strict=True))
    return Table(title, cells, values, notes, text_columns)


def _markdown_text(text: str) -> str:
    return re.sub(r"[\\`*_|<&$]|\](?=\()", lambda match: "\\" + match[0], text)


def markdown_grid(table: Table) -> str:
    header, *body = [[_markdown_text(cell) for cell in row] for row in table.rows()]
    rule = ["---"] * table.text_columns + ["--:"] * (len(header) - table.text_columns)
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, rule, *body))


def to_markdown(table: Table) -> str:
    notes = "\n".join(f"- {_markdown_text(note)}" for note in table.notes)
    return f"# {_markdown_text(table.title)}\n\n{markdown_grid(table)}\n\n{notes}\n"


def _latex_cell(cell: str) -> str:
    """An interval goes under its value, which keeps a table of nine sets readable at page width."""
    if match := re.fullmatch(r"(-?[\d.]+) (\[[-\d., ]+\])", cell):
        return rf"\begin{{tabular}}[t]{{@{{}}r@{{}}}}{match[1]}\\[-3pt]{{\tiny{match[2]}}}\end{{tabular}}"
    return cell.translate(str.maketrans(_LATEX))


def to_latex(table: Table) -> str:
    header, *body = [" & ".join(map(_latex_cell, row)) + r" \\" for row in table.rows()]
    columns = "l" * table.text_columns + "r" * (table.cells.shape[1] - table.text_columns)
    caption = _latex_cell(" ".join([re.sub(r"^Table \d+\. ", "", table.title) + ".", *table.notes]))
    lines = [
        "% Needs the packages booktabs and adjustbox.",
        r"\begin{table*}",
        r"\centering",
        r"\begin{adjustbox}{max width=\textwidth}",
        rf"\begin{{tabular}}{{{columns}}}",
        *(r"\toprule", header, r"\midrule", *body, r"\bottomrule"),
        r"\end{tabular}",
        r"\end{adjustbox}",
        rf"\caption{{{caption}}}",
        r"\end{table*}",
    ]
    return "\n".join(lines) + "\n"


def to_html(table: Table) -> str:
    style = (
        "body{font:14px sans-serif;margin:2em}table{border-collapse:collapse}"
        "td,th{padding:.3em .7em;border-bottom:1px solid #ddd;white-space:nowrap;text-align:right}"
        f"tr>:nth-child(-n+{table.text_columns}){{text-align:left}}"
    )
    title = html.escape(table.title)
    grid = table.cells.to_html(index=False, border=0)
    notes = "".join(f"<li>{html.escape(note)}</li>" for note in table.notes)
    head = f'<!doctype html><meta charset="utf-8"><title>{title}</title><style>{style}</style>'
    return f"{head}\n<h2>{title}</h2>\n{grid}\n<ul>{notes}</ul>\n"


def write_table(table: Table, paths: Sequence[StrPath]) -> None:
    """Write each of `paths` in the format of its suffix."""
    for path in map(Path, paths):
        if path.suffix == ".csv":
            write_csv(path, table.values.map(no_formula))
        else:
            write_text(path, {".md": to_markdown, ".tex": to_latex, ".html": to_html}[path.suffix](table))
