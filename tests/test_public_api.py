import re

from tests.api_reference import PAGE, api_reference, public_objects
from tests.public_api import SNAPSHOT, public_api


def test_the_public_names_do_not_change_unnoticed():
    """After a change, run `make api`. A line that goes needs an upgrade step in CHANGELOG.md."""
    assert list(public_api()) == SNAPSHOT.read_text().splitlines()


def test_the_reference_is_up_to_date():
    """After changing a public docstring, run `python -m tests.api_reference`."""
    assert api_reference() == PAGE.read_text(encoding="utf-8")


def test_the_reference_explains_every_public_name():
    objects = [each for _, objects in public_objects() for each in objects.values()]
    assert [each.path for each in objects if not each.docstring] == []
    page = PAGE.read_text(encoding="utf-8")
    for name in re.findall(r"^caverna[\w.]*\.(\w+)", SNAPSHOT.read_text(), re.MULTILINE):
        assert re.search(rf"^(### {name}$|\| `{name}\b)", page, re.MULTILINE), name


def test_every_name_that_the_manual_imports_is_in_the_reference():
    public = {(package, name) for package, objects in public_objects() for name in objects}
    for page in [*PAGE.parent.glob("*.md"), PAGE.parents[1] / "README.md"]:
        imports = re.findall(
            r"^from (caverna\S*) import (.*)", page.read_text("utf-8"), re.MULTILINE
        )
        imported = {(package, name) for package, names in imports for name in names.split(", ")}
        assert imported <= public, page.name
