"""The play screen. The server works out every move, sight line and chance; tanks.js shows them."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import replace

from markupsafe import Markup

from lonegeneral.art.tanks import maps, vehicles
from lonegeneral.art.tanks.terrain import corners, place
from lonegeneral.engine.cards import JOKER
from lonegeneral.engine.text import percent
from lonegeneral.play import tanks
from lonegeneral.play.tanks import Game
from lonegeneral.rules.tanks import events as ev
from lonegeneral.rules.tanks.battlefield import Battlefield
from lonegeneral.rules.tanks.hexes import FACINGS, Hex
from lonegeneral.rules.tanks.orders import shot_order, shots_on_offer, stakes
from lonegeneral.rules.tanks.ratings import HexRatings
from lonegeneral.rules.tanks.rules import deployment, phase
from lonegeneral.rules.tanks.shots import Shot
from lonegeneral.rules.tanks.state import Tank, TanksState
from lonegeneral.story.tanks import words
from lonegeneral.story.tanks.afterwards import afterwards
from lonegeneral.story.tanks.recap import Beat
from lonegeneral.web.forms import Form
from lonegeneral.web.games.tanks.replaying import map_context

FAIR_SHOT = 0.25


def screen(session: Game, form: Form) -> dict[str, object]:
    battlefield, state, recap = Battlefield(session.setup), session.state, tanks.recap(session)
    due, events = phase(state), [beat.event for beat in recap.latest]
    marked = {model.name for model in state.field.models if model.marked and due != "over"}
    shots = shots_on_offer(battlefield, state) if due == "order" else []
    taught = [event.moment for event in session.last.events if isinstance(event, ev.Taught)]
    return {
        **map_context(battlefield, _before(session, battlefield, recap.latest), recap.latest),
        "shot_order": shot_order,
        "stakes": stakes,
        "joker": JOKER,
        "in_menu": (),
        "due": due,
        "tanks_layer": maps.tanks_layer(battlefield, state.tanks, state.smoke, events, marked),
        "ghost": _ghost(battlefield, state.acting) if due == "order" else "",
        "shots": shots,
        "best": _best_target(shots),
        "recap": recap,
        "low": _is_in_the_north(battlefield, state),
        "lessons": [
            lesson
            for when in taught
            for lesson in battlefield.scenario.lesson
            if lesson.when == when
        ],
        "afterwards": afterwards(battlefield, session.events()) if due == "over" else [],
        "map_data": json.dumps(_map_data(battlefield, state), separators=(",", ":")),
    }


def _best_target(shots: Sequence[Shot]) -> str:
    """The target whose buttons are shown unasked. A long shot waits for a tap on its target."""
    fair = [shot for shot in shots if shot.hit_chance >= FAIR_SHOT]
    return max(fair, key=lambda shot: shot.hit_chance + shot.kill_chance).target if fair else ""


def _before(session: Game, battlefield: Battlefield, beats: Sequence[Beat]) -> Sequence[Tank]:
    """The tanks as they stood ahead of the step that these beats are from."""
    if not any(beat.tank for beat in beats):
        return ()
    earlier = session.steps(last=session.last.number - beats[0].step + 2)[0]
    return earlier.state.tanks if earlier.number < beats[0].step else deployment(battlefield)


def _is_in_the_north(battlefield: Battlefield, state: TanksState) -> bool:
    """Whether the side to act is in the top half of the map, where a note would hide it."""
    tanks = [state.acting] if state.field.attempt else state.active(state.field.side)
    middle = max(place(spot)[1] for spot in battlefield.board.terrain) / 2
    return sum(place(tank.at)[1] - middle for tank in tanks) < 0


def _ghost(battlefield: Battlefield, tank: Tank) -> Markup:
    """The acting tank, nose up, for showing a move before it is made."""
    fresh = Tank(tank.name, tank.side, tank.at, "N")
    return Markup(
        vehicles.tank_svg(
            fresh, battlefield.designs[tank.name], battlefield.tags[tank.name], None, False
        )
    )


def _map_data(battlefield: Battlefield, state: TanksState) -> dict[str, object]:
    """What the script needs to answer a tap with no round trip."""
    due, field = phase(state), state.field
    active = [tank for tank in state.tanks if tank.status == "active"]
    moves = _moves(battlefield, state) if due == "order" else {}
    return {
        "hexes": {
            spot: [*place(spot), _hex_words(battlefield, state, spot)]
            for spot in battlefield.board.terrain
        },
        "corners": corners("A1"),
        "tanks": {tank.at: tank.name for tank in active},
        "ready": [state.tank(m.name).at for m in field.unmarked(field.side)]
        if due == "model"
        else [],
        "acting": state.acting.at if field.attempt and due != "over" else None,
        "sight": _sight(battlefield, state, {*state.occupied, *moves}),
        "moves": moves,
        "odds": _odds(battlefield, state, state.acting)
        if due == "order" and not state.fired
        else [],
        "smoke": battlefield.smoke_hexes(state, state.acting) if due == "order" else [],
        "facings": FACINGS,
    }


def _hex_words(battlefield: Battlefield, state: TanksState, spot: Hex) -> str:
    notes = [words.TERRAIN[battlefield.board.terrain[spot]]]
    notes += [f"the wreck of {t.name}: cover" for t in state.tanks if t.lost and t.at == spot]
    if spot in state.smoke:
        notes.append(f"smoke until the end of turn {state.smoke[spot]}")
    return "; ".join(notes)


def _sight(battlefield: Battlefield, state: TanksState, spots: Iterable[Hex]) -> dict[Hex, str]:
    """For each hex, a 1 or a 0 for every hex of the map, in order."""
    board = battlefield.board
    return {
        spot: "".join("01"[board.sees(spot, other, state.smoke)] for other in board.terrain)
        for spot in sorted(spots)
    }


def _moves(battlefield: Battlefield, state: TanksState) -> dict[Hex, object]:
    tank = state.acting
    ratings = HexRatings(battlefield, state, tank)
    moves: dict[Hex, object] = {}
    for spot, path in battlefield.moves(state, tank).items():
        there = replace(tank, at=spot)
        guns = [
            e.name for e in state.active(1 - tank.side) if battlefield.can_fire(state, e, there)
        ]
        moves[spot] = {
            "path": path,
            "facing": ratings.facing(spot),
            "odds": _odds(battlefield, state, there),
            "guns": guns,
            "exit": ratings.is_exit(spot),
        }
    return moves


def _odds(battlefield: Battlefield, state: TanksState, tank: Tank) -> list[dict[str, object]]:
    """The chance to hit each enemy from where a tank stands, and on which facings it could fire."""
    turned = [replace(tank, facing=facing) for facing in FACINGS]
    odds: list[dict[str, object]] = []
    for enemy in state.active(1 - tank.side):
        if facings := [t.facing for t in turned if battlefield.can_fire(state, t, enemy)]:
            chance = percent(battlefield.shot(state, tank, enemy).hit_chance)
            now = tank.facing in facings
            odds.append({"at": enemy.at, "chance": chance, "facings": facings, "now": now})
    return odds
