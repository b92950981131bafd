"""One sentence for each fact of a campaign."""

from collections.abc import Sequence

from lonegeneral.engine.text import capital, counted, listing
from lonegeneral.rules.campaign import scenes
from lonegeneral.rules.campaign.content import RANKS
from lonegeneral.rules.campaign.events import (
    Confronted,
    Distinguished,
    Enlisted,
    Honoured,
    Lost,
    Mustered,
    Promoted,
    Renamed,
    Returned,
    Scarred,
    Told,
)
from lonegeneral.rules.campaign.setup import CampaignSetup
from lonegeneral.rules.campaign.slots import inline
from lonegeneral.rules.campaign.state import BattleSummary, Soldier

_EXCHANGES = {
    "barrage": "in the Barrage",
    "firefight": "in the Firefight",
    "assault": "in the Assault",
}
_SENT_WORD = (
    "{} sent word:",
    "The enemy commander wrote:",
    "A message was left where our sentries would find it:",
    "A released prisoner had been made to learn this by heart:",
    "There was word from {}:",
)
_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_RISES = (
    ("was made a Veteran", "earned a Veteran’s badge", "moved up to Veteran"),
    ("rose to Champion", "was named a Champion"),
    ("passed into Legend",),
)
_REMARKS = (
    "{} asked whether it came with more food.",
    "{} said that there must be some mistake, and then asked to see the badge.",
    "Everybody but {} had seen it coming.",
    "{} took it without a word, and was later found writing home.",
    "The others have begun saluting {}, mostly sarcastically.",
    "The badge had been somebody else’s. {} knew whose.",
    "{} has already been heard to say “in my day”.",
)
_HOMECOMINGS = {
    "rejoined": "rejoined {}",
    "joined": "had no place to go back to, and joined {}",
    "formed": "had no place to go back to, and became the first of a new squad, {}",
}
_SCARRED = (
    "{} only just lived, and now has {}.",
    "{} came away with {}.",
    "{} was given up for dead, and got off with {}.",
    "{} pulled through, with {}.",
    "It left {} with {}.",
)


def the(name: str) -> str:
    return "the " + name.removeprefix("The ")


def titled(soldier: Soldier) -> str:
    return f"{RANKS[soldier.rank]} {soldier.name}" if soldier.rank else soldier.name


def number(count: int) -> str:
    return _NUMBERS[count] if count < len(_NUMBERS) else f"{count:,}"


def several(names: Sequence[str], most: int = 3) -> str:
    if len(names) <= most + 1:
        return listing(names)
    return f"{', '.join(names[:most])} and {len(names) - most} others"


def purse(setup: CampaignSetup, points: int) -> str:
    """Points as RP and change: "2 RP + 35"."""
    rp, change = divmod(points, setup.rp_points)
    if not rp:
        return counted(change, "point")
    return f"{rp:,} RP + {change:,}" if change else f"{rp:,} RP"


def service(soldier: Soldier) -> str:
    kills = f", {counted(soldier.kills, 'kill')}" if soldier.kills else ""
    return counted(soldier.battles, "battle") + kills if soldier.battles else "Untried"


def citation(soldier: Soldier) -> str:
    """Why a soldier is being promoted."""
    battles = counted(soldier.battles, "battle")
    cause = (
        f"{counted(soldier.kills, 'kill')} in {battles}"
        if soldier.kills
        else f"{battles} of steady service"
    )
    scar = f" (and {soldier.scars[-1]})" if soldier.scars else ""
    remark = _REMARKS[(soldier.id + soldier.rank) % len(_REMARKS)].format(soldier.short)
    return f"For {cause}{scar}. {remark}"


def commander_says(event: Mustered) -> str:
    if not event.says:
        return ""
    sent = _SENT_WORD[(event.battle - 1) % len(_SENT_WORD)].format(inline(event.commander))
    return f"{capital(sent)} “{event.says}”"


def enlisted(event: Enlisted) -> str:
    names = several([soldier.name for soldier in event.soldiers], 2)
    if event.how == "bought":
        return f"We raised {the(event.squad)} for {counted(event.paid, 'point')}: {names}."
    if event.how == "volunteered":
        return f"{names} volunteered for {the(event.squad)}."
    return f"Replacements for {the(event.squad)}, at {counted(event.paid, 'point')}: {names}."


def pay(setup: CampaignSetup, summary: BattleSummary) -> str:
    parts = [f"{summary.rp} RP ({summary.rp * setup.rp_points:,} points)"] if summary.rp else []
    if summary.salvage:
        salvage = counted(summary.salvage, "point")
        parts.append(f"{salvage} of salvage from {counted(summary.kills, 'kill')}")
    return f"The day paid {listing(parts) or 'nothing'}."


def fate(event: Lost, placed: bool = True) -> str:
    """Where and how, to follow a name. Under the name of the place, it need not be `placed`."""
    at = f" at {event.place}" if placed else ""
    if event.story:
        what = "Died" if event.how == "dead" else "Left the army"
        return f"{what} after {event.place if placed else 'the battle'} (“{event.story}”)"
    if event.how == "discharged":
        return "Sent home when the squad was disbanded"
    if event.how == "left":
        wounded = f", wounded by {the(event.by)}" if event.by else ""
        return f"Left behind{at}{wounded}"
    weapon = f" ({event.weapon})" if event.weapon and event.weapon != "CCW" else ""
    when = _EXCHANGES.get(event.exchange, "")
    by = f"by {the(event.by)}{weapon}" if event.by else weapon.strip()
    return " ".join(filter(None, [f"Killed{at}", when, by]))


def deed(event: Distinguished) -> str:
    """A deed as a line of a soldier's record."""
    return {
        "kills": f"Made {event.detail} kills at {event.place}",
        "giant": f"Brought down {the(event.detail)} at {event.place}",
        "alone": f"Was the last of {the(event.detail)} standing at {event.place}",
        "commander": f"Struck down {inline(event.detail)} at {event.place}",
        "story": event.detail,
    }[event.kind]


def distinguished(event: Distinguished) -> str:
    """A deed of battle, told on the day. A story tells its own."""
    return {
        "kills": f"{event.name} was credited with {event.detail} kills.",
        "giant": f"{event.name}, on foot, brought down {the(event.detail)}.",
        "alone": f"Of {the(event.detail)}, only {event.name} was still standing at the end.",
        "commander": f"It was {event.name} who struck down {inline(event.detail)}.",
        "story": "",
    }[event.kind]


def scarred(event: Scarred, turn: int = 0) -> str:
    """A scar from battle. A story tells its own."""
    return _SCARRED[turn % len(_SCARRED)].format(event.name, event.scar) if event.place else ""


def honoured(event: Honoured) -> str:
    return f"{capital(the(event.squad))} earned an honour: “{event.honour}”."


def promoted(event: Promoted) -> str:
    rises = _RISES[event.rank - 1]
    return f"{event.name} {rises[event.soldier % len(rises)]} ({event.benefit})."


def renamed(event: Renamed) -> str:
    who = event.old if event.soldier else capital(the(event.old))
    return f"{who} took the name {event.new}." if event.old != event.new else ""


def returned(event: Returned) -> str:
    if not event.squad:
        return f"{event.soldier.name} is safe, and has gone home."
    return f"{event.soldier.name} {_HOMECOMINGS[event.how].format(the(event.squad))}."


def confronted(event: Confronted) -> str:
    name = event.commander
    if event.killed:
        sequel = (
            "and the enemy’s hopes died too" if event.beaten else "but it did not win us the day"
        )
        return f"{name} died on that field, {sequel}."
    if event.beaten:
        return f"{name} was brought before the general at dusk, and said: “{event.says}”"
    return f"{name} had the last word: “{event.says}”"


def chosen(setup: CampaignSetup, event: Told) -> str:
    """What was chosen, where there was a choice, and how its die fell."""
    choices = setup.story[event.scene.story].choice
    choice = choices[event.choice]
    rolled = f" (rolled {event.die}, needing {choice.needs})" if event.die else ""
    label = scenes.sequel(setup, event.scene, choice.label)
    return f"{label}{rolled}" if len(choices) > 1 else ""


def outcome(setup: CampaignSetup, event: Told) -> tuple[str, str]:
    """What came of a story: in words, and in the rules' terms."""
    result = scenes.outcome_of(setup.story[event.scene.story].choice[event.choice], event.die)
    text = scenes.sequel(setup, event.scene, result.text)
    return text, capital(scenes.effects(setup, event.scene, result))
