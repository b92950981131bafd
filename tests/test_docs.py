import ast
import re
from pathlib import Path

import pytest

from lonegeneral.play.catalog import GAME_KINDS, HISTORIES
from scripts.contents import LONG_WORDS, with_contents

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


@pytest.mark.parametrize("page", PAGES[1:], ids=lambda page: str(page.relative_to(ROOT)))
def test_each_list_of_contents_is_true(page):
    text = page.read_text("utf-8")
    assert text == with_contents(text), "run: python -m scripts.contents"


def test_contents_follow_the_headings_and_only_a_long_page_has_them():
    short = "# T\n\nText.\n\n## A b\n```\n## Code\n```\n## C's\n### D\n## E\n## F: g\n"
    listed = with_contents(short + "word " * LONG_WORDS)
    links = "[A b](#a-b) · [C's](#cs) · [E](#e) · [F: g](#f-g)"
    assert listed.startswith(f"# T\n\n**Contents:** {links}\n\nText.")
    assert with_contents(listed) == listed
    assert "[H](#h) · [F" in with_contents(listed.replace("## E", "## H"))
    assert with_contents(listed.replace("word ", "")) == short


@pytest.mark.parametrize("kind", [*GAME_KINDS, HISTORIES])
def test_the_app_shows_each_game_s_rules(client, kind):
    page, shown = ROOT / "docs" / "rules" / f"{kind}.md", client.get(f"/rules/{kind}").text
    assert f"<h1>{headings(page)[0]}</h1>" in shown
    assert "Contents:" not in shown
    panel = re.findall(r'href="#(.*?)"', shown.partition('<nav id="contents"')[2].split("</nav")[0])
    assert panel == re.findall(r'<h2 id="(.*?)"', shown)
    assert panel and set(panel) <= anchors(page)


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
