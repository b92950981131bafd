"""The casualty sheet: who is wounded, who is down, and who did it.

Manual: campaign.md, "On the table".
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from lonegeneral.engine.arithmetic import add_up
from lonegeneral.engine.commands import Command, somebody
from lonegeneral.engine.errors import InputError
from lonegeneral.engine.events import Event
from lonegeneral.engine.prompts import Option
from lonegeneral.engine.text import quote
from lonegeneral.rules.battle.compiled import CompiledBattle, Model
from lonegeneral.rules.battle.forces import SIDES, Force
from lonegeneral.rules.campaign.state import CampaignState
from lonegeneral.rules.campaign.table.events import Credited, Marked
from lonegeneral.rules.campaign.table.state import TableBattle, Wounded

NOBODY = "nobody"
Change = tuple[TableBattle, Event]


@dataclass(frozen=True)
class Who:
    """A soldier or a squad on the sheet. Commands know it by its `key`, or by its name."""

    key: str
    name: str
    side: int
    models: tuple[Model, ...]
    is_squad: bool = False


@dataclass(frozen=True)
class Line:
    """One squad on the sheet."""

    squad: Who
    soldiers: tuple[Who, ...]


def lines_of(
    state: CampaignState, forces: tuple[Force, Force], compiled: CompiledBattle, showdown: bool
) -> Iterator[Line]:
    """Ours have the keys of the roster. Theirs are "e1" and "es1", and go by their squad's name."""
    squad_ids = {soldier.id: squad.id for squad, soldier in state.roll_call()}
    for side, force in enumerate(forces):
        compiled_side = compiled.sides[side]
        for index, squad in enumerate(force.squads):
            models = tuple(compiled_side.models[n] for n in compiled_side.squads[index].models)
            soldiers = []
            for number, (soldier, model) in enumerate(zip(squad.soldiers, models, strict=True), 1):
                key, name = str(soldier.id), soldier.name
                if side:
                    key = f"e{soldier.id + 1}"
                    if not (showdown and key == "e1"):
                        name = f"{squad.title} no. {number}" if models[1:] else squad.title
                soldiers.append(Who(key, name, side, (model,)))
            key = f"es{index + 1}" if side else f"s{squad_ids.get(models[0].id, index)}"
            yield Line(Who(key, squad.title, side, models, is_squad=True), tuple(soldiers))


class Sheet:
    def __init__(self, lines: tuple[Line, ...], table: TableBattle) -> None:
        self.lines, self.table = lines, table
        self._entries = {(entry.side, entry.soldier): entry for entry in table.wounded}

    @cached_property
    def everyone(self) -> dict[str, Who]:
        """Soldiers come first, so that a name shared with a squad means the soldier."""
        soldiers = (who for line in self.lines for who in line.soldiers)
        return {who.key: who for who in (*soldiers, *(line.squad for line in self.lines))}

    def side(self, side: int) -> list[Line]:
        return [line for line in self.lines if line.squad.side == side]

    def entry(self, side: int, model: Model) -> Wounded:
        return self._entries.get((side, model.id)) or Wounded(side, model.id, 0)

    def wounds(self, who: Who) -> int:
        return sum(self.entry(who.side, model).wounds for model in who.models)

    def standing(self, who: Who) -> list[Model]:
        return [model for model in who.models if self.entry(who.side, model).wounds < model.tough]

    def share_standing(self, side: int) -> float:
        """Of its points, counting a wounded model in full."""
        squads = [line.squad for line in self.side(side)]
        standing = add_up(model.points for who in squads for model in self.standing(who))
        return standing / add_up(model.points for who in squads for model in who.models)

    @property
    def wiped_out(self) -> list[int]:
        return [side for side in SIDES if not self.share_standing(side)]

    def commands(self, absent: tuple[Option, ...]) -> list[Command]:
        """The `absent` are accepted only to be told that they are not on the table."""
        options = tuple(Option(who.key, who.name) for who in self.everyone.values())
        who, by = somebody((*options, *absent)), somebody((*options, Option(NOBODY)), "by")
        return [
            Command("down", "Mark as down", (who,), "Down: {0}"),
            Command("wound", "Mark a wound", (who,), "Wound: {0}"),
            Command("up", "Clear wounds", (who,), "Up: {0}"),
            Command("credit", "Say who did it", (who, by), "Credit: {1}"),
        ]

    def down(self, who: Who) -> Change:
        fallen = self._still_standing(who)
        entries = [Wounded(who.side, model.id, model.tough) for model in fallen]
        tough = fallen[0].tough
        return self._with(entries), Marked(who.side, who.name, tough, tough, who.is_squad)

    def wound(self, who: Who) -> Change:
        """In a squad it goes to a wounded soldier, or else to the last in line."""
        standing = reversed(self._still_standing(who))
        model = max(standing, key=lambda model: self.entry(who.side, model).wounds)
        wounds = self.entry(who.side, model).wounds + 1
        marked = Marked(who.side, self.soldier(who.side, model.id).name, wounds, model.tough)
        return self._with([Wounded(who.side, model.id, wounds)]), marked

    def up(self, who: Who) -> Change:
        if not self.wounds(who):
            raise InputError(f"{quote(who.name)} has no wounds to clear.")
        entries = [Wounded(who.side, model.id, 0) for model in who.models]
        return self._with(entries), Marked(who.side, who.name, 0, who.models[0].tough, who.is_squad)

    def credit(self, who: Who, by: Who | None) -> Change:
        """For a squad it covers those whom nobody has the credit for or, if none, all of them."""
        standing = self.standing(who)
        down = [self.entry(who.side, model) for model in who.models if model not in standing]
        if not down:
            raise InputError(f"{quote(who.name)} is not down, so nobody did it yet.")
        if by and by.side == who.side:
            raise InputError(f"{quote(by.name)} is on the same side. Name one of the other army.")
        if by and not by.side and by.models[1:]:
            raise InputError(f"A kill goes to one soldier. Name one of {quote(by.name)}.")
        down = [entry for entry in down if by and entry.by is None] or down
        entries = [replace(entry, by=by.models[0].id if by else None) for entry in down]
        name = self.credit_name(who.side, by.models[0].id) if by else ""
        return self._with(entries), Credited(who.side, who.name, name, who.is_squad)

    def soldier(self, side: int, soldier_id: int) -> Who:
        return self.everyone[f"e{soldier_id + 1}" if side else str(soldier_id)]

    def credit_name(self, side: int, by: int) -> str:
        """Who brought down one of this side: our soldier, or the enemy's squad."""
        opponent = self.soldier(1 - side, by)
        return opponent.name if side else self.side(1)[opponent.models[0].squad].squad.name

    def _still_standing(self, who: Who) -> list[Model]:
        if standing := self.standing(who):
            return standing
        raise InputError(f"{quote(who.name)} is already down.")

    def _with(self, entries: list[Wounded]) -> TableBattle:
        changed = {(entry.side, entry.soldier) for entry in entries}
        kept = (entry for key, entry in self._entries.items() if key not in changed)
        return replace(self.table, wounded=(*kept, *(entry for entry in entries if entry.wounds)))
