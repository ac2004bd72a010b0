import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.command import caverna, with_caverna_on_path

ROOT = Path(__file__).parents[2]
MANUAL = sorted(ROOT.glob("docs/*.md"))
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", ROOT / "CHANGELOG.md", *MANUAL]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def read(path):
    return (ROOT / path).read_text(encoding="utf-8")


def marked(page):
    """The manual's examples start hundreds of commands, which takes too long for every run."""
    marks = [pytest.mark.system] * (page in MANUAL)
    return pytest.param(page, id=page.name, marks=marks)


@pytest.mark.linux  # their tournaments use the sandbox
@pytest.mark.parametrize("page", [marked(page) for page in PAGES])
def test_the_examples_run(page, tmp_path):
    words = [sys.executable, Path(__file__).with_name("manual.py"), page]
    environment = with_caverna_on_path()
    done = subprocess.run(words, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


@each_page
def test_links_lead_somewhere(page):
    prose = re.sub(r"^```.*?^```", "", read(page), flags=re.MULTILINE | re.DOTALL)
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", read(path).lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]


def test_the_readme_leads_to_every_page():
    assert [page.name for page in MANUAL if f"(docs/{page.name})" not in read("README.md")] == []


def test_every_hook_is_documented_with_its_arguments(registry):
    hooks = vars(registry.hooks)
    for name, hook in hooks.items():
        assert hook.spec.function.__doc__, f"{name} has no docstring"
        assert f"`{name}({', '.join(hook.spec.argnames)})`" in read("docs/hooks.md")
    assert set(re.findall(r"`(caverna_\w+)\(", read("docs/hooks.md"))) == hooks.keys()


def test_every_command_is_documented():
    listed = caverna("--help").stdout.partition("Commands:")[2]
    for name in re.findall(r"^  (\w+)", listed, re.MULTILINE):
        assert re.search(rf"`{name}\b", read("docs/commands.md")), name
