"""A warband's mission or a platoon's battle, as our own side remembers it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from lonegeneral.armies.kinds import Harm
from lonegeneral.engine.events import Event
from lonegeneral.engine.slots import inline
from lonegeneral.engine.text import a, counted, listing, signed
from lonegeneral.rules.campaign.missions import events as facts
from lonegeneral.rules.campaign.missions.state import Mission, PoolGame, TankGame
from lonegeneral.rules.campaign.missions.system import system_of
from lonegeneral.rules.campaign.setup import CampaignSetup
from lonegeneral.rules.pool.state import WINS
from lonegeneral.rules.tanks.battlefield import Battlefield
from lonegeneral.rules.tanks.events import Fired, Snapshot
from lonegeneral.rules.tanks.victory import standing
from lonegeneral.story.blocks import Block, Paragraph, Picture
from lonegeneral.story.campaign import lines
from lonegeneral.story.campaign.phrasebook import Phrasebook
from lonegeneral.story.pool import PoolTeller, briefing
from lonegeneral.story.tanks import TanksTeller
from lonegeneral.story.tanks.turn_maps import turn_map
from lonegeneral.story.teller import Teller

DAMAGE = {"tracks": "damaged tracks", "gun": "a damaged gun"}
_CLOSE = 2
"""A mission that is won with no more than this left on the clock was a close thing."""
_POOL_ENDINGS = {"wiped": "wiped", "failed": "failed", "conceded": "gave-up"}
_VERDICTS = {
    "dead": "{dead}",
    "taken": "{injured}, and taken prisoner",
    "scarred": "badly {injured}",
    "injured": "{injured}",
    "shaken": "only {shaken}",
}


def teller_of(mission: Mission) -> Teller[Any, Any]:
    """That of the mission's own game."""
    game = mission.game
    return PoolTeller(game.setup) if isinstance(game, PoolGame) else TanksTeller(game.setup)


def verdict_text(harm: Harm, verdict: facts.Verdict) -> str:
    return _VERDICTS[verdict].format(**vars(harm))


def sentence(words: Phrasebook, event: Event) -> str:
    """For what is done to a figure or a tank outside a mission's game."""
    match event:
        case facts.FateRolled(_, name, die, modifier, verdict):
            adds = f" {signed(modifier)}" if modifier else ""
            return f"{name} rolled {die}{adds}: {verdict_text(words.harm, verdict)}."
        case facts.Mended(_, name, tank):
            return words.say("repaired", tank=tank) if tank else words.say("treated", name=name)
        case facts.Remounted(_, name, tank, design):
            return words.say("remounted", name=name, tank=f"{tank} ({a(design)})")
        case facts.TankHarmed():
            return " ".join(_harmed(words, event))
    return ""


def _harmed(words: Phrasebook, event: facts.TankHarmed) -> Iterator[str]:
    if event.state == "lost":
        yield words.say("on-foot", name=event.name, tank=event.tank)
        for item in event.wargear:
            yield words.say("radio-lost", item=f"the {item}", tank=event.tank)
    elif event.state == "sound":
        yield words.say("own-repairs", name=event.name, tank=event.tank)
    elif event.towed and event.state == "tracks":
        yield words.say("towed-home", tank=event.tank)
    else:
        topic = "dragged-home" if event.towed else "limped-home"
        yield words.say(topic, tank=event.tank, damage=DAMAGE[event.state])


def sentences(words: Phrasebook, events: Sequence[Event], *kinds: type[Event]) -> list[str]:
    return [sentence(words, event) for event in events if isinstance(event, kinds)]


class MissionNarrator:
    """Tells one campaign's missions in order, so that it can say what has changed."""

    def __init__(self, setup: CampaignSetup, words: Phrasebook) -> None:
        self.system, self.words, self.say = system_of(setup), words, words.say
        self._leader = 1
        self._suits = len(setup.platoon.platoon.suits) if setup.platoon else 0

    def opening(self, start: facts.SetOut) -> list[Block]:
        mission, game = start.mission, start.mission.game
        meeting = self.say(
            "showdown" if mission.commander else "meeting",
            place=inline(start.place),
            enemy=inline(mission.commander or mission.enemy),
            names=listing(map(inline, mission.ours)),
        )
        if isinstance(game, TankGame):
            return [Paragraph(" ".join([*self._command(start, game), meeting]))]
        assert game.setup.scenario
        return [
            Paragraph(f"{self.say('briefed')} “{game.setup.scenario.briefing}”"),
            Paragraph(meeting),
        ]

    def _command(self, start: facts.SetOut, game: TankGame) -> Iterator[str]:
        ours = game.setup.scenario.side[0]
        leader, suits = start.mission.ours[ours.tank[0].name], len(ours.suits)
        if leader != self._leader:
            yield self.say("new-leader", name=start.names[ours.tank[0].name])
        if suits != self._suits:
            track = f"{lines.number(suits)} {'suit' if suits == 1 else 'suits'}"
            yield self.say("track-grew" if suits > self._suits else "track-shrank", suits=track)
        self._leader, self._suits = leader, suits

    def fight(self, start: facts.SetOut, mission: Mission) -> list[str]:
        """Who put out whom, in order, and how it ended."""
        game = mission.game
        ending = self._pool_end(mission, game) if isinstance(game, PoolGame) else _tanks_end(game)
        result = {"us": "victory", "enemy": "defeat", "nobody": "draw"}[self.system.winner(mission)]
        told = list(self._blows(start, mission))
        if not self.system.down(mission) and ("clean-run", {}) not in ending:
            told.append(self.say("untouched"))
        return [*told, *(self.say(topic, **slots) for topic, slots in ending), self.say(result)]

    def _blows(self, start: facts.SetOut, mission: Mission) -> Iterator[str]:
        down, fallen = self.system.down(mission), self.system.fallen_foes(mission)
        order = {blow.victim: number for number, blow in enumerate(mission.blows)}
        victims = sorted([*down, *fallen], key=lambda name: order.get(name, len(order)))

        def deed(victim: str) -> tuple[str, str]:
            blow = mission.blow(victim)
            if mission.tanks and mission.tanks.state.tank(victim).status == "abandoned":
                return "bailed-out" if victim in down else "they-fell", ""
            if victim not in down and victim not in order:
                return "unclaimed", ""
            if victim not in down:
                topic = "we-commander" if victim == mission.commander else "put-out"
                return (topic, blow.by) if blow.by in mission.ours else ("they-fell", "")
            if not self.system.culprit(mission, victim):
                return "went-down-unseen", ""
            return "blew-up" if blow.exploded else "went-down", blow.by

        for (topic, by), run in groupby(victims, deed):
            names = list(run)
            if names[0] in down:
                foe = self.system.culprit(mission, names[0])
                yield self.say(topic, victims=listing(map(inline, names)), foe=foe)
                continue
            foes = _together([self.system.called(mission, name) for name in names])
            crew = start.names[by] if by and mission.tanks else ""
            yield self.say(
                topic, hero=f"{crew} in {by}" if crew else inline(by), foes=foes, foe=foes
            )

    def _pool_end(self, mission: Mission, game: PoolGame) -> list[tuple[str, dict[str, str]]]:
        scenario, state = game.setup.scenario, game.state
        assert scenario and state.ending
        if state.ending in WINS:
            spare = scenario.clock.limit - state.clock
            if spare <= _CLOSE or len(state.cards) <= _CLOSE:
                return [("close-run", {})]
            clean = 2 * spare >= scenario.clock.limit and not self.system.down(mission)
            return [("clean-run", {})] if clean else []
        stages = zip(scenario.stage, state.progress, strict=True)
        done = [stage.name for stage, progress in stages if progress >= stage.total]
        reached = ("got-as-far", {"stage": f"“{done[-1]}”"}) if done else ("got-nowhere", {})
        return [reached, (_POOL_ENDINGS.get(state.ending, "out-of-time"), {})]


def _tanks_end(game: TankGame) -> list[tuple[str, dict[str, str]]]:
    result, sides = game.state.result, game.setup.scenario.side
    assert result
    if result.winner is None or result.ending == "agreed":
        return []
    if not standing(game.state, 1):
        return [("none-left", {})]
    timed = ("we-led-at-dusk", "they-led-at-dusk")
    stopped = ("we-stopped-them", "they-stopped-us")
    if sides[1 - result.winner].goal.kind == "escape":
        timed = stopped
    elif sides[1 - result.winner].goal.kind == "hunt":
        timed = ("", "their-leader-lived")
    topic = {
        "broken": ("we-broke-them", "they-broke-us"),
        "held": ("we-held", "they-held"),
        "escaped": ("we-got-through", "they-got-through"),
        "hunted": ("we-got-their-leader", ""),
        "foiled": stopped,
        "time": timed,
        "conceded": ("", "gave-up"),
    }[result.ending][result.winner]
    return [(topic, {})] if topic else []


def _together(foes: Sequence[str]) -> str:
    """ "a Heavy and two Lights"."""
    return listing(
        foe if count == 1 else f"{lines.number(count)} {foe.partition(' ')[2]}s"
        for foe, count in Counter(foes).items()
    )


def picture(mission: Mission, events: Sequence[Event]) -> Picture:
    """A table as it was laid, or a map as the battle ended, with every shot that killed a tank."""
    game = mission.game
    if isinstance(game, PoolGame):
        return briefing.sketch(game.setup, game.state)
    state = game.state
    end = Snapshot(0 if state.table else state.turn, state.tanks, ())
    kills = [e for e in events if isinstance(e, Fired) and e.effect in ("knocked_out", "exploded")]
    return turn_map(Battlefield(game.setup), end, kills)


def set_out(setup: CampaignSetup, event: facts.SetOut) -> str:
    count = counted(len(event.mission.ours), "tank" if setup.platoon else "figure")
    when = f"{setup.vocabulary.battle.title()} {event.battle}"
    return f"{when}: {count} set out for {inline(event.place)}."
