"""A campaign's mission, seen as the game of Deck and Pool or the tank battle that it is."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NoReturn

from lonegeneral.engine.errors import NotFoundError
from lonegeneral.engine.events import Event
from lonegeneral.engine.runner import Step
from lonegeneral.engine.text import capital
from lonegeneral.play.campaign_views import Campaign
from lonegeneral.play.catalog import GAME_KINDS
from lonegeneral.play.photographs import Album
from lonegeneral.play.session import AnySession, Session
from lonegeneral.rules.campaign.missions.events import SetOut
from lonegeneral.rules.campaign.rules import CampaignRules
from lonegeneral.rules.campaign.state import CampaignState
from lonegeneral.saves.steps import ALL
from lonegeneral.story.blocks import Block
from lonegeneral.story.campaign.missions import teller_of
from lonegeneral.story.journal import entries, journal_blocks

_STEPS_READ = 16


class MissionGame(Session[Any, Any]):
    """For that game's own screens. It is only read: every action goes to the `campaign`.

    Its steps keep the campaign's numbers, and its history begins with the mission.
    """

    def __init__(self, campaign: Campaign) -> None:
        mission, rules = campaign.state.mission, campaign.rules
        assert mission and isinstance(rules, CampaignRules)
        self.__dict__.update(campaign.__dict__)
        self.__dict__.pop("_asked", None)
        self.campaign = campaign
        self.kind, self.rules = GAME_KINDS[mission.kind], rules.mission_rules(campaign.state)
        self.setup, self.teller = self.rules.setup, teller_of(mission)
        self.last = own_step(campaign.last)
        self.header = replace(self.header, progress=self.teller.progress(self.state))

    @property
    def is_new(self) -> bool:
        moved = self.last_move[0]
        return any(self.campaign._events(moved, moved, (SetOut,)))

    @property
    def commands(self) -> dict[str, Any]:
        return self.campaign.commands

    def steps(self, last: int = ALL) -> list[Step[Any]]:
        number = self.last.number
        first = self._since(max(0, number - last + 1))
        return [own_step(step) for step in self.campaign.steps(number - first + 1)]

    def _events(
        self, first: int, last: int, types: Sequence[type[Event]]
    ) -> Iterator[tuple[int, Any]]:
        found = self.campaign._events(self._since(first), last, types)
        return (pair for pair in found if not isinstance(pair[1], SetOut))

    def _since(self, first: int) -> int:
        """That step or, if it is later, the mission's first. It reads back no further."""
        for end in range(self.last.number, first - 1, -_STEPS_READ):
            span = max(first, end - _STEPS_READ + 1), end
            if starts := [number for number, _ in self.campaign._events(*span, (SetOut,))]:
                return starts[-1]
        return first

    def _writing(self) -> NoReturn:
        raise AssertionError("a mission is played through its campaign")


def shown(session: AnySession) -> AnySession:
    """The game to draw: a campaign's mission until the player leaves it, or else the session."""
    mission = session.state.mission if isinstance(session.state, CampaignState) else None
    return MissionGame(session) if mission and mission.fates is None else session


def own_step(step: Step[CampaignState]) -> Step[Any]:
    assert step.state.mission
    own: Step[Any] = replace(
        step, events=tuple(e for e in step.events if not isinstance(e, SetOut))
    )
    return replace(own, state=step.state.mission.game.state)


def mission_report(campaign: Campaign, number: int) -> tuple[str, list[Block]]:
    """The title and the text of one mission's report, as its own game writes it."""
    start = next((event for event in campaign.events(SetOut) if event.battle == number), None)
    word = campaign.setup.vocabulary.battle
    if start is None:
        raise NotFoundError(f"This campaign has had no {word} with that number.")
    steps = [
        own_step(step)
        for step in campaign.steps()
        if (mission := step.state.mission) and mission.number == number and mission.fates is None
    ]
    teller = teller_of(start.mission)
    told = entries(teller, ((step.number, event) for step in steps for event in step.events))
    blocks = Album(campaign).in_blocks(teller.report(steps, journal_blocks(told)))
    return f"{word.title()} {number}: {capital(start.place)}", blocks
