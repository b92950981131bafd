"""The battles that swung a campaign. It rests on their results, however they were fought."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from lonegeneral.engine.events import Event
from lonegeneral.engine.runner import Step
from lonegeneral.engine.slots import inline
from lonegeneral.engine.text import capital, counted, listing
from lonegeneral.rules.campaign import events as facts
from lonegeneral.rules.campaign import victory
from lonegeneral.rules.campaign.missions.events import CameBack
from lonegeneral.rules.campaign.operations.events import Concluded, Undertaken
from lonegeneral.rules.campaign.phases import PHASES
from lonegeneral.rules.campaign.result import Winner
from lonegeneral.rules.campaign.setup import CampaignSetup
from lonegeneral.rules.campaign.state import BattleSummary, CampaignState
from lonegeneral.story.blocks import Block, Heading
from lonegeneral.story.campaign import lines, operations
from lonegeneral.story.campaign.chronicle import strength_chart
from lonegeneral.story.campaign.missions import picture
from lonegeneral.story.campaign.phrasebook import Phrasebook
from lonegeneral.story.campaign.records import Records
from lonegeneral.story.campaign.renames import under_new_names
from lonegeneral.story.turning import DECISIVE, ShortReport, TurningPoint, paragraph, weightiest

MOST_BATTLES = 5
LONG_ODDS = 1.15
"""How many times our points the enemy must field for a victory to be against the odds."""
_FIRST: dict[Winner, str] = {"us": "victory", "enemy": "defeat", "nobody": "draw"}
_RUNS: dict[Winner, str] = {"us": "victories", "enemy": "defeats", "nobody": "draws"}
_DEEDS = ("commander", "giant", "kills", "alone")
"""The kinds of deed that are told, the best first."""


@dataclass
class _Battle:
    """One battle's result, and its choice of operation, and the events up to the next muster."""

    step: int
    summary: BattleSummary
    winner: Winner
    events: list[Event] = field(default_factory=list)

    @property
    def lost(self) -> list[facts.Lost]:
        """Those whom the battle itself cost us, the best known first."""
        lost = [e for e in self.events if isinstance(e, facts.Lost) and not e.story]
        return sorted(lost, key=lambda e: (-e.soldier.rank, -e.soldier.merit, -e.worth))

    @property
    def cost(self) -> int:
        return sum(event.worth for event in self.lost)


def when(setup: CampaignSetup, state: CampaignState) -> str:
    is_ahead = state.phase != "over" and PHASES[state.phase].before_result
    return f"{setup.vocabulary.battle.title()} {state.battle if is_ahead else max(1, state.fought)}"


def short_report(setup: CampaignSetup, steps: Sequence[Step[CampaignState]]) -> ShortReport:
    state, army = steps[-1].state, setup.army
    events = [event for step in steps for event in step.events]
    numbers = [step.number for step in steps for _ in step.events]
    battles = _battles(zip(numbers, under_new_names(events), strict=True))
    words = setup.vocabulary
    length = f", over {counted(setup.battles, words.battle)}" if setup.battles else ""
    size, foe = counted(army.models, words.soldier), setup.theirs.name
    if setup.has_missions:
        foe = next(event.commander for event in events if isinstance(event, facts.Mustered))
    else:
        size += f" and {counted(army.points, 'point')}"
    opening = paragraph(f"We were {inline(army.name)}, {size}, against {inline(foe)}{length}.")
    records = Records(setup, state, events)
    costliest = max(battles, key=lambda battle: battle.cost, default=None)
    points, earlier = [], list[Winner]()
    for battle in battles:
        weights = [
            *_of_the_run(battle.winner, earlier),
            *_of_the_day(battle, battle is costliest, not setup.warband),
        ]
        if battle is battles[-1]:
            is_over = state.phase == "over"
            weights.append((DECISIVE, f"the last {words.battle}") if is_over else (2, "the latest"))
        weights.sort(reverse=True)
        if weights:
            weight = weights[0][0] + sum(weight for weight, _ in weights[1:]) / 3
            name, told = (
                f"{words.battle.title()} {battle.summary.battle}",
                _told(setup, records.words, battle, earlier),
            )
            points.append(TurningPoint(battle.step, name, told, weights[0][1], weight))
        earlier.append(battle.winner)
    closing = _closing(setup, state, records, earlier)
    closing += [strength_chart(setup, state, events)] if battles and not setup.warband else []
    return ShortReport(opening, weightiest(points, MOST_BATTLES), closing)


def _battles(events: Iterable[tuple[int, Event]]) -> list[_Battle]:
    battles: list[_Battle] = []
    following: list[Event] = []
    chosen: list[Event] = []
    for step, event in events:
        if isinstance(event, Undertaken):
            chosen = [event]
        elif isinstance(event, CameBack):
            chosen.append(event)
        elif isinstance(event, facts.Fought):
            battles.append(_Battle(step, event.summary, event.result.winner, chosen.copy()))
            following = battles[-1].events
        elif isinstance(event, facts.Mustered):
            following = []
        else:
            following.append(event)
    return battles


def _run(earlier: Sequence[Winner]) -> int:
    """How many of the latest battles went the same way."""
    return len(list(takewhile(lambda winner: winner == earlier[-1], reversed(earlier))))


def _of_the_run(winner: Winner, earlier: Sequence[Winner]) -> Iterator[tuple[float, str]]:
    if winner not in earlier:
        yield 5, f"the first {_FIRST[winner]}"
    if (run := _run(earlier)) > 1 and winner != earlier[-1]:
        yield 3 + min(run, 5), "the tide turns" if winner == "us" else "the run ends"


def _of_the_day(
    battle: _Battle, is_costliest: bool, by_points: bool
) -> Iterator[tuple[float, str]]:
    summary, lost = battle.summary, battle.lost
    if is_costliest and lost:
        yield 7, "the costliest day"
    if (
        battle.winner == "us"
        and by_points
        and summary.enemy_points >= LONG_ODDS * summary.fielded_points
    ):
        yield 5.5, "against the odds"
    if lost and lost[0].soldier.rank:
        yield 2 + 2 * lost[0].soldier.rank, f"the loss of {lost[0].soldier.name}"
    for event in battle.events:
        if isinstance(event, facts.Confronted):
            yield 8, f"face to face with {inline(event.commander)}"
        elif isinstance(event, Concluded) and event.fork.won and event.fork.chosen:
            if asset := event.fork.chosen.asset:
                yield 6, f"the end of {asset}"
        elif isinstance(event, facts.Distinguished) and event.kind == "giant":
            yield 3, f"{event.name}’s day"


def _told(
    setup: CampaignSetup, words: Phrasebook, battle: _Battle, earlier: Sequence[Winner]
) -> list[Block]:
    summary, events = battle.summary, battle.events
    run, enemy = _run(earlier), inline(summary.enemy)
    after = ""
    if run > 1 and battle.winner != earlier[-1]:
        after = f"after {lines.number(run)} {_RUNS[earlier[-1]]} in a row, "
    result = {
        "us": f"we beat {enemy} at {summary.place}",
        "enemy": f"we lost to {enemy} at {summary.place}",
        "nobody": f"we fought {enemy} to a draw at {summary.place}",
    }[battle.winner]
    odds = f", with {counted(summary.fielded_points, 'point')} against {summary.enemy_points:,}"
    deeds = [e for e in events if isinstance(e, facts.Distinguished) and e.kind in _DEEDS]
    deeds.sort(key=lambda deed: _DEEDS.index(deed.kind))
    lost = counted(
        summary.kills, {"warband": "figure", "platoon": "tank"}.get(setup.system, "soldier")
    )
    maps = [picture(event.mission, ()) for event in events if isinstance(event, CameBack)]
    told = paragraph(
        *(
            s
            for e in events
            if isinstance(e, Undertaken)
            for s in operations.in_brief(setup, words, e)
        ),
        capital(f"{after}{result}{'' if setup.warband else odds}."),
        *(operations.outcome(setup, words, e) for e in events if isinstance(e, Concluded)),
        f"The enemy lost {lost}." if summary.kills else "",
        *(lines.distinguished(words, deed) for deed in deeds[:1]),
        *(lines.confronted(words, e) for e in events if isinstance(e, facts.Confronted)),
        *_toll(battle),
    )
    return [*told, *maps]


def _toll(battle: _Battle) -> Iterator[str]:
    for how, told in (("dead", "It cost us {}."), ("left", "We left behind {}.")):
        if names := [lines.titled(event.soldier) for event in battle.lost if event.how == how]:
            yield told.format(lines.several(list(map(inline, names)), 2))


def _closing(
    setup: CampaignSetup, state: CampaignState, records: Records, winners: Sequence[Winner]
) -> list[Block]:
    if state.phase == "over":
        over = victory.verdict(setup, state)
        heading, standing = "The end", f"The campaign is {over.result}. {over.reason}"
    else:
        tally = listing(
            counted(winners.count(winner), _FIRST[winner], _RUNS[winner])
            for winner in _FIRST
            if winner in winners
        )
        heading = "So far"
        standing = (
            f"We have had {tally}."
            if tally
            else f"No {setup.vocabulary.battle} has been fought yet."
        )
    gone = len(records.mourned)
    toll = f"In all we lost {counted(gone, setup.vocabulary.soldier)}." if gone else ""
    best = [
        "The most renowned of us was "
        + f"{records.words.posted(lines.titled(record.soldier), record.squad)}. "
        + record.story
        + (f" {records.fate(record)}." if record.end else "")
        for record in records.renowned[:1]
    ]
    return [Heading(heading), *paragraph(standing, toll), *paragraph(*best)]
