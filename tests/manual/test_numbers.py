"""Every number in docs/rules/ is the code's, or is listed here as no rule.

Each manual has a module in this folder, with a check for each section that has numbers. To add a
number to a manual, quote its words there with `page.says`, and take the value from the rules.
"""

import pytest

from tests.manual import battle, campaign, histories, pool, tanks, tracks
from tests.manual.section import RULES, Section, sections

CHECKS = {
    "battle": battle.section,
    "campaign": campaign.section,
    "histories": histories.section,
    "pool": pool.section,
    "tanks": tanks.section,
    "tracks": tracks.section,
}
NOT_RULES = {
    "battle": [
        "Version 1",
        "nobody takes a second",
        "beats about half the time",
        "The same trait twice counts once",
        "two ratings add up",
    ],
    "campaign": ["two of the same count once"],
    "histories": [],
    "pool": ["(2015)", "Either of two layers"],
    "tanks": [
        "Think twice",
        "little use for a third action",
        "the edge between two hexes",
        "a second tap",
        "At 80%, those rolls would have gone worse in about four battles out of five",
    ],
    # The app neither measures nor counts these: they are for the player's own table.
    "tracks": [
        "long range (up to double)",
        "extreme range (up to triple)",
        "Aimed, for two actions",
        "falls to half strength",
    ],
}
MANUALS = sorted(path.stem for path in RULES.glob("*.md"))


@pytest.mark.parametrize(
    ("manual", "heading"), [(name, heading) for name in MANUALS for heading in sections(name)]
)
def test_every_number_is_the_code_s(manual, heading):
    page = sections(manual)[heading]
    if check := CHECKS.get(manual, {}).get(heading):
        check(page)
    for words in NOT_RULES.get(manual, ()):
        page.excuse(words)
    assert not page.unticked(), "These numbers have no check:\n" + "\n".join(page.unticked())


@pytest.mark.parametrize("manual", CHECKS)
def test_no_check_or_excuse_outlives_its_words(manual):
    pages = sections(manual)
    assert set(CHECKS[manual]) <= set(pages)
    for words in NOT_RULES[manual]:
        assert any(page.excuse(words) for page in pages.values()), words


def test_a_wrong_number_is_named_with_its_line():
    page = Section("tanks", "## Shots\n\nCover is −1. Cover is\n−2.", 10)
    with pytest.raises(AssertionError, match=r"tanks.md:13 says −2, but the code has -1"):
        page.says("Cover is {}", -1)


def test_only_the_numbers_that_were_compared_are_ticked_off():
    page = Section("tanks", "1. Roll three d6 for 50% of one `d8`.", 1)
    page.says("Roll {} d6 for {}", 3, 0.5)
    assert len(page.unticked()) == 1
    page.says("d{} for", 6)
    assert not page.unticked()
