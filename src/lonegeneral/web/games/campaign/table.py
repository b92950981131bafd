"""The play screen of a battle on the table."""

from dataclasses import dataclass

from markupsafe import Markup

import lonegeneral.web.games.activation  # noqa: F401  (its macros are on this screen)
from lonegeneral.art.layouts import layout_svg
from lonegeneral.art.soldiers import figure, silhouette_of, sprites
from lonegeneral.engine.text import capital, shortened
from lonegeneral.play import campaign_views as views
from lonegeneral.play.campaign_views import Campaign
from lonegeneral.rules.battle.events import Chose, TableRolled
from lonegeneral.rules.battle.forces import SIDES
from lonegeneral.rules.battle.tables import row
from lonegeneral.rules.campaign.enemy import is_showdown
from lonegeneral.rules.campaign.state import CurrentBattle
from lonegeneral.rules.campaign.table.activating import ARMIES, CORRECTIONS
from lonegeneral.rules.campaign.table.phase import OUTCOMES
from lonegeneral.rules.campaign.table.sheet import Sheet, Who
from lonegeneral.rules.tracks.events import Drew, LostGo, Passed, TurnEnded
from lonegeneral.story.battle import tables
from lonegeneral.story.campaign import chronicle
from lonegeneral.story.campaign.table import VERDICTS, tell_table, toll
from lonegeneral.web.felt import felt
from lonegeneral.web.forms import Form
from lonegeneral.web.playing import url_of


@dataclass(frozen=True)
class Tile:
    """A soldier on the sheet. `by` names whoever has the credit for bringing them down."""

    who: Who
    caption: str
    drawing: Markup
    wounds: int
    tough: int
    by: str
    rank: int

    @property
    def down(self) -> bool:
        return self.wounds >= self.tough


def table_screen(session: Campaign, battle: CurrentBattle, form: Form) -> dict[str, object]:
    table, setup = battle.table, session.setup
    assert table
    looks = [force.look or setup.ours.look for force in battle.forces]
    shared = {
        "table": table,
        "forces": battle.forces,
        "sprites": sprites(*looks),
        "in_menu": [],
        "template": "campaign/table.html",
    }
    if session.state.phase != "table":
        return shared | _afterwards(session, battle)
    sheet = views.sheet(session)
    running = session.prompt is not None and session.prompt.id != "outcome"
    on_sheet = not running or "casualties" in form
    shared |= {
        "layout": layout_svg(table.layout),
        "running": running,
        "on_sheet": on_sheet,
        "here": f"{url_of(session)}?casualties=1" if running and on_sheet else "",
        "outcomes": OUTCOMES,
        "down": [
            sum(len(q.soldiers) - len(sheet.standing(q.squad)) for q in sheet.side(n))
            for n in SIDES
        ],
        "in_menu": CORRECTIONS,
    }
    if on_sheet:
        return shared | _casualties(session, battle, sheet)
    if table.pool:
        return shared | felt(table.pool, session.last.events)
    assert table.tracks
    field, events = table.tracks.field, [e for _, e in session.history(session.last_move[0])]
    news = (event for event in events if isinstance(event, LostGo | Passed | TurnEnded))
    return shared | {
        "field": field,
        "attempt": field.attempt or field.last,
        "dealt": any(isinstance(event, Drew) for event in session.last.events),
        "army_names": [capital(name) for name in ARMIES],
        "news": " ".join(line for event in news for line in tell_table(event)),
    }


def _casualties(session: Campaign, battle: CurrentBattle, sheet: Sheet) -> dict[str, object]:
    roster = {soldier.id: soldier for _, soldier in session.state.roll_call()}

    def tile(who: Who, number: int) -> Tile:
        (model,), force = who.models, battle.forces[who.side]
        entry = sheet.entry(who.side, model)
        fate = "wounded" if entry.wounds else "injured" if model.injured else "unhurt"
        drawing = figure(
            force.look or session.setup.ours.look,
            silhouette_of(force.squads[model.squad].unit),
            "down" if entry.wounds >= model.tough else fate,
            size=30,
            flip=bool(who.side),
        )
        by = "" if entry.by is None else sheet.credit_name(who.side, entry.by)
        caption, rank = (str(number), 0) if who.side else (who.name, roster[model.id].rank)
        return Tile(who, shortened(caption, 24), drawing, entry.wounds, model.tough, by, rank)

    armies = [
        [
            (line.squad, [tile(who, number) for number, who in enumerate(line.soldiers, 1)])
            for line in sheet.side(side)
        ]
        for side in SIDES
    ]
    showdown = is_showdown(session.setup, battle.number)
    return {"armies": armies, "latest": _latest_fall(session, sheet), "showdown": showdown}


def _latest_fall(session: Campaign, sheet: Sheet) -> tuple[Who, str] | None:
    """Who has just gone down, as the player marked them, and who has the credit for it."""
    if not sheet.table.wounded:
        return None
    entry = sheet.table.wounded[-1]
    who = sheet.soldier(entry.side, entry.soldier)
    if sheet.standing(who):
        return None
    squad = sheet.side(entry.side)[who.models[0].squad].squad
    whole = getattr(session.last.action, "args", ())[:1] == (squad.key,)
    by = "" if entry.by is None else sheet.credit_name(entry.side, entry.by)
    return squad if whole and not sheet.standing(squad) else who, by


def _afterwards(session: Campaign, battle: CurrentBattle) -> dict[str, object]:
    """The fates, the Aftermath and then the debrief."""
    fight, events = battle.state.fight, views.since_march(session)
    assert fight
    ours = battle.forces[0]
    left = battle.state.outcome.sides[0].left_behind if battle.state.outcome else ()
    fates = [
        (
            soldier.name,
            hurt,
            fate,
            figure(ours.look or session.setup.ours.look, kind, fate, size=32),
        )
        for hurt in fight.sides[0].casualties
        for soldier, squad in [ours.by_id[hurt.soldier]]
        for kind, fate in [(silhouette_of(squad.unit), "left" if soldier.id in left else hurt.fate)]
        if hurt.down or fate != "unhurt"
    ]
    roll = next((event for event in events if isinstance(event, TableRolled)), None)
    rows = tables.aftermath_rows(session.setup.options, fight.winner == 0, session.setup.ours.harm)
    return {
        "verdict": VERDICTS[fight.winner],
        "toll": toll(fight),
        "fates": sorted(fates, key=lambda fate: fate[2] not in ("dead", "left")),
        "roll": roll,
        "rows": list(zip(tables.BANDS, rows, strict=True)),
        "lit": roll and row(roll.total),
        "chosen": next((tables.choice_text(e) for e in events if isinstance(e, Chose)), ""),
        "spoils": chronicle.debrief(session.setup, session.state, events)
        if battle.state.outcome
        else [],
    }
