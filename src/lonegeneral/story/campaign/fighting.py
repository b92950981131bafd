"""A battle as our own side remembers it: our people by name, and theirs by their units."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence

from lonegeneral.armies.heroes import is_hero
from lonegeneral.armies.kinds import large_model
from lonegeneral.engine.arithmetic import add_up
from lonegeneral.engine.slots import inline
from lonegeneral.rules.battle.forces import Force
from lonegeneral.rules.battle.state import Casualty, Exchange, Fight
from lonegeneral.rules.campaign.events import Marched
from lonegeneral.rules.campaign.result import BattleResult, OurCasualty
from lonegeneral.rules.campaign.setup import LARGE
from lonegeneral.story.campaign.lines import number, several, the
from lonegeneral.story.campaign.phrasebook import Phrasebook

_PLAIN_RESULTS = {"us": "victory", "enemy": "defeat", "nobody": "draw"}
CLEAR_LEAD = 0.25
MOST_BURIED = 5


class Narrator:
    """Tells one campaign's battles in order. `known` are the soldiers whom the reader has met,
    and `told` the paragraphs so far.
    """

    def __init__(self, words: Phrasebook) -> None:
        self.words, self.say = words, words.say
        self.known: set[int] = set()
        self.told: list[str] = []

    def has_said(self, name: str) -> bool:
        whole = re.compile(rf"(?<!\w){re.escape(_bare(name))}(?!\w)", re.IGNORECASE)
        return any(map(whole.search, self.told))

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
            kind = "we-commander"
        return self.say(
            kind,
            hero=_who(ours, hero),
            squad=_bare(ours.by_id[hero][1].title),
            foes=_bare(squad.title),
            foe=self.words.squad(squad.title, "their"),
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
            foe="their commander" if in_person else self.words.squad(squad.title, "their"),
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
    """A machine or a monster goes by the name of whoever has charge of it, or else by its own."""
    soldier, squad = force.by_id[soldier_id]
    large = squad.unit.size == 1 and squad.unit.tough > LARGE and not is_hero(squad.unit)
    if large and not squad.is_named:
        return large_model(force.kind, soldier.name, _bare(squad.unit.name))
    return soldier.name


def _bare(title: str) -> str:
    return the(title).removeprefix("the ")


def _verdict(fight: Fight) -> str:
    """An army "suffered more" only if its dead and injured bear that out."""
    if fight.reason == "withdrew":
        return "withdrew"
    if fight.reason == "objective":
        return "objective-theirs" if fight.winner else "objective-ours"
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
