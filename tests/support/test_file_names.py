import pytest

from caverna.support.file_names import safe_file_name


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Ľubica Nová", "Ľubica Nová"),
        ("Jose\u0301", "Jos\u00e9"),
        ("Con", "Con_"),
        ("aux.tar.gz", "aux_.tar.gz"),
        ("COM1 .txt", "COM1_ .txt"),
        ("Connie", "Connie"),
        ('a<b>:"/\\|?*\n', "a_b_________"),
        ("Ann Jr.", "Ann Jr_"),
        ("..", "__"),
        ("-rf", "_rf"),
        ("", "_"),
        ("\udce9", "_"),
        ("学" * 100, "学" * 26),
        ("a" * 79 + " b", "a" * 79 + "_"),
    ],
)
def test_every_system_accepts_the_name(text, name):
    assert safe_file_name(text) == name


def test_names_that_differ_only_in_case_are_numbered():
    assert safe_file_name("ann", ["Ann", "ANN (2)"]) == "ann (3)"
