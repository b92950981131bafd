"""A battle as our own side remembers it: our people by name, and theirs by their units.

Each kind of sentence takes its wordings in turn, so that none comes again for several battles.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence

from lonegeneral.armies.heroes import is_hero
from lonegeneral.engine.arithmetic import add_up
from lonegeneral.engine.text import capital
from lonegeneral.rules.battle.forces import Force
from lonegeneral.rules.battle.state import Casualty, Exchange, Fight
from lonegeneral.rules.campaign.events import Marched
from lonegeneral.rules.campaign.result import BattleResult, OurCasualty
from lonegeneral.rules.campaign.setup import LARGE
from lonegeneral.rules.campaign.slots import inline
from lonegeneral.story.campaign.lines import number, several, the

_WORDINGS = {
    "meeting": (
        "{enemy} barred the road at {place}, with {theirs} points against our {ours}.",
        "We came to {place} with {ours} points, and found {enemy} there with {theirs}.",
        "At {place} it was {enemy}, {theirs} points strong. We put {ours} in the field.",
        "{enemy} chose the ground at {place}, and brought {theirs} points to our {ours}.",
        "Dawn at {place} showed us {enemy}: {theirs} points of them, and {ours} of us.",
        "We ran into {enemy} at {place}, a day too soon, with {ours} points to their {theirs}.",
    ),
    "showdown": (
        "And so to {place}, and {enemy} in person: {theirs} points against our {ours}.",
        "At {place} we saw {enemy} at last, at the head of {theirs} points. We had {ours}.",
    ),
    "barrage": (
        "It began at long range.", "The big weapons spoke first.",
        "We were still forming up when the first shots crossed.",
        "We heard them well before we saw them.", "It opened politely, from a distance.",
        "The first of it came while breakfast was still on the fire.",
    ),
    "firefight": (
        "The lines drew within shot.", "The range closed.", "Soon everybody could reach.",
        "We could make out faces now.", "Both lines came on.",
        "The advance was sounded, and we walked into it.", "We closed, and let fly.",
    ),
    "assault": (
        "Then it was hand to hand.", "The last fifty yards went at a run.",
        "It ended at arm’s length.", "After that there was no room for tactics.",
        "Somebody shouted, and both sides went in.", "The lines met, and stopped being lines.",
        "The rest was settled face to face.",
    ),
    "combat": ("It was all over in one rush.", "Both sides went in at once.", "It was a brawl."),
    "we-one": (
        "{hero} picked off one of their {foe}.", "One of their {foe} came too near {hero}.",
        "{hero} accounted for one of the {foe}, and looked surprised.",
        "The {foe} were one fewer for meeting {hero}.",
        "{hero} chose one of their {foe}, and was patient about it.",
        "One of their {foe} went over backwards, and {hero} claimed it.",
        "{hero} dealt with the boldest of their {foe}.",
    ),
    "we-many": (
        "{hero} and the {squad} brought down {count} of their {foe}.",
        "Their {foe} ran into the {squad}, and left {count} on the ground. {hero} had a share.",
        "{count} of their {foe} fell to the {squad}, with {hero} setting the pace.",
        "The {squad} followed {hero} in, and {count} of the {foe} went down.",
        "{hero} pointed out their {foe} to the rest of the {squad}, and soon {count} were down.",
        "It was a bad few minutes for their {foe}, who lost {count} to {hero} and the {squad}.",
    ),
    "we-alone": (
        "{hero} brought down {count} of their {foe} without help.",
        "{hero} went through their {foe} like a bill through wages: {count} down.",
        "{count} of their {foe} fell to {hero} alone.",
        "Their {foe} made the mistake of standing near {hero}, and lost {count}.",
        "{hero} worked along the line of their {foe}, and got as far as {count}.",
        "{hero} thinned their {foe} by {count}.",
    ),
    "we-great": (
        "{hero} found the weak spot in their {foe}, and we cheered it all the way down.",
        "Their {foe} seemed unstoppable until {hero} stopped it.",
        "{hero} waited for their {foe} to come very close, and did not miss.",
    ),
    "we-lone": (
        "{hero} went looking for their {foe}, and won the argument.",
        "Their {foe} fell to {hero}.", "{hero} singled out their {foe}, and made it count.",
    ),
    "they-one": (
        "Their {foe} laid {victims} low.", "{victims} went down in front of their {foe}.",
        "{victims} never saw their {foe} coming.", "We saw {victims} fall to their {foe}.",
        "Their {foe} caught {victims} in the open.",
    ),
    "they-many": (
        "Their {foe} tore into the {squad}, and down went {victims}.",
        "The {squad} took the worst of it from their {foe}: {victims} fell.",
        "{victims} went down together before their {foe}.",
        "Their {foe} found the {squad}, and left {victims} lying there.",
        "The {squad} could not stop their {foe}, and {victims} went down trying.",
        "We lost sight of {victims} when their {foe} got the measure of the {squad}.",
        "Their {foe} opened a gap in the {squad}, where {victims} had been.",
        "There was no cover from their {foe}, as {victims} found.",
    ),
    "quiet": ("For all the noise, nobody fell.", "Both sides tried hard, and nobody went down."),
    "rout": (
        "They broke and ran, and the field was ours.", "It was hardly a contest. We won.",
        "By noon there was nobody left in front of us.",
    ),
    "won": (
        "They gave way first.", "In the end it was they who drew off.",
        "It could have gone either way, and went ours.",
    ),
    "costly": (
        "We bled more than they did, but we were still there at the end, and they were not.",
        "By any honest count we had the worst of it. Nobody told us, so we held the ground.",
    ),
    "robbed": (
        "We hurt them more than they hurt us, and were outmanoeuvred all the same.",
        "We won the fighting and lost the battle: they had the ground that mattered.",
    ),
    "lost": (
        "We held as long as we could, and it was not long enough.",
        "Towards evening the general gave the order to fall back.", "We gave way first.",
    ),
    "routed": (
        "There is no kind way to put it. We ran.", "What was left of us got away in the dark.",
        "We were swept off the field.",
    ),
    "victory": ("The day was ours.", "We won.", "It ended in our favour."),
    "defeat": ("The day was theirs.", "We lost.", "It went against us."),
    "drawn": ("Both armies crawled away, and neither could call it anything but a defeat.",),
    "buried": (
        "We buried {victims}.", "{victims} did not get up again.", "It cost us {victims}.",
        "That night the roll went unanswered for {victims}.",
        "We dug until dark, for {victims}.", "The clerk ruled a line through {victims}.",
    ),
    "lived": (
        "{victims}, whom we had seen fall, turned out to be breathing.",
        "We found {victims} alive, and swearing.",
        "We had feared for {victims}, and were told not to fuss.",
        "The stretchers brought in {victims}, alive.",
    ),
    "spared": ("Not one of us died.", "We had nobody to bury."),
}  # fmt: skip
_PLAIN_RESULTS = {"us": "victory", "enemy": "defeat", "nobody": "drawn"}
CLEAR_LEAD = 0.25
MOST_BURIED = 5


class Narrator:
    """Tells one campaign's battles in order. `known` are the soldiers whom the reader has met,
    and `told` the paragraphs so far.
    """

    def __init__(self, first: int) -> None:
        self.first = first
        self.known: set[int] = set()
        self.told: list[str] = []
        self._turns = Counter[str]()

    def has_said(self, name: str) -> bool:
        whole = re.compile(rf"(?<!\w){re.escape(_bare(name))}(?!\w)", re.IGNORECASE)
        return any(map(whole.search, self.told))

    def say(self, kind: str, **slots: str) -> str:
        wordings = _WORDINGS[kind]
        self._turns[kind] += 1
        return capital(wordings[(self.first + self._turns[kind]) % len(wordings)].format(**slots))

    def meeting(self, march: Marched) -> str:
        ours, theirs = march.forces
        enemy = next(theirs.soldiers).name if march.showdown else theirs.name
        return self.say(
            "showdown" if march.showdown else "meeting",
            enemy=inline(enemy),
            place=march.place,
            ours=f"{ours.points:,}",
            theirs=f"{theirs.points:,}",
        )

    def fight(self, march: Marched, fight: Fight) -> list[str]:
        """Each exchange's best blow on either side, and then the result."""
        told = []
        for exchange in fight.exchanges:
            blows = [self._ours(march, fight, exchange), self._theirs(march, fight, exchange)]
            if any(blows):
                told += [self.say(exchange), *filter(None, blows)]
        return [*(told or [self.say("quiet")]), self.say(_verdict(fight))]

    def winner(self, result: BattleResult) -> str:
        """Who won a battle of which nothing but the result is known."""
        return self.say(_PLAIN_RESULTS[result.winner])

    def dead(self, march: Marched, casualties: Sequence[OurCasualty]) -> str:
        dead = [hurt.soldier for hurt in casualties if hurt.fate == "dead"]
        ours = self._names(march, dead, MOST_BURIED)
        return self.say("buried", victims=ours) if dead else self.say("spared")

    def lived(
        self, march: Marched, casualties: Sequence[OurCasualty], told_of: Collection[int]
    ) -> str:
        """The familiar faces who fell and got up again, but for those told of elsewhere."""
        down = {h.soldier for h in casualties if h.down and h.fate != "dead"}
        lived = sorted((down & self.known) - set(told_of))
        return self.say("lived", victims=self._names(march, lived, 2)) if lived else ""

    def _ours(self, march: Marched, fight: Fight, exchange: Exchange) -> str:
        ours, theirs = march.forces
        blows = self._heaviest(march, fight, exchange, 1)
        if not blows:
            return ""
        hero = max(blows, key=lambda blow: blow.by in self.known).by
        foe, squad = theirs.by_id[blows[0].soldier]
        kind = "we-alone" if all(blow.by == hero for blow in blows) else "we-many"
        if len(blows) == 1 and squad.unit.size > 1:
            kind = "we-one"
        elif len(blows) == 1:
            kind = "we-great" if squad.unit.tough > LARGE else "we-lone"
        if march.showdown and foe is next(theirs.soldiers):
            return f"{_who(ours, hero)} got through to the commander."
        return self.say(
            kind,
            hero=_who(ours, hero),
            squad=_bare(ours.by_id[hero][1].title),
            foe=_bare(squad.title),
            count=number(len(blows)),
        )

    def _theirs(self, march: Marched, fight: Fight, exchange: Exchange) -> str:
        ours, theirs = march.forces
        blows = self._heaviest(march, fight, exchange, 0)
        if not blows:
            return ""
        foe, squad = theirs.by_id[blows[0].by]
        in_person = march.showdown and foe is next(theirs.soldiers)
        return self.say(
            "they-one" if len(blows) == 1 else "they-many",
            foe="commander" if in_person else _bare(squad.title),
            squad=_bare(ours.by_id[blows[0].soldier][1].title),
            victims=self._names(march, [blow.soldier for blow in blows], 2)
            if len(blows) > 1
            else _who(ours, blows[0].soldier),
        )

    def _heaviest(
        self, march: Marched, fight: Fight, exchange: Exchange, side: int
    ) -> Sequence[Casualty]:
        """The falls on one side that one squad dealt to another, and that cost the most."""
        fallen, striking = march.forces[side].by_id, march.forces[1 - side].by_id
        groups = defaultdict(list)
        for hurt in fight.sides[side].casualties:
            if hurt.down and hurt.exchange == exchange:
                groups[id(fallen[hurt.soldier][1]), id(striking[hurt.by][1])].append(hurt)

        def weight(hurt: Casualty) -> float:
            known = (hurt.by if side else hurt.soldier) in self.known
            return fallen[hurt.soldier][1].share * (3 if known else 1)

        return max(groups.values(), key=lambda group: add_up(map(weight, group)), default=[])

    def _names(self, march: Marched, ids: Collection[int], most: int) -> str:
        ranked = sorted(ids, key=lambda soldier: soldier not in self.known)
        return several([march.forces[0].by_id[soldier][0].name for soldier in ranked], most)


def _who(force: Force, soldier_id: int) -> str:
    """A machine or a monster goes by the name of whoever has charge of it."""
    soldier, squad = force.by_id[soldier_id]
    large = squad.unit.size == 1 and squad.unit.tough > LARGE and not is_hero(squad.unit)
    return f"{soldier.name}’s {_bare(squad.unit.name)}" if large else soldier.name


def _bare(title: str) -> str:
    return the(title).removeprefix("the ")


def _verdict(fight: Fight) -> str:
    """An army "bled more" only if its dead and injured bear that out."""
    lead = fight.sides[0].standing - fight.sides[1].standing
    ours, theirs = (side.count("dead") + side.count("injured") for side in fight.sides)
    dead = fight.sides[0].count("dead") - fight.sides[1].count("dead")
    if fight.winner is None:
        return "drawn"
    if fight.winner == 0:
        costly = lead < -0.05 and ours > theirs and dead >= 0
        return "rout" if lead >= CLEAR_LEAD else "costly" if costly else "won"
    robbed = lead > 0.05 and ours < theirs and dead <= 0
    return "routed" if lead <= -CLEAR_LEAD else "robbed" if robbed else "lost"
