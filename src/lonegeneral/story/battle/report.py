"""A battle as a document: the story first, then the reasons, with the dice folded away."""

from lonegeneral.armies.writing import weapon_label
from lonegeneral.art.soldiers import ranks, silhouette_of
from lonegeneral.engine.slots import inline
from lonegeneral.engine.text import counted, listing
from lonegeneral.rules.battle.forces import SIDES, BattleSetup
from lonegeneral.rules.battle.orders import MANNERS
from lonegeneral.rules.battle.tables import DOCTRINES
from lonegeneral.rules.battle.traits import rule_names
from lonegeneral.story.armies import rule_labels
from lonegeneral.story.battle import lines, orders
from lonegeneral.story.battle.account import Account
from lonegeneral.story.battle.dice import dice_blocks, roll_call
from lonegeneral.story.battle.mattered import mattered
from lonegeneral.story.battle.tables import PHASES, table_blocks
from lonegeneral.story.blocks import Block, Bullets, Details, Heading, Paragraph, Picture

MARKS = {
    "unhurt": "●",
    "wounded": "◕",
    "shaken": "◐",
    "healed": "○",
    "injured": "✚",
    "left": "⚑",
    "down": "▁",
    "dead": "✕",
}
MOST_DRAWN = 400


def report(account: Account, level: int = 2) -> list[Block]:
    blocks: list[Block] = [Paragraph(line) for line in preamble(account.setup)]
    if account.conceded is not None:
        blocks.append(Paragraph(lines.result_line(account)))
    if account.fight or lines.contested(account):
        blocks += [Heading("The fight", level), *map(Paragraph, lines.highlights(account))]
        honours = (lines.best_soldier_line(account, side) for side in SIDES)
        blocks += [Paragraph(text) for text in [" ".join(honours).strip()] if text]
    blocks += [picture(account, side) for side in SIDES]
    if account.fight:
        blocks += [Heading("Why", level), Bullets(reasons(account))]
        blocks += [*orders.swing_blocks(account, level), *trait_blocks(account, level)]
    if account.outcome:
        blocks.append(Heading("Aftermath", level))
        blocks.append(Bullets([lines.aftermath_line(account, side) for side in SIDES]))
    tables = [
        block
        for phase in PHASES
        if (phase, 0) in account.rolls
        for block in (Heading(phase.title(), level + 1), *table_blocks(account, phase))
    ]
    if tables:
        blocks.append(Details("The tables", tables))
    blocks.append(Details("The armies", army_blocks(account, level + 1)))
    blocks += [Details(f"Roll call: {account.names[n]}", [roll_call(account, n)]) for n in SIDES]
    if account.fight:
        blocks.append(Details("Every die", dice_blocks(account, level + 1)))
    return blocks


def preamble(setup: BattleSetup) -> list[str]:
    sizes = [
        f"{force.name} ({force.points:,} points, {counted(len(force.by_id), 'soldier')})"
        for force in setup.forces
    ]
    opening = " ".join([f"{sizes[0]} against {inline(sizes[1])}.", *doctrine_lines(setup)])
    return [opening, *orders.ground_lines(Account(setup, ())), *cautions(setup)]


def doctrine_lines(setup: BattleSetup) -> list[str]:
    """The rules in force, and how the enemy chooses."""
    doctrines = [
        f"{force.name} is {force.doctrine}: it {DOCTRINES[force.doctrine].summary}."
        for force in setup.forces
        if force.automatic
    ]
    manners = [
        f"Its commander {MANNERS[force.manner or force.doctrine].summary}."
        for force in setup.forces
        if force.automatic and setup.options.orders
    ]
    return [f"Rules: {setup.options.title}.", *doctrines, *manners]


def army_blocks(account: Account, level: int) -> list[Block]:
    """Every squad's stats, the enemy's first."""
    blocks: list[Block] = []
    for side in reversed(SIDES):
        force, squads = account.setup.forces[side], []
        for squad, title in zip(force.squads, account.titles[side], strict=True):
            unit, size = squad.unit, len(squad.soldiers)
            strength = counted(size, "soldier") + (f" of {unit.size}" if size < unit.size else "")
            honours = dict.fromkeys(effect.source for effect in squad.effects if effect.source)
            parts = (
                f"{title}: {strength}, Quality {unit.quality}+, Defense {unit.defense}+",
                ", ".join(map(weapon_label, unit.weapons)),
                ", ".join([*rule_labels(unit), *honours]),
            )
            squads.append(". ".join(filter(None, parts)) + ".")
        blocks += Heading(f"{force.name}, {counted(force.points, 'point')}", level), Bullets(squads)
    return blocks


def cautions(setup: BattleSetup) -> list[str]:
    """What in these armies the battle does not take into account."""
    notes = tough_warnings(setup)
    for force in setup.forces if setup.options.traits else ():
        if unknown := [name for name in rule_names(force.units) if not setup.traits.find(name)]:
            names = listing(unknown if len(unknown) < 7 else [*unknown[:5], "others"])
            notes.append(f"{force.name} has unknown traits, which do nothing here: {names}.")
    return notes


def tough_warnings(setup: BattleSetup) -> list[str]:
    """Where Tough does nothing, a player who brought a tank should know."""
    listed = []
    for force in () if setup.options.tough else setup.forces:
        if tough := list({u.name: None for u in force.units if max(u.model_toughs) > 1}):
            names = ", ".join(tough[:2]) + (", …" if len(tough) > 2 else "")
            listed.append(f"{force.name} has Tough models ({names}).")
    rule = "Under these rules each counts as one soldier, even a tank."
    return [" ".join([*listed, rule])] if listed else []


def reasons(account: Account) -> list[str]:
    return [*filter(None, [lines.ending(account)]), *lines.explanation(account)]


def trait_blocks(account: Account, level: int) -> list[Block]:
    blocks: list[Block] = []
    for name, deeds in zip(account.within, mattered(account), strict=True):
        blocks += [Paragraph(f"For {name}:"), Bullets(deeds)] if deeds else []
    return [Heading("Traits that mattered", level), *blocks] if blocks else []


def picture(account: Account, side: int) -> Picture:
    force = account.setup.forces[side]
    squads = [(silhouette_of(squad.unit), squad.soldiers) for squad in force.squads]
    everyone = [(k, account.condition(side, s), s.name) for k, squad in squads for s in squad]
    drawn = everyone[:: -(-len(everyone) // MOST_DRAWN)]
    caption = f"{force.name}: {lines.fates_line(account, side)}"
    plain = "".join(MARKS[fate] for _, fate, _ in drawn)
    return Picture(ranks(account.look(side), drawn), caption, plain)
