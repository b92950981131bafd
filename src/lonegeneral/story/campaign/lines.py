"""One sentence for each fact of a campaign."""

import re
from collections.abc import Sequence

from lonegeneral.engine.slots import inline
from lonegeneral.engine.text import a, capital, counted, listing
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
from lonegeneral.rules.campaign.state import BattleSummary, Soldier
from lonegeneral.story.campaign.phrasebook import Phrasebook

_EXCHANGES = {
    "barrage": " in the Barrage",
    "firefight": " in the Firefight",
    "assault": " in the Assault",
}
_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_HOMECOMINGS = {
    "rejoined": "rejoined {}",
    "joined": "had no place to go back to, and joined {}",
    "formed": "had no place to go back to, and became the first of a new squad, {}",
}


def the(name: str) -> str:
    return "the " + name.removeprefix("The ")


def titled(soldier: Soldier) -> str:
    """A rank takes the place of a name's "The"."""
    name = soldier.name
    return f"{RANKS[soldier.rank]} {name.removeprefix('The ')}" if soldier.rank else name


def number(count: int) -> str:
    return _NUMBERS[count] if count < len(_NUMBERS) else f"{count:,}"


def several(names: Sequence[str], most: int = 3) -> str:
    if len(names) <= most + 1:
        return listing(names)
    return f"{', '.join(names[:most])} and {len(names) - most} others"


def purse(setup: CampaignSetup, points: int) -> str:
    """Points as RP and change: "2 RP + 35"."""
    if setup.has_missions:
        return setup.vocabulary.amount(points)
    rp, change = divmod(points, setup.rp_points)
    if not rp:
        return counted(change, "point")
    return f"{rp:,} RP + {change:,}" if change else f"{rp:,} RP"


def service(soldier: Soldier, battle: str) -> str:
    kills = f", {counted(soldier.kills, 'kill')}" if soldier.kills else ""
    return counted(soldier.battles, battle) + kills if soldier.battles else "Untried"


def citation(words: Phrasebook, soldier: Soldier, turn: int) -> str:
    """Why a soldier is being promoted. Each `turn` has the next remark."""
    battles = counted(soldier.battles, words.vocabulary.battle)
    cause = (
        f"{counted(soldier.kills, 'kill')} in {battles}"
        if soldier.kills
        else f"{battles} of steady service"
    )
    scar = f" (and {soldier.scars[-1]})" if soldier.scars else ""
    remark = words.from_turn(turn).say("remark", name=soldier.short)
    return f"For {cause}{scar}. {remark}"


def commander_says(words: Phrasebook, event: Mustered) -> str:
    if not event.says:
        return ""
    return f"{words.say('sent-word', commander=inline(event.commander))} “{event.says}”"


def newcomer(words: Phrasebook, event: Enlisted) -> str:
    """A unit of one goes by its soldier's name, as it will in the fighting."""
    name = event.soldiers[0].name
    if len(event.soldiers) > 1:
        return the(event.squad)
    if words.system == "platoon":
        return f"{name} in {event.squad}"
    if words.system == "warband" and name != event.squad:
        return f"{name} ({a(re.sub(r'^[0-9]+[a-z]{2} ', '', event.squad))})"
    return name if name == event.squad else f"{name} ({the(event.squad)})"


def enlisted(words: Phrasebook, event: Enlisted) -> str:
    names = several([soldier.name for soldier in event.soldiers], 2)
    if names == event.squad or words.system != "army":
        paid = f", for {words.vocabulary.amount(event.paid)}" if event.paid else ""
        return f"We were joined by {newcomer(words, event)}{paid}."
    if event.how == "won":
        return f"We were joined by {the(event.squad)}: {names}."
    if event.how == "bought":
        return f"We raised {the(event.squad)} for {counted(event.paid, 'point')}: {names}."
    if event.how == "volunteered":
        return f"{names} volunteered for {the(event.squad)}."
    return f"Replacements for {the(event.squad)}, at {counted(event.paid, 'point')}: {names}."


def pay(words: Phrasebook, setup: CampaignSetup, summary: BattleSummary) -> str:
    if setup.has_missions:
        earned = summary.rp * setup.rp_points + summary.salvage
        return words.say("paid", pay=setup.vocabulary.amount(earned)) if earned else ""
    parts = [f"{summary.rp} RP ({summary.rp * setup.rp_points:,} points)"] if summary.rp else []
    if summary.salvage:
        salvage = counted(summary.salvage, "point")
        parts.append(f"{salvage} of salvage from {counted(summary.kills, 'kill')}")
    return words.say("paid", pay=listing(parts) or "nothing")


def fate(words: Phrasebook, event: Lost, placed: bool = True) -> str:
    """Where and how, to follow a name. Under the name of the place, it need not be `placed`."""
    at = f" at {event.place}" if placed else ""
    by = f" by {words.squad(event.by)}" if event.by else ""
    if event.story:
        what = (
            capital(words.harm.died) if event.how == "dead" else f"Left the {words.vocabulary.army}"
        )
        after = event.place if placed else f"the {words.vocabulary.battle}"
        return f"{what} after {after} (“{event.story}”)"
    if event.how == "discharged":
        return "Released from the army by the general" if words.system == "army" else "Paid off"
    if event.how == "left":
        return words.enter("record-left", where=at) + (by and f", {words.harm.injured}{by}")
    weapon = f" ({event.weapon})" if event.weapon and event.weapon != "CCW" else ""
    return words.enter(
        "record-killed", where=at + _EXCHANGES.get(event.exchange, ""), by=by + weapon
    )


def loss(words: Phrasebook, event: Lost, placed: bool = True) -> str:
    """Who was lost, and how."""
    how = fate(words, event, placed)
    return f"{words.posted(titled(event.soldier), event.squad)}: {how[0].lower()}{how[1:]}."


def deed(words: Phrasebook, event: Distinguished) -> str:
    """A deed of battle as a line of a soldier's record."""
    return words.enter(f"record-{event.kind}", detail=_detail(words, event), place=event.place)


def distinguished(words: Phrasebook, event: Distinguished) -> str:
    """A deed of battle, told on the day. A story tells its own."""
    if event.kind == "story":
        return ""
    return words.say(event.kind, name=event.name, detail=_detail(words, event))


def _detail(words: Phrasebook, event: Distinguished) -> str:
    return words.squad(event.detail) if event.kind in ("giant", "alone") else inline(event.detail)


def scarred(words: Phrasebook, event: Scarred) -> str:
    """A scar from battle. A story tells its own."""
    return words.say("scarred", name=event.name, scar=event.scar) if event.place else ""


def honoured(words: Phrasebook, event: Honoured) -> str:
    return words.say("honoured", squad=words.squad(event.squad), honour=event.honour)


def promoted(words: Phrasebook, event: Promoted) -> str:
    return words.say("promoted", name=event.name, rank=RANKS[event.rank], benefit=event.benefit)


def renamed(words: Phrasebook, event: Renamed) -> str:
    who = event.old if event.soldier or words.system != "army" else capital(the(event.old))
    return f"{who} took the name {event.new}." if event.old != event.new else ""


def returned(words: Phrasebook, event: Returned) -> str:
    if not event.squad:
        return f"{event.soldier.name} is safe, and has left the war."
    if event.squad == event.soldier.name or words.system != "army":
        return f"{event.soldier.name} is with us again."
    return f"{event.soldier.name} {_HOMECOMINGS[event.how].format(the(event.squad))}."


def confronted(words: Phrasebook, event: Confronted) -> str:
    if not (event.killed or event.says):
        return ""
    topic = "surrendered" if event.beaten else "last-word"
    if event.killed:
        topic = "slain-and-beaten" if event.beaten else "slain"
    name = inline(event.commander)
    return words.say(topic, name=name, says=event.says, fate=words.their_harm.killed)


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
