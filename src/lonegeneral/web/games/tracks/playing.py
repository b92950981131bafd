"""The play screen, and the forms on it that become commands."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from math import ceil

from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response

from lonegeneral.engine.commands import Action, Do
from lonegeneral.engine.errors import InputError
from lonegeneral.engine.events import Event
from lonegeneral.engine.text import shortened
from lonegeneral.play.session import Session
from lonegeneral.rules.tracks import forces as limits
from lonegeneral.rules.tracks.aids import AIMED, SHOOTER_MODIFIERS
from lonegeneral.rules.tracks.attempt import Attempt, CardMeaning
from lonegeneral.rules.tracks.events import (
    Attacked,
    Drew,
    LostGo,
    ObjectiveRolled,
    Passed,
    Removed,
    Tested,
    TurnEnded,
)
from lonegeneral.rules.tracks.field import Field, Model, Unit
from lonegeneral.rules.tracks.forces import Forces
from lonegeneral.rules.tracks.state import TracksState
from lonegeneral.story.tracks.activation import tell_activation
from lonegeneral.story.tracks.aids import added_up, attack_result, morale_result, stakes
from lonegeneral.web.forms import Form, read_form
from lonegeneral.web.playing import session_of

TracksSession = Session[Forces, TracksState]
MODELS_IN_A_ROW = 5
BUTTON_LETTERS, LONG_WORD = 18, 7
ROOMY_ROWS, TIGHT_ROWS = 2, 3
"""On a phone: up to how many rows of models leave room for the other side, and for unit names."""


@dataclass(frozen=True)
class ShownUnit:
    """A unit with its models, and the name by which commands know it."""

    key: str
    unit: Unit
    models: tuple[Model, ...]


def shown_units(game: TracksState) -> list[list[ShownUnit]]:
    """Each side's units."""
    field = game.field
    every = [
        ShownUnit(key, unit, field.models_in(index))
        for index, (key, unit) in enumerate(zip(game.unit_names, field.units, strict=True))
    ]
    return [[shown for shown in every if shown.unit.side == side] for side in (0, 1)]


def screen(session: TracksSession, form: Form) -> dict[str, object]:
    field, events = session.state.field, [e for _, e in session.history(session.last_move[0])]
    sides, attempt = shown_units(session.state), field.attempt or field.last
    rows = [sum(ceil(len(shown.models) / MODELS_IN_A_ROW) for shown in side) for side in sides]
    attack = next((event.attack for event in events if isinstance(event, Attacked)), None)
    morale = next((event.morale for event in events if isinstance(event, Tested)), None)
    news = [e for e in events if isinstance(e, Removed | LostGo | Passed | TurnEnded)]
    return {
        "field": field,
        "shown_units": sides,
        "fit": _fit(rows, field.side),
        "attempt": attempt,
        "suits": _track_read(field, attempt),
        "short": _short_names(field),
        "wordy": any(
            len(w) > LONG_WORD for m in field.models_of(field.side) for w in m.name.split()
        ),
        "limits": limits,
        "dealt": any(isinstance(event, Drew) for event in session.last.events),
        "attack": session.state.attack or attack,
        "morale": session.state.morale or morale,
        "news": " ".join(line for event in news for line in _news(session, event)),
        "pair": _likely_pair(field),
        "shot_modifiers": {**SHOOTER_MODIFIERS, "aimed": AIMED},
        "added_up": added_up,
        "attack_result": attack_result,
        "morale_result": morale_result,
        "objective_rolled": any(isinstance(event, ObjectiveRolled) for event in events),
        "in_menu": ("add", "rename", "pass"),
    }


def _news(session: TracksSession, event: Event) -> Sequence[str]:
    """The roster shows who has lost a go, so a long list of them is only counted."""
    if isinstance(event, LostGo) and event.models[2:]:
        return [f"{len(event.models)} models lose their go."]
    sides = [_short_names(session.state.field)(name) for name in session.setup.names]
    return tell_activation(event, sides) or session.teller.tell(event)


def _track_read(field: Field, attempt: Attempt | None) -> tuple[str, ...] | None:
    """The track beside a card. It is left out once a change of suits would belie the reading."""
    model = next((m for m in field.models if attempt and m.name == attempt.model), None)
    if not (attempt and model):
        return None
    suits = field.unit_of(model).suits
    on_track = attempt.reading == CardMeaning.ON_TRACK
    return None if attempt.card and (attempt.card.suit in suits) != on_track else suits


def _short_names(field: Field) -> Callable[[str], str]:
    """Cuts a name from the middle to fit a button, unless it would then pass for another."""
    names = {each.name for group in (field.models, field.units, field.sides) for each in group}
    cuts = Counter(shortened(name, BUTTON_LETTERS) for name in names)
    return lambda name: name if cuts[cut := shortened(name, BUTTON_LETTERS)] > 1 else cut


def _fit(rows: list[int], side: int) -> str:
    if max(rows) <= ROOMY_ROWS:
        return "roomy"
    return "tight" if rows[side] > TIGHT_ROWS else ""


def _likely_pair(field: Field) -> tuple[str, ...]:
    """The attack form starts with the model that has just activated, and one of its enemies."""
    last = field.last
    side = last.side if last else field.side
    ours, theirs = ([model.name for model in field.models_of(n)] for n in (side, 1 - side))
    return (*([last.model] if last and last.model in ours else ours[:1]), *theirs[:1])


def compose(session: TracksSession, form: Form) -> list[Action]:
    game = session.state
    figures = _figures(game)
    sheets = ("attack", "leaders", "mark", "suits", *figures)
    match sheet := form.one_of("compose", "form called", sheets):
        case "attack":
            return [_attack(form)]
        case "leaders":
            led = form.all("led")
            changed = [m.name for m in game.field.models if (m.name in led) != (m.name in game.led)]
            return [Do("leader", (name, "in" if name in led else "out")) for name in changed]
        case "mark":
            marked = form.text("model") in (m.name for m in game.field.models if m.marked)
            return [Do("unmark" if marked else "mark", (form.text("model"),))]
        case "suits":
            tracks = zip(game.unit_names, game.field.units, strict=True)
            # A form with one unit may leave its name out of the field's.
            picked = {
                unit: form.all(f"suit:{unit}") or form.all("suit") for unit in form.all("unit")
            }
            return [
                Do("suits", (name, " ".join(picked[name])))
                for name, unit in tracks
                if name in picked and set(picked[name]) != set(unit.suits)
            ]
    sent = ((name, str(old), form.text(f"of:{name}")) for name, old in figures[sheet].items())
    return [Do(sheet, (name, new)) for name, old, new in sent if new and new != old]


def _figures(game: TracksState) -> dict[str, dict[str, int]]:
    """What each sheet of numbers shows, under the name of the command that changes it."""
    return {
        "quality": {model.name: model.quality for model in game.field.models},
        "combat": game.combat,
        "aggressiveness": {side.name: side.aggressiveness for side in game.field.sides},
    }


def _attack(form: Form) -> Do:
    kind = form.one_of("kind", "attack called", ("shoot", "fight"))
    modifiers = form.all("modifier")
    if kind == "shoot":
        modifiers = [*modifiers, *form.all("range"), *form.all("shot")]
    return Do(kind, (form.text("attacker"), form.text("target"), " ".join(modifiers)))


async def attack_odds(request: Request) -> Response:
    """The stakes of the attack form as it stands. Nothing is rolled or saved."""
    session, form = session_of(request, "tracks"), await read_form(request)
    try:
        asked = session.runner.act(replace(session.last, real_dice=True), _attack(form))
        words = stakes(asked.state.attack)
    except InputError as error:
        words = str(error)
    return PlainTextResponse(words)
