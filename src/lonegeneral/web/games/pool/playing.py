"""What the play screen shows."""

from contextlib import suppress
from urllib.parse import urlencode

from lonegeneral.art.zones import marks, sketch_svg, token_svg
from lonegeneral.engine.errors import InputError
from lonegeneral.play.session import Session
from lonegeneral.rules.pool import actions, contacts, declaring, objective
from lonegeneral.rules.pool.events import Corrected, Declared
from lonegeneral.rules.pool.field import Field
from lonegeneral.rules.pool.rules import routed
from lonegeneral.rules.pool.state import PoolSetup, PoolState
from lonegeneral.story.pool import PoolTeller, briefing, outcomes, words
from lonegeneral.story.pool.suggestions import suggestions
from lonegeneral.web.felt import compose, felt
from lonegeneral.web.forms import Form
from lonegeneral.web.playing import url_of

Game = Session[PoolSetup, PoolState]
_SKETCH_HEIGHT = 176
_STEPS_TOLD = 8


def screen(game: Game, form: Form) -> dict[str, object]:
    state = game.state
    context: dict[str, object] = {
        **felt(state, game.last.events),
        "pick": "",
        "turning": words.turning_text(game.setup, state),
        "routed": routed(game.setup, state),
        "in_menu": [
            name for name in game.commands if name != "objective" or game.setup.own_objective
        ],
    }
    if game.setup.setting:
        return context | _figures(game, form)
    return context | {"suggestions": suggestions(game.header.seed, state.drawn)}


def picked(game: Game, form: Form) -> PoolState:
    """The game with the pair that its address picks already declared, if that is possible now."""
    if game.state.phase == "declare" and _pick(game, form):
        with suppress(InputError):  # a pick that a correction has ruled out gives way to the offer
            return declaring.declare(game.setup, game.state, compose(game, form)[0])
    return game.state


def _exchange(state: PoolState) -> int:
    """The number of the exchange that is under way, or about to be declared."""
    return state.drawn + (state.phase in ("declare", "card"))


def _pick(game: Game, form: Form) -> str:
    """The query that holds a pick, for as long as the exchange that it was made for lasts."""
    number = str(_exchange(game.state))
    if not (game.setup.setting and "mine" in form) or form.text("exchange", number) != number:
        return ""
    return "?" + urlencode(
        {"exchange": number, "mine": form.text("mine"), "theirs": form.text("theirs")}
    )


def _figures(game: Game, form: Form) -> dict[str, object]:
    setup, state = game.setup, game.state
    field = Field(setup, state)
    stages = objective.open_stages(field)
    pair, again = (state.my_deed, state.their_deed), None
    declaring_now = state.phase == "declare" and not game.over
    if declaring_now:
        pair, again = declaring.offered(field, state), declaring.repeated(field, state)
        if (declared := picked(game, form)).phase == "card":
            pair = (declared.my_deed, declared.their_deed)
    pick = _pick(game, form)
    story, corrected = _story(game)
    sketch = None
    if setup.scenario:
        goals = [objective.place(field, stage) for stage in stages]
        sketch = sketch_svg(
            setup.scenario, field.figures, goals, _SKETCH_HEIGHT, contacts.unmet(field)
        )
    shown = [figure for figure in field.figures if figure.status != "waiting"]
    return {
        "field": field,
        "shown_figures": sorted(shown, key=lambda figure: figure.status != "active"),
        "choices": {
            figure.name: actions.by_action(field, figure)
            for figure in shown
            if declaring_now and figure.status == "active"
        },
        "stages": [(stage, field.progress[field.stages.index(stage)]) for stage in stages],
        "pair": pair,
        "exchange": _exchange(state),
        "pick": pick,
        "here": pick and url_of(game) + pick,
        "again": again,
        "story": story,
        "corrected": corrected,
        "sketch": sketch,
        "briefing": (briefing.briefing(setup, state) if setup.scenario else [])
        + briefing.forces(setup, state),
        "words": words,
        "standing_text": briefing.standing_text,
        "token_svg": token_svg,
        "marks": marks(field.figures),
    }


def _story(game: Game) -> tuple[str, bool]:
    """What has come of the latest exchange, or the attack that still waits for its Fight die.

    A correction since then is told in its place, as that may no longer be so. The flag says which.
    """
    setting, state = game.setup.setting, game.state
    if setting and state.phase in ("fight", "soften"):
        return words.declaration_text(setting, state.happening), False
    told: list[str] = []
    corrected = False
    for _, event in game.history(game.last.number - _STEPS_TOLD):
        if isinstance(event, Declared):
            told, corrected = [], False
        elif isinstance(event, Corrected) and event.was != event.now:
            told, corrected = [*PoolTeller(game.setup).tell(event)], True
        else:
            told.append(outcomes.sentence(game.setup, event))
    return " ".join(filter(None, told)), corrected
