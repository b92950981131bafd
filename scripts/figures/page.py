"""Simulate games, and write what they show into the playtest page.

It exits with 1 if a balance target is missed.
"""

import argparse
import re
import time
from functools import partial
from pathlib import Path

from lonegeneral.story.blocks import Heading
from lonegeneral.story.markdown import markdown_document
from scripts.contents import with_contents
from scripts.figures import battle, campaign, histories, missions, operations, orders, pool, tanks
from scripts.figures.sample import Sample

PAGE = Path(__file__).parents[2] / "docs" / "playtest.md"
SECTIONS = {
    "battle-original": ("Battles: the rules as written", battle.as_written),
    "battle-refined": ("Battles: the refined rules", battle.refined),
    "battle-house-rules": ("Battles: what each refinement does", battle.house_rules),
    "battle-choices": ("Battles: the choices on a 7 to 9", battle.choices),
    "battle-traits": ("Battles: what each trait is worth", battle.trait_worth),
    "battle-prices": ("Battles: the prices of units", battle.prices),
    "orders": ("Battles: orders", orders.demo),
    "campaign": ("Campaigns", campaign.win_rates),
    "campaign-operations": ("Campaigns: operations and orders", operations.campaigns),
    "campaign-warbands": ("Campaigns: warbands", partial(histories.win_rates, "warband")),
    "campaign-platoons": ("Campaigns: platoons", partial(histories.win_rates, "platoon")),
    "pool-goals": ("Deck and Pool: goals", pool.goals),
    "pool-scenarios": ("Deck and Pool: scenarios", pool.scenarios),
    "pool-missions": ("Deck and Pool: generated missions", missions.missions),
    "pool-banking": ("Deck and Pool: banking dice", pool.banking),
    "pool-advisor": ("Deck and Pool: the advisor's estimates", pool.calibration),
    "tanks-scenarios": ("Tanks: scenarios", tanks.scenarios),
    "tanks-contests": ("Tanks: the bot, suits and dice", tanks.contests),
    "tanks-prices": ("Tanks: prices", tanks.prices),
}
OPENING = """\
# Playtest

Every simulated figure in these docs. No person has playtested the refined rules, the scenarios or
the tank battle. A margin (±) is the widest 95% interval on a share of that many games.

`python -m scripts.figures` writes this page, so do not edit it by hand. To redo a part, name
sections, or a game: `python -m scripts.figures campaign tanks-prices pool`. `--scale 0.1` plays a
tenth of the games. Each section ends with the command that made it.
"""


def section_text(name: str, sample: Sample) -> str:
    title, section = SECTIONS[name]
    blocks = [Heading(title), *section(sample), *sample.target_table()]
    text = markdown_document("", blocks).split("\n\n", 1)[1]
    scale = "" if sample.scale == 1 else f" --scale {sample.scale:g}"
    return f"{text}\nMade by `python -m scripts.figures {name}{scale}`.\n"


def put(page: Path, text: str) -> None:
    """Replace one section of the page, and keep the others."""
    old = page.read_text("utf-8") if page.exists() else ""
    found = re.findall(r"(?ms)^(## ([^\n]*)\n.*?)(?=^## |\Z)", f"{old}\n{text}")
    texts = {title: whole.rstrip() + "\n" for whole, title in found}
    kept = (texts[title] for title, _ in SECTIONS.values() if title in texts)
    page.write_text(with_contents("\n".join([OPENING, *kept])), "utf-8")


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser("python -m scripts.figures", description=__doc__)
    parser.add_argument("sections", nargs="*", help=f"{', '.join(SECTIONS)}; or a game's name")
    parser.add_argument("--scale", type=float, default=1, help="a share of the full games")
    parser.add_argument("--page", type=Path, default=PAGE, help="the file to write")
    given = parser.parse_args(arguments)
    if not given.scale > 0:
        parser.error("--scale must be above 0")
    names = []
    for wanted in given.sections or SECTIONS:
        of_a_game = [name for name in SECTIONS if name.partition("-")[0] == wanted]
        matching = [wanted] if wanted in SECTIONS else of_a_game
        names += matching or parser.error(f"no section {wanted!r}. Use {', '.join(SECTIONS)}")
    missed = False
    for name in dict.fromkeys(names):
        sample, started = Sample(given.scale), time.process_time()
        put(given.page, section_text(name, sample))
        misses = "".join(f"\n  Missed: {what}" for what in sample.missed)
        print(f"{name}: {time.process_time() - started:.1f} s of CPU{misses}", flush=True)
        missed |= bool(misses)
    return int(missed)
