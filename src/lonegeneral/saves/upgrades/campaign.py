"""Campaigns from older formats."""

from dataclasses import replace
from typing import Any

from lonegeneral.saves.records import GameRecord

Json = dict[str, Any]


def to_format_2(game: GameRecord) -> GameRecord:
    """Fields take plain names, and each `campaign.fought` gains the result of its battle."""
    latest: dict[str, Json] = {}
    steps = []
    for step in game.steps:
        events = []
        for event in step.events:
            latest[event["event"]] = event
            events.append(_event(event, latest))
        steps.append(replace(step, events=tuple(events), state=_state(step.state)))
    setup = _renamed(game.setup, hosts="enemies", lore="content", tales="stories")
    setup["enemies"] = [_renamed(enemy, par="even_points") for enemy in setup["enemies"]]
    return replace(game, setup=setup, steps=tuple(steps))


def _renamed(fields: Json, **new_names: str) -> Json:
    return {new_names.get(key, key): value for key, value in fields.items()}


def _soldier(soldier: Json) -> Json:
    return _renamed(soldier, fame="deed_count")


def _soldiers(holder: Json) -> Json:
    return holder | {"soldiers": [_soldier(soldier) for soldier in holder["soldiers"]]}


def _one_soldier(holder: Json) -> Json:
    return holder | {"soldier": _soldier(holder["soldier"])}


def _summary(report: Json) -> Json:
    return _renamed(report, run="streak", fielded="fielded_points")


def _scene(scene: Json) -> Json:
    return _renamed(scene, tale="story", way="choice")


def _state(old: Json) -> Json:
    state = _renamed(
        old,
        salt="shuffle_seed",
        form="recent_wins",
        edge="modifiers",
        engagement="current_battle",
        threads="follow_ups",
    )
    commander = old["commander"]
    return state | {
        "squads": [_soldiers(squad) for squad in old["squads"]],
        "missing": [_one_soldier(missing) for missing in old["missing"]],
        "commander": commander
        and _renamed(commander, bled="killed_points", harried="story_percent"),
        "last": old["last"] and _summary(old["last"]),
        "scene": old["scene"] and _scene(old["scene"]),
        "follow_ups": [_renamed(thread, tales="stories") for thread in old["threads"]],
    }


def _event(event: Json, latest: dict[str, Json]) -> Json:
    """`latest` holds the last event with each tag, up to this one."""
    match event["event"]:
        case "campaign.enlisted":
            return _soldiers(event)
        case "campaign.lost" | "campaign.returned":
            return _one_soldier(event)
        case "campaign.distinguished":
            kind = "kills" if event["feat"] == "reaper" else event["feat"]
            return _renamed(event, feat="kind") | {"kind": kind}
        case "campaign.told":
            return _renamed(event, way="choice") | {"scene": _scene(event["scene"])}
        case "campaign.fought":
            summary = _summary(event["report"])
            return {"event": event["event"], "summary": summary, "result": _result(summary, latest)}
    return event


def _result(summary: Json, latest: dict[str, Json]) -> Json:
    march, fight = latest["campaign.marched"], latest["battle.fought"]["fight"]
    aftermath = latest["battle.ended"]["outcome"]["sides"][0]
    ours, theirs = (
        {
            s["id"]: (squad["unit"], s["slot"])
            for squad in force["squads"]
            for s in squad["soldiers"]
        }
        for force in march["forces"]
    )
    commander = next(iter(theirs)) if march["showdown"] else None
    return {
        "winner": {0: "us", 1: "enemy", None: "nobody"}[fight["winner"]],
        "enemy": summary["enemy"],
        "enemy_points": summary["enemy_points"],
        "fielded": list(ours),
        "ours": [
            _our_casualty(hurt, theirs[hurt["by"]][0]) for hurt in fight["sides"][0]["casualties"]
        ],
        "theirs": [
            _enemy_casualty(hurt, *theirs[hurt["soldier"]], commander)
            for hurt in fight["sides"][1]["casualties"]
            if hurt["down"]
        ],
        "left_behind": aftermath["left_behind"],
        "rp": aftermath["rp"],
        "healed": aftermath["healed"],
        "gambled": summary["gambled"],
    }


def _our_casualty(hurt: Json, attacker: Json) -> Json:
    return {key: hurt[key] for key in ("soldier", "fate", "down", "weapon", "exchange")} | {
        "by": attacker["name"],
        "nearly_died": min(hurt["death_dice"], default=None) == hurt["dies_on"] + 1,
    }


def _enemy_casualty(hurt: Json, unit: Json, slot: int, commander: int | None) -> Json:
    each, odd = divmod(unit["cost"], unit["size"])
    toughs = (rule["rating"] for rule in unit["rules"] if rule["name"] == "Tough")
    return {
        "unit": unit["name"],
        "points": each + 1 if slot < odd else each,
        "fate": hurt["fate"],
        "by": hurt["by"],
        "giant": unit["size"] == 1 and sum(t for t in toughs if isinstance(t, int)) > 3,
        "commander": hurt["soldier"] == commander,
    }
