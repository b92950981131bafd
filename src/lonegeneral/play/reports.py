"""A saved game's journal and report."""

from datetime import datetime
from typing import Literal

from lonegeneral.engine.text import counted
from lonegeneral.play.session import AnySession
from lonegeneral.saves.steps import undo_marks
from lonegeneral.story.blocks import Block, Paragraph
from lonegeneral.story.html import html_document
from lonegeneral.story.journal import Entry, entries, journal_blocks, undo_entry
from lonegeneral.story.markdown import markdown_document

ReportFormat = Literal["md", "html"]


def journal(session: AnySession, first: int = 0) -> list[Entry]:
    """The journal from step `first` on."""
    with session.store.database.reading() as db:
        undos = undo_marks(db, session.header.id, first, session.last.number)
    marks = [undo_entry(mark.step, mark.label) for mark in undos]
    told = entries(session.teller.at(session.state), session.history(first))
    return sorted([*told, *marks], key=lambda entry: entry.step)


def report_blocks(session: AnySession) -> list[Block]:
    header, told = session.header, journal(session)
    undos = sum(entry.kind == "undo" for entry in told)
    return [
        Paragraph(f"{session.kind.title} · {day(header.updated)} · {header.progress}"),
        *session.teller.report(session.steps(), journal_blocks(told)),
        Paragraph(f"{counted(undos, 'undo')} after a card or dice had been seen."),
        Paragraph(f"Played with Lone General. {session.kind.system.credit}"),
    ]


def report(session: AnySession, form: ReportFormat) -> str:
    if form == "html":
        return html_document(session.name, report_blocks(session), session.kind.system.name)
    return markdown_document(session.name, report_blocks(session))


def day(stamp: str) -> str:
    """A stored time as a local date: "3 Mar 2026"."""
    moment = datetime.fromisoformat(stamp).astimezone()
    return f"{moment.day} {moment:%b %Y}"


def day_and_time(stamp: str) -> str:
    return f"{day(stamp)}, {datetime.fromisoformat(stamp).astimezone():%H:%M}"
