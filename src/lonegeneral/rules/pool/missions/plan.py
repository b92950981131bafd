"""Drawing a mission from a seed: everything about it but how hard it is.

Manual: pool.md, "Generated missions".
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from lonegeneral.engine.dice import Stream
from lonegeneral.engine.errors import InputError
from lonegeneral.engine.slots import fill, inline
from lonegeneral.engine.text import find, fold, quote, shortened
from lonegeneral.rules.pool.checks import LONGEST_NAME, check_name
from lonegeneral.rules.pool.missions.book import (
    ALLY,
    DEPUTY,
    Deadline,
    MissionBook,
    Objective,
    Twist,
    extras,
)
from lonegeneral.rules.pool.missions.layouts import lay_out
from lonegeneral.rules.pool.naming import join
from lonegeneral.rules.pool.scenario import Difficulty, Zone
from lonegeneral.rules.pool.setting import Profile, Setting, Warband


@dataclass(frozen=True)
class MissionRequest:
    """All that a mission is made from. The same request always gives the same mission.

    `enemy` holds every enemy figure that the player owns. An `objective` or a `twist` that is left
    empty is drawn. The `leader` is the enemy of that name or else the strongest, which then takes
    the name. With `softening` left as None, the twist decides.
    """

    seed: int
    setting: Setting
    warband: Warband
    enemy: Warband
    book: MissionBook
    difficulty: Difficulty = "normal"
    objective: str = ""
    twist: str = ""
    leader: str = ""
    stats: bool = False
    special_rules: bool = True
    outnumbering: bool = True
    softening: bool | None = None
    miniatures: bool = False

    def __post_init__(self) -> None:
        for figure in self.warband.figure + self.enemy.figure:
            self.setting.check(figure)
        if self.leader:
            check_name("The leader's name", self.leader)
        book = self.book
        if not (book.site and book.clock and book.openings):
            raise InputError(
                "A mission needs a site, a clock and an opening, and the files in missions/ give "
                f"{quote(self.setting.title)} none of one of those."
            )
        self.objectives()

    def objectives(self) -> list[Objective]:
        """Those that can be drawn."""
        known = {objective.name: objective for objective in self.book.objective}
        wanted = [find(self.objective, known, "objective")] if self.objective else list(known)
        if found := [known[name] for name in wanted if self._twists_for(known[name])]:
            return found
        what = f"The objective {quote(self.objective)}" if self.objective else "No objective"
        twist = f" and the twist {quote(self.twist)}" if self.twist else ""
        raise InputError(
            f"{what} {'does not fit' if self.objective else 'fits'} these figures{twist}. Some "
            "need two figures in your warband, or three enemies."
        )

    def _twists_for(self, objective: Objective) -> list[Twist]:
        known = {twist.name: twist for twist in self.book.twist}
        wanted = [find(self.twist, known, "twist")] if self.twist else list(known)
        return [known[name] for name in wanted if self._fit(objective, known[name])]

    def _fit(self, objective: Objective, twist: Twist) -> bool:
        """The ally and the deputy each have one part to play, and leave a figure for the rest."""
        enemies, needed = len(self.enemy.figure), extras(objective) | extras(twist)
        rule = twist.rule
        return not (
            extras(objective) & extras(twist)
            or (ALLY in needed and len(self.warband.figure) < 2)
            or (DEPUTY in needed and enemies < 3)
            or (twist.contacts and enemies < 2)
            or (twist.softening and self.softening is False)
            or (rule and not (self.special_rules and self.setting.setting_off(rule.when)))
            or (rule and rule.needs_stats and not self.stats)
        )

    def plan(self, draw: int = 0) -> "Plan":
        """The seed's mission or, where that cannot be balanced, a later `draw`."""

        def stream(what: str) -> Stream:
            return Stream(("mission", self.seed, draw, what))

        objective = stream("objective").pick(self.objectives())
        twist = stream("twist").pick(self._twists_for(objective))
        player, enemy = self._figures(stream("enemy"))
        sturdiest = sorted(player, key=lambda figure: -(figure.wounds or self.setting.out_at))
        ally = stream("ally").pick(sturdiest[: len(player) // 2 + 1])
        table = stream("table")
        site, spots = table.pick(self.book.site), lay_out(table)
        roles = ("start", "exit", "first", "second", "flank")
        drawn = table.shuffled(site.edges)[:2] + table.shuffled(site.places)[:3]
        places = dict(zip(roles, drawn, strict=True))
        zones = {
            role: Zone(
                places[role].name, x, y, tuple(places[j].name for j in joins), places[role].terrain
            )
            for role, (x, y, joins) in spots.items()
        }
        slots = {slot: stream(slot).pick(words) for slot, words in self.book.words.items()}
        slots |= {role: f"the {zone.name}" for role, zone in zones.items()}
        names = {"site": site.name, "warband": self.warband.title, "leader": enemy[0].name}
        names |= {ALLY: ally.name, DEPUTY: enemy[:2][-1].name}
        slots |= {slot: inline(name) for slot, name in names.items()}
        voice = stream("voice")
        clock = voice.pick(self.book.clock)
        texts = (voice.pick(self.book.openings), voice.pick(objective.briefings), clock.warning)
        title, briefing = voice.pick(objective.titles), " ".join(texts)
        return Plan(
            self, objective, twist, player, enemy, ally, zones, slots, title, briefing, clock
        )

    def _figures(self, stream: Stream) -> tuple[tuple[Profile, ...], tuple[Profile, ...]]:
        """Both sides under names of their own: the leader first, and the other enemies shuffled."""
        owned = list(self.enemy.figure)
        named = [figure for figure in owned if fold(figure.name) == fold(self.leader)]
        leader = strongest(self.setting, named or owned)
        owned.remove(leader)
        if self.leader and not named:
            leader = replace(leader, name=" ".join(self.leader.split()))
        ours = len(self.warband.figure)
        figures = join((*self.warband.figure, leader, *stream.shuffled(owned)))
        return figures[:ours], figures[ours:]


def strongest(setting: Setting, figures: Sequence[Profile]) -> Profile:
    return max(figures, key=lambda figure: (figure.wounds or setting.out_at) * figure.fight)


@dataclass(frozen=True)
class Plan:
    """What was drawn. `zones` are by role, and the first of the `enemy` is its leader."""

    request: MissionRequest
    objective: Objective
    twist: Twist
    player: tuple[Profile, ...]
    enemy: tuple[Profile, ...]
    ally: Profile
    zones: dict[str, Zone]
    slots: dict[str, str]
    title: str
    briefing: str
    clock: Deadline

    def told(self, text: str) -> str:
        return fill(text, self.slots)

    def named(self, text: str) -> str:
        """A filled text that has to serve as a name."""
        return shortened(" ".join(self.told(text).replace("|", "/").split()), LONGEST_NAME)
