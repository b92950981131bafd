"""The phase in which the miniatures fight, from setting the table to the outcome.

Manual: campaign.md, "On the table".
"""

from dataclasses import replace
from typing import cast

from lonegeneral.armies.model import Army
from lonegeneral.armies.reading import read_army
from lonegeneral.engine.commands import Action, Command, Do, Param
from lonegeneral.engine.dice import Dice, Stream
from lonegeneral.engine.errors import InputError
from lonegeneral.engine.prompts import Answer, Choice, Option, Prompt
from lonegeneral.engine.text import quote
from lonegeneral.rules.battle.forces import Force
from lonegeneral.rules.battle.state import BattleState
from lonegeneral.rules.campaign import enemy, questions, turn
from lonegeneral.rules.campaign.deployment import deploy
from lonegeneral.rules.campaign.ledger import Ledger
from lonegeneral.rules.campaign.naming import squad_names
from lonegeneral.rules.campaign.operations.field import mission_of
from lonegeneral.rules.campaign.phase import Fighting
from lonegeneral.rules.campaign.setup import CampaignSetup
from lonegeneral.rules.campaign.state import CampaignState, CurrentBattle
from lonegeneral.rules.campaign.table import ways
from lonegeneral.rules.campaign.table.enemy import drawn_from, in_colours
from lonegeneral.rules.campaign.table.events import FatesRolled, TableSet
from lonegeneral.rules.campaign.table.fates import before_aftermath
from lonegeneral.rules.campaign.table.missions import layout_for, mission_for
from lonegeneral.rules.campaign.table.sheet import NOBODY, Sheet, lines_of
from lonegeneral.rules.campaign.table.state import SECOND_WAVE, TableBattle, Way

WINNERS = {"won": 0, "draw": None, "lost": 1}
OUTCOMES = (Option("won", "We won"), Option("draw", "A draw"), Option("lost", "We lost"))
TABLE = Command(
    "table",
    "Fight it on the table",
    (
        Param("way", tuple(Option(way, *words) for way, words in ways.WAYS.items()), optional=True),
        Param("army", optional=True, is_army=True),
    ),
)
_END = Command("end", "End the battle", (Param("outcome", OUTCOMES),), "{0}")


class TablePhase(Fighting):
    def begin(self, ledger: Ledger, way: str, owned: str, dice: Dice) -> None:
        setup, state = self.setup, ledger.state
        stream = Stream((state.shuffle_seed, "table", state.battle))
        listed = read_army(owned).army if owned else None
        army, second_wave = _enemy(setup, state, listed, stream)
        style = in_colours(listed, enemy.enemy_style(setup, state.battle)) if listed else None
        ours, theirs = deploy(setup, state, army, style)
        forces = ours, _with_squads_apart(theirs, second_wave)
        if state.operation:
            mission = mission_of(setup, state.operation, forces)
        else:
            showdown = enemy.is_showdown(setup, state.battle)
            mission = mission_for(state.shuffle_seed, state.battle, showdown)
        layout = layout_for(mission, max(force.points for force in forces), stream)
        table = TableBattle(cast(Way, way or "own"), mission, layout, second_wave)
        turn.march(ledger, forces)
        battle = CurrentBattle(state.battle, forces, BattleState(), table, state.operation)
        ledger.set(phase="table", current_battle=battle)
        ledger.log(TableSet(table.way, mission, layout, bool(second_wave)))
        _keep(ledger, ways.start(forces, self.sheet(ledger.state), dice, ("table", battle.number)))

    def sheet(self, state: CampaignState) -> Sheet:
        rules, battle = self.in_hand(state)
        assert battle.table
        showdown = enemy.is_showdown(self.setup, battle.number)
        return Sheet(tuple(lines_of(state, battle.forces, rules.compiled, showdown)), battle.table)

    def prompt(self, state: CampaignState) -> Prompt:
        sheet = self.sheet(state)
        return ways.prompt(sheet, ("table", state.battle)) or _outcome(sheet)

    def answer(self, ledger: Ledger, answer: Answer, dice: Dice) -> None:
        if self.prompt(ledger.state).id == "outcome":
            self._end(ledger, str(answer), dice)
        else:
            _keep(ledger, ways.answer(self.sheet(ledger.state).table, answer, dice))

    def commands(self, state: CampaignState) -> list[Command]:
        sheet = self.sheet(state)
        absent = tuple(o for o in questions.everyone(state) if o.value not in sheet.everyone)
        running = [] if sheet.wiped_out else ways.commands(sheet.table)
        return [*sheet.commands(absent), *running, _END]

    def do(self, ledger: Ledger, name: str, args: tuple[str, ...], dice: Dice) -> None:
        state, sheet = ledger.state, self.sheet(ledger.state)
        marks = {"down": sheet.down, "wound": sheet.wound, "up": sheet.up}
        if name == _END.name:
            self._end(ledger, args[0], dice)
        elif name not in (*marks, "credit"):
            _keep(ledger, ways.do(sheet.table, name, args))
        elif who := sheet.everyone.get(args[0]):
            by = None if args[-1] == NOBODY else sheet.everyone[args[-1]]
            table, event = marks[name](who) if name in marks else sheet.credit(who, by)
            ledger.log(event)
            _keep(ledger, ways.following(self.in_hand(state)[1].forces, Sheet(sheet.lines, table)))
        else:
            absent = questions.whom(state, args[0])
            raise InputError(f"{quote(absent.name)} did not take the field in this battle.")

    def bot(self, state: CampaignState, tie_breaks: Stream) -> Action:
        """It cannot see the table, so it gives the day to whoever has more standing."""
        sheet = self.sheet(state)
        lead = sheet.share_standing(0) - sheet.share_standing(1)
        return Do(_END.name, ("won" if lead > 0 else "lost" if lead else "draw",))

    def _end(self, ledger: Ledger, outcome: str, dice: Dice) -> None:
        """The battle goes on to its Aftermath, as any other does."""
        sheet, battle = self.sheet(ledger.state), self.in_hand(ledger.state)[1]
        stream = dice.at("table", battle.number, "fates")
        fought = before_aftermath(self.setup.options, sheet, WINNERS[outcome], stream)
        assert fought.fight
        table = replace(sheet.table, tracks=None, pool=None)
        ledger.set(phase="battle", current_battle=replace(battle, state=fought, table=table))
        ledger.log(FatesRolled(fought.fight))


def _keep(ledger: Ledger, change: ways.Change) -> None:
    battle, (table, events) = ledger.state.current_battle, change
    assert battle
    ledger.set(current_battle=replace(battle, table=table))
    ledger.log(*events)


def _outcome(sheet: Sheet) -> Choice:
    causes = ("Nobody of ours is standing. ", "No enemy is standing. ")
    said = "".join(causes[side] for side in sheet.wiped_out)
    if sheet.table.pool and sheet.table.pool.ending:
        said = said or "The deck has run out. "
    return Choice("outcome", f"{said}How did the battle end?", OUTCOMES)


def _enemy(
    setup: CampaignSetup, state: CampaignState, owned: Army | None, stream: Stream
) -> tuple[Army, tuple[int, ...]]:
    """As scouted, unless it is drawn from a list of the player's: this one, or the campaign's."""
    scouted, listed = enemy.enemy_army(setup, state), enemy.enemy_list(setup, state.battle)
    if not (owned or listed.name):
        return scouted, ()
    army = owned or Army(listed.name, listed.units)
    if army.points < 1:
        raise InputError(f"{quote(army.name)} costs no points, so no enemy can be drawn from it.")
    units, second_wave = drawn_from(army.units, enemy.points_in(setup, state, state.battle), stream)
    name = scouted.name if enemy.is_showdown(setup, state.battle) else army.name
    return replace(scouted, name=name, units=units), second_wave


def _with_squads_apart(force: Force, second_wave: tuple[int, ...]) -> Force:
    """No two squads have one name, so that the player can tell the app which is meant."""
    first = force.squads[: len(force.squads) - len(second_wave)]
    numbering = {squad.title: squad_names(squad.title) for squad in first}
    names = [next(numbering[squad.title]) for squad in first]
    names += [names[n] + SECOND_WAVE for n in second_wave]
    squads = (replace(squad, name=name) for squad, name in zip(force.squads, names, strict=True))
    return replace(force, squads=tuple(squads))
