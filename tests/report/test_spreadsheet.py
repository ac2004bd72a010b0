import csv

import pytest

from caverna import csv_line, spreadsheet_text


@pytest.mark.parametrize("text", ["1004", "0", "20240012345", "1-open.cave", "Ann", "a=b", ""])
def test_text_that_a_spreadsheet_leaves_alone_is_unchanged(text):
    assert spreadsheet_text(text) == text


@pytest.mark.parametrize(
    "text", ["=1+1", " +1", "-1", "@x", "＝1", "007", "1e5", "1-2", "1.50", "5%", "123456789012"]
)
def test_formulas_and_what_looks_like_another_number_stay_text(text):
    assert spreadsheet_text(text) == f"'{text}"


def test_a_line_reads_back_and_its_numbers_stay_numbers():
    line = csv_line(['say "a, b"', "x;=1", "\n=1", -2, 1 / 3, None])
    assert next(csv.reader([line])) == ['say "a, b"', "x;=1", "'\\n=1", "-2", "0.333333", ""]
    assert ',"x;=1",' in line
