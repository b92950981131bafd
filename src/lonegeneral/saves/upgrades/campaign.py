"""Campaigns from older formats."""

from dataclasses import replace
from typing import Any

from lonegeneral.saves.records import GameRecord

Json = dict[str, Any]


def to_format_2(game: GameRecord) -> GameRecord:
    """Fields take plain names, and each `campaign.fought` gains the result of its battle.

    Scenes, follow-ups and the commander hold ids in place of copies of names.
    """
    latest: dict[str, Json] = {}
    steps, past = [], _Past(game.setup)
    for step in game.steps:
        events = []
        for event in step.events:
            latest[event["event"]] = event
            events.append(_event(event, latest))
        events, state = past.follow(step.action, events, _state(step.state))
        steps.append(replace(step, events=tuple(events), state=state))
    setup = _renamed(game.setup, hosts="enemies", lore="content", tales="stories")
    setup["enemies"] = [_renamed(enemy, par="even_points") for enemy in setup["enemies"]]
    return replace(game, setup=setup, steps=tuple(steps))


class _Past:
    """Follows a game step by step, for what format 1 did not store or kept stale copies of."""

    def __init__(self, setup: Json) -> None:
        self.stories = {story["id"]: story for story in setup["tales"]}
        self.before: Json = {}
        self.names: dict[int, Json] = {}
        self.gone: dict[int, str] = {}
        self.modifiers: dict[str, list[int]] = {"inspired": [], "detached": []}
        self.commander: Json = {}

    def follow(self, action: Any, events: list[Json], state: Json) -> tuple[list[Json], Json]:
        events = [self._event(event, action, state) for event in events]
        squads = {squad["id"]: squad["name"] for squad in state["squads"]}
        for who in map(self.names.__getitem__, self.gone):
            who["squad"] = squads.get(who["squad_id"], who["squad"])
        for squad in state["squads"]:
            for soldier in squad["soldiers"]:
                self.names[soldier["id"]] = _named(soldier, squad["id"], squad["name"])
        self.before = state
        return events, self._state(state)

    def _event(self, event: Json, action: Any, state: Json) -> Json:
        match event["event"]:
            case "campaign.renamed":
                key = action["args"][0]
                return event | {"soldier": int(key) if key.isdigit() else None}
            case "campaign.lost":
                soldier = event["soldier"]
                squad = self.names[soldier["id"]]["squad_id"]
                self.names[soldier["id"]] = _named(soldier, squad, event["squad"], event["place"])
                self.gone[soldier["id"]] = event["how"]
            case "campaign.returned":
                return event | self._returned(event["soldier"]["id"], state)
            case "campaign.fought":
                self.modifiers = {"inspired": [], "detached": []}
            case "campaign.confronted":
                self.commander["dead"] = event["killed"] and (
                    event["commander"] == state["commander"]["name"]
                )
            case "campaign.mustered" if event["says"]:
                return event | {"says": self._message(event["says"], state)}
            case "campaign.told":
                return self._told(event)
        return event

    def _returned(self, soldier: int, state: Json) -> Json:
        for squad in state["squads"]:
            if any(other["id"] == soldier for other in squad["soldiers"]):
                del self.gone[soldier]
                old = squad["id"] == self.names[soldier]["squad_id"]
                known = squad["id"] <= self.before["raised"]
                self.before = self.before | {"raised": max(squad["id"], self.before["raised"])}
                return {"how": "rejoined" if old else "joined" if known else "formed"}
        self.gone[soldier] = "discharged"
        return {}

    def _message(self, says: str, state: Json) -> str:
        """The commander's words, with the latest name of whomever they are about."""
        nemeses = (s["commander"]["nemesis"] for s in (state, self.before) if s)
        missing = (absent["soldier"] for absent in state["missing"])
        about = next((w for w in (*nemeses, *missing) if w and w["name"] in says), None)
        if about is None:
            self.commander = {"says": says}
            return says
        self.commander = {"says": says.replace(about["name"], "{soldier}"), "about": about["id"]}
        if about["id"] in self.gone:
            return says.replace(about["name"], self.names[about["id"]]["name"])
        return says

    def _told(self, event: Json) -> Json:
        scene = event["scene"]
        cast = {role: dict(self.names[who["id"]]) for role, who in scene["cast"].items()}
        outcome = self.stories[scene["story"]]["choice"][event["choice"]]
        if event["die"] and event["die"] < outcome["needs"]:
            outcome = outcome["fail"]
        for key, effect in (("inspired", "inspire"), ("detached", "detach")):
            self.modifiers[key] += sorted({cast[role]["squad_id"] for role in outcome[effect]})
        staged = _without(scene, "choice") | {"cast": cast, "purse": self.before["purse"]}
        return event | {"scene": staged}

    def _state(self, state: Json) -> Json:
        scene, commander = state["scene"], state["commander"]
        follow_ups = [_cast_by_id(follow_up) for follow_up in state["follow_ups"]]
        if scene:
            scene = _cast_by_id(_without(scene, "place", "next_place", "commander"))
        nemesis = commander and commander["nemesis"] and commander["nemesis"]["id"]
        spoken_of = {nemesis, self.commander.get("about")}
        spoken_of.update(i for told in (scene, *follow_ups) if told for i in told["cast"].values())
        spoken_of.update(absent["soldier"]["id"] for absent in state["missing"])
        spoken_of.update(who["id"] for who in (state["last"]["fallen"] if state["last"] else ()))
        return _without(state, "offers") | {
            "scene": scene,
            "follow_ups": follow_ups,
            "to_promote": [offer["soldier"] for offer in state["offers"]],
            "commander": commander and commander | self.commander | {"nemesis": nemesis},
            "modifiers": state["modifiers"] | {k: list(v) for k, v in self.modifiers.items()},
            "squads": [self._kept_away(squad, state["phase"]) for squad in state["squads"]],
            "gone": [
                {"who": dict(self.names[soldier]), "how": how}
                for soldier, how in self.gone.items()
                if soldier in spoken_of
            ],
        }

    def _kept_away(self, squad: Json, phase: str) -> Json:
        if phase == "battle" or squad["id"] not in self.modifiers["detached"]:
            return squad
        return squad | {"soldiers": [soldier | {"orders": "away"} for soldier in squad["soldiers"]]}


def _named(soldier: Json, squad_id: int, squad: str, place: str = "") -> Json:
    scar = soldier["scars"][-1] if soldier["scars"] else ""
    where = {"squad_id": squad_id, "squad": squad, "scar": scar, "place": place}
    return {key: soldier[key] for key in ("id", "name", "short")} | where


def _cast_by_id(story: Json) -> Json:
    return story | {"cast": {role: who["id"] for role, who in story["cast"].items()}}


def _without(fields: Json, *keys: str) -> Json:
    return {key: value for key, value in fields.items() if key not in keys}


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
