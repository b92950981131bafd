"""A Grimdark Warfare battle in words."""

from collections.abc import Iterable

from lonegeneral.engine.events import Event
from lonegeneral.rules.battle.forces import BattleSetup
from lonegeneral.story.battle import lines, report
from lonegeneral.story.battle.account import Account
from lonegeneral.story.battle.teller import BattleTeller
from lonegeneral.story.blocks import Block

__all__ = ["Account", "BattleTeller", "battle_blocks", "highlights"]


def highlights(setup: BattleSetup, events: Iterable[Event]) -> list[str]:
    """The fight in about five lines."""
    return lines.highlights(Account(setup, events))


def battle_blocks(setup: BattleSetup, events: Iterable[Event], level: int = 2) -> list[Block]:
    """A whole battle's report, with headings of this level."""
    return report.report(Account(setup, events), level)
