"""How one campaign puts things. Every stock sentence is chosen here."""

import re
from collections import Counter
from copy import copy

from lonegeneral.content.lines import load_lines
from lonegeneral.engine.slots import fill
from lonegeneral.rules.campaign.freshness import in_turn
from lonegeneral.rules.campaign.roster import unit_of
from lonegeneral.rules.campaign.setup import CampaignSetup
from lonegeneral.rules.campaign.state import CampaignState

_NAMING = ("name", "names", "victims", "giver", "tank")
_THE = re.compile(r"(^|, | and )The ")


class Phrasebook:
    """`used` holds the wordings given so far, and `heroes` the squad names that are somebody's."""

    def __init__(self, setup: CampaignSetup, state: CampaignState | None = None) -> None:
        self.harm, self.their_harm = setup.ours.harm, setup.theirs.harm
        self.system, self.vocabulary = setup.system, setup.vocabulary
        self.used: set[str] = set()
        styles = (setup.ours, *(listed.style for listed in setup.enemies if listed.style))
        self.heroes = {name for style in styles for name in style.heroes}
        if state and self.heroes:
            self.heroes |= {q.name for q in state.squads if unit_of(setup, q).name in self.heroes}
        self._kind, self._seen = setup.ours.kind, setup.seen
        self._seed = state.shuffle_seed if state else 0
        self._first, self._turns = 0, Counter[str]()

    def from_turn(self, turn: int) -> "Phrasebook":
        """For telling one moment by itself, so that it reads the same whenever it is shown."""
        other = copy(self)
        other._first, other._turns = turn, Counter()
        return other

    def say(self, topic: str, **slots: str) -> str:
        """The topic's next wording."""
        self._turns[topic] += 1
        return self._fill(topic, self._first + self._turns[topic] - 1, slots)

    def one_of(self, wordings: tuple[str, ...], turn: int, slots: dict[str, str]) -> str:
        """The wording whose turn it is, of some that are the set-up's own."""
        wording = in_turn(wordings, self._seed, self._seen, turn)
        self.used.add(wording)
        named = {key: _THE.sub(r"\1the ", slots[key]) for key in _NAMING if key in slots}
        return fill(wording, vars(self.harm) | slots | named)

    def enter(self, topic: str, **slots: str) -> str:
        """For records, which keep to one wording throughout a campaign."""
        return self._fill(topic, 0, slots)

    def squad(self, name: str, whose: str = "the") -> str:
        """ "the Wardens" or "their Wardens", but a named hero or a tank by name alone."""
        if self.system != "army":
            return name
        return name if name in self.heroes else f"{whose} {name.removeprefix('The ')}"

    def posted(self, name: str, squad: str) -> str:
        """A soldier as a list gives them: "Orlo Vey, Wardens"."""
        if self.system == "platoon":
            return f"{name}, of {squad}"
        if self.system == "warband":
            return name
        return name if squad in self.heroes or name.endswith(squad) else f"{name}, {squad}"

    def _fill(self, topic: str, turn: int, slots: dict[str, str]) -> str:
        return self.one_of(load_lines(self._kind, self.system)[topic], turn, slots)
