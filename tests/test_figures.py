"""The generator of docs/playtest.md, at the smallest size."""

import re

import pytest

from scripts.figures import battle, campaign, histories, operations, pool
from scripts.figures.page import OPENING, PAGE, SECTIONS, main
from scripts.figures.sample import Sample

TINY = ["--scale", "0.0001"]


@pytest.fixture
def few_rows(monkeypatch):
    """Setting armies up costs more than the two games do."""
    for armies in ("DEMOS", "STANDARD", "EQUAL", "UNEQUAL"):
        monkeypatch.setattr(battle, armies, getattr(battle, armies)[:2])
    monkeypatch.setattr(campaign, "STANDARD", battle.DEMOS[:1])
    monkeypatch.setattr(operations, "STANDARD", battle.DEMOS[:1])
    monkeypatch.setattr(histories, "shipped", lambda *args, all=histories.shipped: all(*args)[:1])
    one_of_each = {s.difficulty: (name, s) for name, s in pool.pool.scenarios().items()}
    monkeypatch.setattr(pool.pool, "scenarios", lambda *_: dict(one_of_each.values()))


def outline(text):
    """A section's heading, and the header of each of its tables."""
    return re.findall(r"(?m)^## .*|^\|.*(?=\n\|---)", text)


def section_of(text, name):
    return re.search(rf"(?ms)^## {re.escape(SECTIONS[name][0])}\n.*?(?=^## |\Z)", text)[0]


@pytest.mark.parametrize("name", SECTIONS)
def test_each_section_runs_and_has_the_tables_that_the_page_shows(tmp_path, few_rows, name):
    main([name, *TINY, "--page", str(page := tmp_path / "page.md")])
    made, shown = page.read_text("utf-8"), PAGE.read_text("utf-8")
    assert outline(made) == outline(section_of(shown, name))
    assert re.search(r"\b2 (games|battles|campaigns|pairs)|\| 2 \||of 2 a cell|4 battles", made)
    assert "seed" in made and f"{name} --scale 0.0001`" in made


def test_redoing_a_section_keeps_the_others(tmp_path):
    before, page = PAGE.read_text("utf-8"), tmp_path / "page.md"
    page.write_text(before, "utf-8")
    main(["pool-goals", *TINY, "--page", str(page)])
    after = page.read_text("utf-8")
    old, new = (section_of(text, "pool-goals") for text in (before, after))
    assert old != new and after == before.replace(old, new)
    assert OPENING.partition("\n\n")[2] in after


def test_an_unknown_section_is_refused_before_any_work(tmp_path, capsys):
    with pytest.raises(SystemExit):
        main(["pool-goals", "tank", "--page", str(page := tmp_path / "page.md")])
    assert "no section 'tank'" in capsys.readouterr().err and not page.exists()


def test_a_missed_target_says_whether_chance_could_explain_it():
    sample = Sample()
    for name, share, games in (("fair", 0.5, 10), ("few", 0.3, 10), ("many", 0.3, 1000)):
        sample.target(name, [share], games, 0.4, 0.6)
    assert [row[-1] for row in sample.targets] == ["met", "missed, within the margin", "missed"]
    assert sample.missed == ["few", "many"]
