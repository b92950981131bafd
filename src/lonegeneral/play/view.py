"""A game as scripts see it. Every key here is promised to them."""

from lonegeneral.play.session import AnySession
from lonegeneral.saves.backups import Backup
from lonegeneral.saves.records import Header


def game_json(session: AnySession) -> dict[str, object]:
    prompt = session.prompt
    return {
        "name": session.name,
        "steps": session.last.number,
        "result": session.over.result if session.over else None,
        "state": session.rules.summary(session.state),
        "prompt": prompt
        and {
            "id": prompt.id,
            "kind": prompt.kind,
            "options": [option.value for option in prompt.options],
        },
    }


def header_json(header: Header) -> dict[str, object]:
    keys = ("name", "kind", "sides", "progress", "result", "updated")
    return {key: getattr(header, key) for key in keys} | {"damaged": header.fault or None}


def backup_json(backup: Backup) -> dict[str, object]:
    contents = backup.contents
    return {
        "name": backup.name,
        "made": backup.made.isoformat(),
        "games": contents and contents.games,
    }
