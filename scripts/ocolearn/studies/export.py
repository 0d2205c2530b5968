"""Tables as files. Names from a study stay text in each."""

import pandas as pd
from pylatexenc.latexencode import unicode_to_latex
from tabulate import tabulate


def _is_number(text: str) -> bool:
    return text.lstrip("-").replace(".", "", 1).isdigit()


def _as_text(cell: object) -> object:
    """A spreadsheet would run a cell that starts like a formula."""
    if isinstance(cell, str) and cell.lstrip().startswith(tuple("=+-@")) and not _is_number(cell):
        return f"'{cell}"
    return cell


def to_csv(table: pd.DataFrame) -> str:
    texts = {
        name: pd.Series([_as_text(cell) for cell in table[name]], table.index, object)
        for name in table.select_dtypes(object)
    }
    return str(table.assign(**texts).rename(columns=_as_text).to_csv(index=False))


def _as_latex(cell: str) -> str:
    text = unicode_to_latex(
        " ".join(cell.split()), unknown_char_policy="unihex", unknown_char_warning=False
    )
    return f"{{{text}}}" if text.startswith(("[", "*")) else str(text)  # or \\ would take it


def to_latex(table: pd.DataFrame) -> str:
    """A tabular that needs no package."""
    rows = [[_as_latex(cell) for cell in row] for row in table.astype(str).values]
    heads = [_as_latex(name) for name in table.columns]
    return str(tabulate(rows, heads, "latex_raw", disable_numparse=True)) + "\n"


def to_terminal(table: pd.DataFrame) -> str:
    return str(tabulate(table, headers="keys", showindex=False, disable_numparse=True))
