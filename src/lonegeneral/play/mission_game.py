"""A campaign's mission, seen as the game of Deck and Pool or the tank battle that it is."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NoReturn

from lonegeneral.engine.events import Event
from lonegeneral.engine.runner import Step
from lonegeneral.play.campaign_views import Campaign
from lonegeneral.play.catalog import GAME_KINDS
from lonegeneral.play.session import AnySession, Session
from lonegeneral.rules.campaign.missions.events import SetOut
from lonegeneral.rules.campaign.rules import CampaignRules
from lonegeneral.rules.campaign.state import CampaignState
from lonegeneral.saves.steps import ALL
from lonegeneral.story.campaign.missions import teller_of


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

    @property
    def is_new(self) -> bool:
        return any(isinstance(event, SetOut) for event in self.campaign.last.events)

    @property
    def commands(self) -> dict[str, Any]:
        return self.campaign.commands

    def steps(self, last: int = ALL) -> list[Step[Any]]:
        return steps_of(self.campaign.steps(last), self.campaign.state.battle)

    def _events(
        self, first: int, last: int, types: Sequence[type[Event]]
    ) -> Iterator[tuple[int, Any]]:
        found = list(self.campaign._events(first, last, (*types, SetOut) if types else ()))
        starts = [at for at, (_, event) in enumerate(found) if isinstance(event, SetOut)]
        return iter(found[max(starts, default=-1) + 1 :])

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


def steps_of(steps: Sequence[Step[CampaignState]], battle: int) -> list[Step[Any]]:
    """Those of one mission's game."""
    return [
        own_step(step)
        for step in steps
        if (mission := step.state.mission) and mission.number == battle and mission.fates is None
    ]
