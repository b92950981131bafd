"""The roster on paper: a document to print, CSV, and a list for the table."""

import csv
import io
import re
from dataclasses import replace

from lonegeneral.armies.writing import write_army
from lonegeneral.engine.errors import InputError
from lonegeneral.rules.campaign import victory
from lonegeneral.rules.campaign.content import RANKS
from lonegeneral.rules.campaign.deployment import our_force
from lonegeneral.rules.campaign.questions import key_of
from lonegeneral.rules.campaign.roster import field_limit, fielded, is_named, unit_of, worth
from lonegeneral.rules.campaign.setup import CampaignSetup
from lonegeneral.rules.campaign.state import CampaignState, Soldier
from lonegeneral.story.blocks import Block, Heading, Paragraph, Table
from lonegeneral.story.campaign import lines
from lonegeneral.story.campaign.members import member_blocks, members
from lonegeneral.story.campaign.records import Records

_COLUMNS = (
    "id",
    "name",
    "squad",
    "rank",
    "status",
    "battles",
    "kills",
    "benefits",
    "scars",
    "deeds",
)
_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_NOT_TEXT = re.compile(
    rf"[=+\-@＝＋－＠].*|[$£€.(]?\d(.*\d)?( ?[%)]| ?[ap]m|[ /-]{_MONTH})?|{_MONTH}[ /-]\d.*"
    "|true|false",
    re.IGNORECASE | re.DOTALL,
)


def status(setup: CampaignSetup, soldier: Soldier, field: set[int]) -> str:
    place = "" if soldier.id in field else "away" if soldier.orders == "away" else "in reserve"
    return (
        ", ".join(filter(None, [setup.ours.harm.injured if soldier.injured else "", place]))
        or "fit"
    )


def strength(setup: CampaignSetup, state: CampaignState) -> str:
    """The points in the field, against the limit if there is one."""
    limit = field_limit(setup, state)
    points = worth(setup, state, fielded(setup, state))
    return f"{points:,} of {limit:,}" if limit else f"{points:,}"


def roster_blocks(setup: CampaignSetup, state: CampaignState, keys: bool = False) -> list[Block]:
    """With `keys`, it says what may be typed in place of each squad's name."""
    field, goal = fielded(setup, state), "" if state.ending else victory.goal(setup, state)
    purse = f"{lines.purse(setup, state.purse)} in the purse. {goal}".strip()
    if setup.has_missions:
        return [Paragraph(purse), *member_blocks(setup, state)]
    blocks: list[Block] = [Paragraph(f"{worth(setup, state):,} points on the roster, and {purse}")]
    for squad in state.squads:
        unit = unit_of(setup, squad)
        about = ("" if is_named(setup, squad) else f"{len(squad.soldiers)} of {unit.size} · ") + (
            f"Quality {unit.quality}+, Defense {unit.defense}+"
        )
        rows = [
            (
                str(soldier.id),
                lines.titled(soldier),
                status(setup, soldier, field),
                str(soldier.battles),
                str(soldier.kills),
                "; ".join((*soldier.boons, *soldier.scars)),
            )
            for soldier in squad.soldiers
        ]
        typed = [f"In a command, type its name or {key_of(squad)}"] if keys else []
        blocks += [Heading(squad.name, 2), Paragraph(" · ".join((about, *squad.honours, *typed)))]
        header = ("No.", "Name", "Status", "Battles", "Kills", "Benefits and scars")
        blocks += [Table(header, rows)] if rows else []
    return blocks


def roster_csv(setup: CampaignSetup, state: CampaignState, records: Records) -> str:
    """Everybody who ever served. The byte-order mark tells a spreadsheet that this is UTF-8."""
    field = fielded(setup, state)
    out = io.StringIO()
    writer = csv.writer(out, quoting=csv.QUOTE_NONNUMERIC)
    serving = {m.soldier.id: m for m in members(setup, state)} if setup.has_missions else {}
    writer.writerow((*_COLUMNS, "profile") if setup.has_missions else _COLUMNS)
    for record in (*records.living.values(), *records.gone.values()):
        soldier, member = record.soldier, serving.get(record.soldier.id)
        row = (
            soldier.id,
            soldier.name,
            record.squad,
            RANKS[soldier.rank],
            member.status if member else records.fate(record) or status(setup, soldier, field),
            soldier.battles,
            soldier.kills,
            *("; ".join(items) for items in (soldier.boons, record.scars, record.deeds)),
            *([member.profile if member else ""] if setup.has_missions else []),
        )
        writer.writerow(_as_text(cell) if isinstance(cell, str) else cell for cell in row)
    return "\ufeff" + out.getvalue()


def roster_forge(setup: CampaignSetup, state: CampaignState) -> str:
    """The living, reserves and all, as Army Forge text. A squad's XP is its mean merit."""
    if setup.has_missions:
        raise InputError(
            f"Army Forge text is for an army, and this is a {setup.vocabulary.army}’s campaign."
        )
    living = {soldier.id for _, soldier in state.roll_call()}
    if not living:
        raise InputError("Nobody is left on the roster, so there is no list to write.")
    army = our_force(setup, state, living).as_army()
    merits = ([soldier.merit for soldier in q.soldiers] for q in state.squads if q.soldiers)
    units = (
        replace(unit, xp=sum(merit) // len(merit))
        for unit, merit in zip(army.units, merits, strict=True)
    )
    return write_army(replace(setup.army, units=tuple(units)))


def _as_text(cell: str) -> str:
    """An apostrophe keeps a spreadsheet from reading a name as a formula, number or date."""
    return f"'{cell}" if _NOT_TEXT.fullmatch(cell.strip()) else cell
