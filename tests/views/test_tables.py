import csv
import json
import re

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl.utils.escape import unescape

from wordregions.errors import InputError
from wordregions.views import tables
from wordregions.views.tables import as_json, csv_cell, write_table

TEXTS = ["=1+1", "+1", "-a", "@x", " =2", "007", "1e5", "https://example.org", "{=A1}", "<r>a</r>", "a\x01b"]
TEXTS += ['"a",\nb', "café 銀行 😀", " x "]


def read_csv(path):
    with path.open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.reader(stream))


def test_xlsx_keeps_text_as_text_and_numbers_as_numbers(tmp_path):
    write_table(pd.DataFrame({"=text": TEXTS, "n": range(len(TEXTS))}), tmp_path / "a.XLSX")
    texts, numbers = openpyxl.load_workbook(tmp_path / "a.XLSX").active.columns
    assert [unescape(cell.value) for cell in texts] == ["=text", *TEXTS]
    assert {(cell.data_type, cell.hyperlink) for cell in texts} == {("s", None)}
    assert [cell.value for cell in numbers[1:]] == list(range(len(TEXTS)))


def test_values_that_a_sheet_has_no_type_for(tmp_path):
    values = {
        "big": [10**17 + 1],
        "gap": [np.nan],
        "list": [np.array([1, 2])],
        "far": [np.inf],
        "yes": [True],
    }
    write_table(pd.DataFrame(values | {"day": [pd.Timestamp("1850-03-01")]}), tmp_path / "a.xlsx")
    [_, row] = openpyxl.load_workbook(tmp_path / "a.xlsx").active.values
    assert row == ("100000000000000001", None, "[1, 2]", "inf", True, "1850-03-01 00:00:00")


def test_csv_has_a_bom_and_no_formula_and_says_what_it_cannot_keep(tmp_path, caplog):
    write_table(pd.DataFrame({"=text": TEXTS, "n": -1}), tmp_path / "a.csv")
    assert (tmp_path / "a.csv").read_bytes().startswith(b"\xef\xbb\xbf'=text,n\r\n'=1+1,-1\r\n")
    expected = [f"'{text}" for text in TEXTS[:5]] + [text.replace("\x01", "␁") for text in TEXTS[5:]]
    assert [row[0] for row in read_csv(tmp_path / "a.csv")[1:]] == expected
    assert "1 of the cells have control" in caplog.text and "1 of the cells have leading zeros" in caplog.text


@given(st.text("=+-@\t\r\n\0 a'"))
def test_no_csv_cell_can_be_computed(text):
    cell = csv_cell(text)
    assert not re.match(r"\s*[=+\-@]|[\t\r]", cell) and "\0" not in cell
    assert cell.replace("␀", "\0") in (text, f"'{text}")


def test_what_a_sheet_cannot_hold_is_refused_and_never_cut(tmp_path, caplog, monkeypatch):
    table, sheet = pd.DataFrame({"text": ["a", "😀" * 20_000]}), tmp_path / "a.xlsx"
    write_table(table[:1], sheet)
    earlier = sheet.read_bytes()
    with pytest.raises(InputError, match=r"a\.xlsx: `text` in row 3 is longer"):
        write_table(table, sheet)
    write_table(table, tmp_path / "a.csv")
    assert read_csv(tmp_path / "a.csv")[2] == ["😀" * 20_000] and "longer than the 32,767" in caplog.text
    monkeypatch.setattr(tables, "MOST_ROWS", 2)
    with pytest.raises(InputError, match="a sheet holds 1 rows"):
        write_table(table, sheet)
    assert sheet.read_bytes() == earlier
    with pytest.raises(InputError, match=r"must end in \.csv or \.xlsx"):
        write_table(table, tmp_path / "a.xls")


def test_json_has_null_for_what_is_missing_and_text_for_what_it_has_no_type_for():
    values = {"gap": [np.nan], "far": [np.inf], "list": [np.array([1])], "day": [pd.NaT], "raw": [b"\xff"]}
    [row] = json.loads(as_json(pd.DataFrame(values)))
    assert row == {"gap": None, "far": None, "list": [1], "day": None, "raw": r"b'\xff'"}
