"""The tank battle's pages."""

from lonegeneral.play.tanks import Game
from lonegeneral.web.forms import Form
from lonegeneral.web.games import activation  # noqa: F401  (its macros need it)
from lonegeneral.web.games.tanks import playing, replaying, starting, table, workshop
from lonegeneral.web.games.tanks.starting import again

ROUTES = [*starting.ROUTES, *workshop.ROUTES, *replaying.ROUTES, *table.ROUTES]

__all__ = ["ROUTES", "again", "screen"]


def screen(session: Game, form: Form) -> dict[str, object]:
    return table.screen(session) if session.state.table else playing.screen(session, form)
