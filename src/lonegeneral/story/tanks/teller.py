"""The journal and the report of a tank battle.

A side's name may be singular or plural, so it is never the subject of a present tense.
"""

from collections.abc import Iterator, Sequence

from lonegeneral.engine.cards import SUITS
from lonegeneral.engine.events import Event
from lonegeneral.engine.runner import Step
from lonegeneral.engine.slots import inline
from lonegeneral.engine.text import counted, listing, signed
from lonegeneral.rules.tanks import events as ev
from lonegeneral.rules.tanks.battlefield import Battlefield
from lonegeneral.rules.tanks.scale import Scale
from lonegeneral.rules.tanks.scenario import TanksSetup
from lonegeneral.rules.tanks.state import TanksState
from lonegeneral.rules.tanks.victory import reason, standing
from lonegeneral.story.blocks import Block, Bullets, Details, Heading, Paragraph, Photograph
from lonegeneral.story.journal import note_blocks
from lonegeneral.story.tanks import words
from lonegeneral.story.tanks.afterwards import afterwards
from lonegeneral.story.tanks.tabletop import placings
from lonegeneral.story.tanks.turn_maps import turn_map, unfinished_turn
from lonegeneral.story.tanks.turning_points import turning_points
from lonegeneral.story.teller import Teller
from lonegeneral.story.tracks.teller import tell_tracks
from lonegeneral.story.tracks.turning_points import when
from lonegeneral.story.turning import ShortReport, paragraph

_HIGHLIGHTS = (
    ev.TankCorrected,
    ev.PointsCorrected,
    ev.Smoked,
    ev.Repaired,
    ev.LeaderLost,
    ev.Arrived,
    ev.Escaped,
    ev.Scored,
)


class TanksTeller(Teller[TanksSetup, TanksState]):
    def __init__(self, setup: TanksSetup) -> None:
        super().__init__(setup)
        self.battlefield = Battlefield(setup)
        self.names, self.scale = setup.scenario.names, setup.scale
        self.called = [inline(name) for name in self.names]

    def sides(self, state: TanksState) -> str:
        return f"{self.setup.scenario.title}: {self.names[0]} against {self.called[1]}"

    def progress(self, state: TanksState) -> str:
        turn = state.turn
        if not state.result:
            return f"Turn {turn}/{self.setup.scenario.turns}, {self.names[state.field.side]}"
        winner = state.result.winner
        return f"{'Drawn' if winner is None else self.names[winner] + ' won'} in turn {turn}"

    def tell(self, event: Event) -> Sequence[str]:
        sentence = (
            (self.scale and self._on_table(event, self.scale))
            or self._action(event)
            or self._news(event)
        )
        return [sentence] if sentence else tell_tracks(event, self.names)

    def _on_table(self, event: Event, scale: Scale) -> str:
        """What only a table has, and what is told there without hexes."""
        match event:
            case ev.MovedOnTable(tank):
                return f"{tank} moves."
            case ev.Smoked(tank):
                cloud = f"a cloud {scale.of(1)} wide, centred {scale.of(1)} away"
                return f"{tank} lays smoke: {cloud}."
            case ev.SmokeCleared(tank):
                return f"{tank}’s smoke clears."
            case ev.Escaped(tank):
                return f"{tank} leaves the table."
            case ev.Scored(side, flags, points):
                held = words.flag_words(self.setup.scenario, flags, scale)
                return f"{self.names[side]} held {held}: {counted(points, 'point')}."
            case ev.TankCorrected():
                return words.correction_words(event)
            case ev.PointsCorrected(side, points):
                return f"A correction: {counted(points, 'point')} for {self.called[side]}."
            case ev.ActionsCorrected(tank, actions):
                return f"A correction: {tank} has {counted(actions, 'action')} left."
        return ""

    def _action(self, event: Event) -> str:
        match event:
            case ev.Moved(tank, (spot,), facing):
                return f"{tank} turns to face {facing} in {spot}."
            case ev.Moved(tank, path, facing):
                return f"{tank} moves from {path[0]} to {path[-1]}, facing {facing}."
            case ev.Fired(shot, _, (die, other_die)):
                ours, theirs = words.scores(event)
                return (
                    f"{words.shot_words(event)}: {ours} "
                    f"(die {die}, {words.sum_words(shot.attack)}) "
                    f"against {theirs} (die {other_die}, {words.sum_words(shot.defence)}). "
                    + words.effect_words(event, self.scale)
                )
            case ev.Rallied(tank):
                return f"{tank} spends an action to rally."
            case ev.Smoked(tank, spot):
                return f"{tank} lays smoke in {spot}."
            case ev.Repaired(tank, by):
                return f"{by} repairs {tank}, which can move again."
            case ev.Exposed(tank):
                price = signed(self.setup.turnover_price)
                return f"{tank} is exposed: shots at it get {price} until it next rolls."
            case ev.MoraleTested():
                return words.morale_words(event, self.scale)
        return ""

    def _news(self, event: Event) -> str:
        match event:
            case ev.LeaderLost(side, suit):
                track = f", and {SUITS[suit]} from the command track" if suit else ""
                return f"That costs {self.called[side]} the leader{track}."
            case ev.Arrived(tank, spot):
                return words.arrival_words(tank, spot, self.scale)
            case ev.Escaped(tank):
                return f"{tank} leaves the map."
            case ev.Scored(side, flags, points):
                return f"{self.names[side]} held {listing(flags)}: {counted(points, 'point')}."
            case ev.BotsChanged(bots):
                played = listing(self.called[side] for side in bots)
                return f"The bot takes over {played}." if bots else "You now play both sides."
            case ev.Ended(result):
                won = result.winner
                return "The battle is drawn." if won is None else f"Victory for {self.called[won]}."
        return ""

    def report(
        self, steps: Sequence[Step[TanksState]], journal: Sequence[Block]
    ) -> Sequence[Block]:
        scenario, state = self.setup.scenario, steps[-1].state
        events = [event for step in steps for event in step.events]
        ending = f" {reason(self.battlefield, state)}" if state.result else ""
        blocks: list[Block] = [Paragraph(f"{scenario.title}. {self.progress(state)}.{ending}")]
        if scenario.briefing:
            blocks.append(Paragraph(scenario.briefing))
        for side, force in enumerate(scenario.side):
            tanks = (tank for tank in state.tanks if tank.side == side)
            fates = [listing(words.conditions(tank, self.scale)) or "unharmed" for tank in tanks]
            goal = words.side_goal(force, scenario, self.scale)
            blocks += [Heading(force.name), Paragraph(f"{goal} {words.command_words(force)}")]
            blocks.append(words.platoon_table(force, fates, self.battlefield.tags, self.scale))
        blocks += self._replay([*events, *unfinished_turn(state)])
        blocks += [Heading("Boldness and luck"), *afterwards(self.battlefield, events)]
        rolls = [block for block in journal if not isinstance(block, Photograph)]
        return [*blocks, Details("Every card and roll", rolls)]

    def short_report(self, steps: Sequence[Step[TanksState]]) -> ShortReport:
        scenario, state = self.setup.scenario, steps[-1].state
        opening = paragraph(f"{self.sides(state)}.", scenario.briefing)
        opening += paragraph(*(f"{who}: {goal}" for who, goal in words.goals(scenario, self.scale)))
        ending = reason(self.battlefield, state) if state.result else ""
        left = (
            f"{force.name}: {standing(state, side)} of {counted(len(force.tank), 'tank')} left."
            for side, force in enumerate(scenario.side)
        )
        result = f"{self.progress(state)}." if state.result else f"It is turn {state.turn}."
        closing = [Heading("The end" if state.result else "So far")]
        points = turning_points(self.battlefield, steps)
        return ShortReport(opening, points, [*closing, *paragraph(result, ending, *left)])

    def when(self, state: TanksState) -> str:
        return when(state.turn)

    def _replay(self, events: Sequence[Event]) -> Iterator[Block]:
        """A map for each turn, with its moves and shots drawn on, then what mattered in it."""
        turn: list[Event] = []
        for event in events:
            if not isinstance(event, ev.Snapshot):
                turn.append(event)
                continue
            yield Heading(f"Turn {event.turn}" if event.turn else "Deployment")
            yield turn_map(self.battlefield, event, turn)
            if self.scale and not event.turn:
                yield Details("Where everything stood", placings(self.battlefield))
            if lines := [line for happened in turn for line in self._highlight(happened)]:
                yield Bullets(lines)
            elif event.turn:
                yield Paragraph("No tank is hit.")
            yield from note_blocks(turn)
            turn = []
        yield from note_blocks(turn)

    def _highlight(self, event: Event) -> Sequence[str]:
        if isinstance(event, ev.Fired) and event.effect != "none":
            return [f"{words.shot_words(event)}. {words.effect_words(event, self.scale)}"]
        failed = isinstance(event, ev.MoraleTested) and event.failures
        return self.tell(event) if failed or isinstance(event, _HIGHLIGHTS) else []
