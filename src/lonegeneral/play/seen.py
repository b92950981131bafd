"""What the player has lately read, so that a new campaign can say something else."""

from collections.abc import Iterator
from contextlib import suppress

from lonegeneral.engine.errors import LoneGeneralError
from lonegeneral.engine.slots import could_give
from lonegeneral.play.campaign_views import Campaign
from lonegeneral.play.session import Session
from lonegeneral.rules.campaign import events as facts
from lonegeneral.rules.campaign.freshness import mark
from lonegeneral.saves.games import list_games
from lonegeneral.saves.store import Store
from lonegeneral.story.campaign.chronicle import retell
from lonegeneral.story.campaign.records import Records

REMEMBERED = 4
"""How many campaigns are looked at, the last played first."""


def lately_seen(store: Store) -> dict[str, int]:
    """A set-up's `seen`. A damaged campaign counts as unread."""
    with store.database.reading() as db:
        latest = [game for game in list_games(db) if game.kind == "campaign"][:REMEMBERED]
    seen: dict[str, int] = {}
    for lateness, game in enumerate(reversed(latest), 1):
        with suppress(LoneGeneralError):
            seen |= dict.fromkeys(
                sorted(map(mark, _met(Session.with_id(store, game.id)))), lateness
            )
    return seen


def _met(session: Campaign) -> Iterator[str]:
    """Its stock sentences, events, places, scars, and commanders with what they said."""
    setup, events = session.setup, [event for _, event in session.history()]
    records, said = Records(setup, session.state, events), []
    retell(setup, session.state, events, records)
    yield from records.words.used
    if session.state.scene:
        yield session.state.scene.story
    for event in events:
        match event:
            case facts.Told():
                yield event.scene.story
            case facts.Scarred():
                yield event.scar
            case facts.Mustered():
                yield from (event.place, event.commander)
                said.append(event.says)
            case facts.Confronted():
                said.append(event.says)
    for voice in setup.content.voices:
        for line in (line for lines in voice.says.values() for line in lines):
            if any(could_give(line, text) for text in said):
                yield from (voice.name, line)
