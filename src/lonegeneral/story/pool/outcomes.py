"""What the figures did, as sentences."""

import re

from lonegeneral.engine.events import Event
from lonegeneral.engine.text import a, counted, listing
from lonegeneral.rules.pool import events as e
from lonegeneral.rules.pool.setting import Setting
from lonegeneral.rules.pool.state import PoolSetup


def sentence(setup: PoolSetup, event: Event) -> str:
    """The sentence for one outcome; nothing for any other event."""
    if not setup.setting:
        return ""
    return _action(setup, setup.setting, event) or _harm(event) or _objective(setup, event)


def _action(setup: PoolSetup, setting: Setting, event: Event) -> str:
    match event:
        case e.Acted(figure, action, target):
            act = setting.acts[action]
            if act.does == "move":
                return ""
            if act.does == "task" and setup.scenario and not target:
                return f"{figure} furthers the enemy’s plan."
            if act.does == "task" and any(
                stage.name == target and stage.do in ("leave", "hold")
                for stage in (setup.scenario.stage if setup.scenario else ())
            ):
                return ""
            told = act.told or f"{{figure}} uses {action}{' on {target}' if target else ''}."
            names = {"figure": figure, "target": target or "nothing"}
            return re.sub(r"\{(figure|target)\}", lambda blank: names[blank[1]], told)
        case e.Moved():
            return _moved(event, setup.miniatures)
        case e.RuleUsed(figure, rule):
            return f"{rule} ({figure})!"
        case e.SetBack(number):
            return setting.setback[number].told
    return ""


def _moved(event: e.Moved, miniatures: bool) -> str:
    first, *others = event.figures
    who = listing(event.figures) if len(others) < 2 else f"{first} and {len(others)} others"
    s = "" if others else "s"
    if event.short:
        return f"{who} cover{s} {event.pace}″, and stop{s} {event.short}″ short of {event.zone}."
    if not miniatures:
        return f"{who} reach{s and 'es'} {event.zone}."
    far = f" up to {event.pace}″" if event.pace else ""
    return f"{who} move{s}{far}{event.zone and ' towards '}{event.zone}."


def _harm(event: Event) -> str:
    match event:
        case e.Fought(_, fight, die, hit):
            rolled = "" if die is None else f"{die} against "
            return f"{'A hit' if hit else 'A miss'} ({rolled}Fight {fight})."
        case e.Wounded(figure, "", _, _):
            return f"{figure} shrugs it off."
        case e.Wounded(figure, wound, wounds, out_at):
            state = ", and is out" if wounds == out_at else f" ({out_at - wounds} of {out_at} left)"
            return f"{figure} takes {a(wound)}{state}."
        case e.Healed(figure, wounds, out_at):
            return f"{figure} rallies (back to {out_at - wounds} of {out_at})."
        case e.Guarded(figure, up):
            return f"{figure} is on guard." if up else f"{figure}’s guard softens the blow."
        case e.Softened(figure, spent):
            return f"You spend {spent} dice to soften the blow on {figure}."
        case e.PoolChanged(change, _):
            dice = counted(abs(change), "die", "dice")
            return f"Your pool {'gains' if change > 0 else 'loses'} {dice}."
    return ""


def _objective(setup: PoolSetup, event: Event) -> str:
    scenario = setup.scenario
    match event:
        case e.Arrived(figure, zone):
            return f"{figure} appears{zone and ' at '}{zone}."
        case e.Met("", zone):
            return f"The contact at {zone} is a false alarm."
        case e.Met(figure, zone):
            return f"The contact at {zone} is {figure}!"
        case e.Left(figure):
            return f"{figure} gets away."
        case e.Progressed(name, done, total) if scenario:
            told = next(stage.told for stage in scenario.stage if stage.name == name)
            return told if done == total and told else f"{name}: {done} of {total}."
        case e.Ticked(clock) if scenario:
            told = scenario.clock.told if clock == scenario.clock.limit else ""
            return told or f"{scenario.clock.name}: {clock} of {scenario.clock.limit}."
    return ""
