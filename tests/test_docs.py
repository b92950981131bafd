import ast
import re
from pathlib import Path

import pytest

from lonegeneral.play.catalog import GAME_KINDS, HISTORIES

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
RULES = ROOT / "src" / "lonegeneral" / "rules"


def headings(page):
    return re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)


def anchors(page):
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings(page)}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#\s]*)#?([^)\s]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


@pytest.mark.parametrize("kind", [*GAME_KINDS, HISTORIES])
def test_the_app_shows_each_game_s_rules(client, kind):
    title = (ROOT / "docs" / "rules" / f"{kind}.md").read_text("utf-8").splitlines()[0]
    assert f"<h1>{title.removeprefix('# ')}</h1>" in client.get(f"/rules/{kind}").text


@pytest.mark.parametrize(
    "module",
    sorted(path for path in RULES.rglob("*.py") if path.name != "__init__.py"),
    ids=lambda module: module.relative_to(RULES).as_posix(),
)
def test_each_rules_module_names_its_sections_of_the_manual(module):
    docstring = ast.get_docstring(ast.parse(module.read_text("utf-8"))) or ""
    named = re.search(r'^Manual: (\w+\.md)((?:, "[^"\n]+")+)\.\Z', docstring, re.MULTILINE)
    assert named, 'end the docstring with: Manual: pool.md, "Section title".'
    titles = re.findall(r'"(.+?)"', named[2])
    assert set(titles) <= set(headings(ROOT / "docs" / "rules" / named[1]))
