"""Play campaigns with each kind of army, and count what is told wrongly or told twice.

python -m scripts.check_kinds [--campaigns 50] [--pairs 10] [--show KIND]
"""

import argparse
import random
import re
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from statistics import mean

from lonegeneral.armies.kinds import KINDS
from lonegeneral.armies.model import Army, Rule, Unit, Weapon
from lonegeneral.engine.prompts import Over
from lonegeneral.engine.runner import Runner
from lonegeneral.play.campaign import CampaignRequest, campaign_setup
from lonegeneral.play.reports import report
from lonegeneral.play.session import Session
from lonegeneral.rules.campaign import events as facts
from lonegeneral.rules.campaign.deployment import battle_setup
from lonegeneral.rules.campaign.rules import CampaignRules
from lonegeneral.saves.store import Store
from lonegeneral.story.battle import battle_blocks
from lonegeneral.story.campaign import CampaignTeller, lines
from lonegeneral.story.campaign.chronicle import battle_events, chapters, debrief
from lonegeneral.story.campaign.phrasebook import Phrasebook
from lonegeneral.story.campaign.roster import roster_blocks
from lonegeneral.story.markdown import markdown_document

_FLESH = "bleed\\w* bled blood\\w* bandag\\w* stitch\\w* surgeon stretchers? fever breath\\w* sweat"
_MEALS = "supper breakfast dinner rations? cooks? hungry bread tea"
_CLERKS = "letters? payroll pension papers clerk"
_CLOTHES = "boots? shirts? blankets? tents? pockets? hair beard"
_FAMILY = "mother father daughter cousin twin wife husband married child\\w* family"
_GRAVES = "bur(?:y|ied|ial) graves? funeral"
_HURT = "injured injury wounded shaken healed heals?"
_ROBOT = "reboot\\w* restart\\w* foundry weld\\w* serial repaired"
_HIVE = "feelers? mandibles? hatched moults? larva\\w*"
_BONES = "unmade shroud coffin headstone ectoplasm"
_ORC = "tusks? whelps?"
_WRONG = {
    "human": [_ROBOT, _HIVE, _BONES, _ORC],
    "brute": [_ROBOT, _HIVE, _BONES, _CLERKS, "surgeon stretchers? injured shaken"],
    "machine": [
        *(_FLESH, _MEALS, _CLERKS, _CLOTHES, _FAMILY, _GRAVES, _HURT, _HIVE, _BONES, _ORC),
        "dead died dies alive killed sleep\\w* slept asleep eat\\w* ate drank food skull teeth",
    ],
    "swarm": [
        *(_FLESH, _MEALS, _CLERKS, _CLOTHES, _FAMILY, _GRAVES, _HURT, _ROBOT, _BONES, _ORC),
        "hands? fingers? skull teeth salut\\w* badge coins? wrote",
    ],
    "undead": [
        *(_FLESH, _MEALS, _CLERKS, _HURT, _ROBOT, _HIVE, _ORC),
        "died dies killed sleep\\w* slept asleep eat\\w* ate food",
    ],
}
WRONG = {
    kind: re.compile(rf"\b(?:{'|'.join(' '.join(words).split())})\b", re.IGNORECASE)
    for kind, words in _WRONG.items()
}
"""Words that should not be said of each kind. They are a net, and no stand-in for reading."""
HERO = "Zarek Thal"


def army_of(kind, system="GF"):
    """An imported list of 750 points whose own words say nothing of its kind."""
    gun, blade = Weapon("Long Arm", 10, 24, 1), Weapon("CCW", 10, 0, 1)
    leads = (Rule("Hero"), Rule("Tough", 3))
    units = (
        Unit(HERO, 1, 3, 4, 80, leads, (Weapon("Great Blade", 1, 0, 4),), joined_to=1),
        Unit("Line", 10, 4, 5, 150, (), (gun, blade)),
        Unit("Shock", 10, 4, 5, 140, (), (replace(blade, attacks=2),)),
        Unit("Pickets", 5, 4, 4, 130, (), (replace(gun, count=5, attacks=2),)),
        Unit("Colossus", 1, 3, 2, 250, (Rule("Tough", 9),), (Weapon("Maul", 1, 0, 8),)),
    )
    return Army("Expedition", units, system, kind=kind)


def names_in(setup, events):
    """Every proper name of a campaign."""
    names = {setup.army.name, setup.theirs.name}
    for side in (setup.ours, setup.theirs):
        names.update(*vars(side.names).values())
    for march in (event for event in events if isinstance(event, facts.Marched)):
        for squad in (squad for force in march.forces for squad in force.squads):
            names.update((squad.title, *(weapon.name for weapon in squad.unit.weapons)))
    names.update(recruit.unit.name for recruit in setup.recruits)
    return {re.sub("^[Tt]he ", "", name) for name in names}


def without(names, text):
    either = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    return re.sub(rf"(?:\b[Tt]he )?(?<!\w)(?:{either})(?!\w)", "N", text.replace("\\", ""))


def texts(setup, seed) -> Iterator[str]:
    """All that one campaign, played at random, tells of our army, with its names taken out."""
    rules, chance = CampaignRules(setup), random.Random(seed)
    runner, told = Runner(rules, seed), []
    steps = [runner.start()]
    while not isinstance(prompt := rules.prompt(state := steps[-1].state), Over):
        told += [prompt.question, *(f"{o.label}. {o.detail}" for o in prompt.options)]
        if state.phase == "promotion":
            told.append(
                lines.citation(Phrasebook(setup, state), state.find(state.to_promote[0])[1], 0)
            )
        steps.append(runner.act(steps[-1], chance.choice(prompt.options).value))
    events, teller = [e for step in steps for e in step.events], CampaignTeller(setup, state)
    blocks = [*teller.report(steps, ()), *roster_blocks(setup, state)]
    told += [line for event in events for line in teller.tell(event)]
    for battle in filter(None, map(battle_events, chapters(events))):
        told += debrief(setup, state, battle)
        # A battle's report speaks of both sides, so only one between two of a kind can be judged.
        if setup.theirs.kind == setup.ours.kind:
            blocks += battle_blocks(battle_setup(setup, battle[0].battle, battle[0].forces), battle)
    text = "\n".join([*told, markdown_document("War", blocks)])
    yield from (line for line in text.splitlines() if re.search(f"[Tt]he {HERO}", line))
    # What befalls the enemy's commander is told in the enemy's words.
    theirs = (
        rf"N (?:is|was) (?:{setup.theirs.harm.dead}|{setup.theirs.harm.killed})(?=\.|, but| on)"
    )
    yield from re.sub(theirs, "N", without(names_in(setup, events), text)).splitlines()


def setups(store, kind):
    """Both genres, against a faction and against a list of each kind."""
    for number, enemy in enumerate((None, *KINDS)):
        army = army_of(kind, ("GF", "AOF")[number % 2])
        lists = [replace(army_of(enemy), name="Rivals")] if enemy else []
        wanted = CampaignRequest(army, settings={"matching": "off"}, enemy_lists=lists)
        yield campaign_setup(store, wanted, number)


def faults(setup, seed):
    wrong = WRONG[setup.ours.kind]
    return [t for t in texts(setup, seed) if wrong.search(t) or "{" in t or f"he {HERO}" in t]


def played(store, name, army, seed):
    """A saved campaign, set up as for a player who gives no seed, and played out."""
    wanted = CampaignRequest(army, settings={"matching": "off"}, fresh=True)
    game = Session.create(store, "campaign", name, campaign_setup(store, wanted, seed), seed)
    game.auto()
    return game


def sentences(game):
    """Of the whole report but its headings and pictures, with names and figures taken out."""
    text = without(names_in(game.setup, [e for _, e in game.history()]), report(game, "md"))
    text = re.sub(r"(?s)```.*?```", "", text)
    text = re.sub(r"\d[\d,]*(?:st|nd|rd|th)?|\b(?:two|three|four|five|six|seven)\b", "N", text)
    text = re.sub(r"N(?:(?:, | and | )N)*(?: others)?", "N", text)
    prose = (line.removeprefix("- ") for line in text.splitlines() if not line.startswith("#"))
    found = (s for line in prose for s in re.split(r"(?<=[.!?])”? +|(?<=:) (?=“)", line))
    return [sentence for sentence in found if re.search("[a-z]{2}", sentence)]


def overlap(first, second):
    """The story events that two campaigns share, and the share of the second's sentences."""
    stories = [{told.scene.story for told in game.events(facts.Told)} for game in (first, second)]
    old, new = set(sentences(first)), sentences(second)
    return stories[0] & stories[1], sum(sentence in old for sentence in new) / len(new)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--campaigns", type=int, default=50)
    parser.add_argument("--pairs", type=int, default=10)
    parser.add_argument("--show", choices=KINDS, help="print one chronicle instead")
    args, failed = parser.parse_args(), False
    for kind in [args.show] if args.show else KINDS:
        with tempfile.TemporaryDirectory() as home:
            store = Store(home)
            if args.show:
                return print(report(played(store, "War", army_of(kind), args.campaigns), "md"))
            every = list(setups(store, kind))
            found = {f for n in range(args.campaigns) for f in faults(every[n % len(every)], n)}
            opening = min(sum(not story.follows for story in setup.stories) for setup in every)
            games = [played(store, f"{n}", army_of(kind), n) for n in range(args.pairs + 1)]
            shared, shares = zip(*map(overlap, games, games[1:]), strict=True)
        print(
            f"{kind}: {opening} events to begin with; {len(found)} wrong texts in "
            f"{args.campaigns} campaigns. {args.pairs} pairs in a row: {sum(map(len, shared))} "
            f"events shared; sentences {mean(shares):.0%} on average, {max(shares):.0%} at most."
        )
        print(*sorted(found), sep="\n", end="\n" * bool(found))
        failed |= bool(found or any(shared)) or opening < 60 or max(shares) > 0.2
    raise SystemExit(failed)


if __name__ == "__main__":
    main()
