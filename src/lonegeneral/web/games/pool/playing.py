"""What the play screen shows."""

from contextlib import suppress

from lonegeneral.art.zones import sketch_svg, token_svg
from lonegeneral.engine.commands import Action
from lonegeneral.engine.errors import InputError
from lonegeneral.play.session import Session
from lonegeneral.rules.pool import actions, declaring, loop, objective
from lonegeneral.rules.pool.events import Decided, Declared, Drew
from lonegeneral.rules.pool.field import Field
from lonegeneral.rules.pool.rules import unlocked
from lonegeneral.rules.pool.state import PoolSetup, PoolState
from lonegeneral.story.pool import briefing, outcomes, words
from lonegeneral.web.forms import Form

Game = Session[PoolSetup, PoolState]
_SKETCH_HEIGHT = 176


def screen(game: Game, form: Form) -> dict[str, object]:
    state = game.state
    choosing = state.phase in ("dice", "roll") and not game.over
    context: dict[str, object] = {
        "locked": state.pool - unlocked(state) if choosing else 0,
        "added": loop.added(state.card) if choosing and state.card else 0,
        "dealt": any(isinstance(event, Drew) for event in game.last.events),
        "rolled": any(isinstance(event, Decided) for event in game.last.events),
        "field": None,
    }
    return context | _figures(game, form) if game.setup.setting else context


def compose(game: Game, form: Form) -> list[Action]:
    """A declaration typed into two fields."""
    return [f"{form.text('mine').replace('|', '/')} | {form.text('theirs')}"]


def _figures(game: Game, form: Form) -> dict[str, object]:
    setup, state = game.setup, game.state
    field = Field(setup, state)
    stages = objective.open_stages(field)
    pair, again = (state.my_deed, state.their_deed), None
    declaring_now = state.phase == "declare" and not game.over
    if declaring_now:
        pair, again = declaring.offered(field, state), declaring.repeated(field, state)
        with suppress(InputError):  # a pick from before the game moved on gives way to the offer
            pair = declaring.read(field, state, form.text("mine"), form.text("theirs"))
    sketch = None
    if setup.scenario:
        goals = [objective.place(field, stage) for stage in stages]
        sketch = sketch_svg(setup.scenario, field.figures, goals, _SKETCH_HEIGHT)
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
        "again": again,
        "story": _story(game) if state.success is not None else "",
        "sketch": sketch,
        "briefing": (briefing.briefing(setup, state) if setup.scenario else [])
        + briefing.forces(setup),
        "words": words,
        "standing_text": briefing.standing_text,
        "token_svg": token_svg,
    }


def _story(game: Game) -> str:
    """What has come of the latest exchange, or the attack that still waits for its Fight die."""
    setting, state = game.setup.setting, game.state
    if setting and state.phase == "fight":
        return words.declaration_text(setting, state.happening)
    told: list[str] = []
    for _, event in game.history(game.last.number - 3):
        told = [] if isinstance(event, Declared) else [*told, outcomes.sentence(game.setup, event)]
    return " ".join(filter(None, told))
