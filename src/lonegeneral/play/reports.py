"""A saved game's journal and reports."""

from datetime import datetime
from pathlib import Path
from typing import Literal

from lonegeneral.engine.errors import InputError
from lonegeneral.engine.text import counted
from lonegeneral.play.photographs import Album
from lonegeneral.play.picture_files import write_pictures
from lonegeneral.play.session import AnySession
from lonegeneral.saves.steps import undo_marks
from lonegeneral.story.blocks import Block, Paragraph
from lonegeneral.story.blog import Post, blog_post
from lonegeneral.story.html import html_document
from lonegeneral.story.journal import Entry, entries, journal_blocks, undo_entry
from lonegeneral.story.markdown import markdown_document
from lonegeneral.story.turning import TurningPoint, short_blocks

ReportFormat = Literal["md", "html", "blog"]


def journal(session: AnySession, first: int = 0) -> list[Entry]:
    """The journal from step `first` on."""
    with session.store.database.reading() as db:
        undos = undo_marks(db, session.header.id, first, session.last.number)
    marks = [undo_entry(mark.step, mark.label) for mark in undos]
    told = entries(session.teller.at(session.state), session.history(first))
    return sorted([*Album(session).in_journal(told), *marks], key=lambda entry: entry.step)


def report_blocks(session: AnySession, short: bool = False) -> list[Block]:
    """The full log or, if `short`, the turning points."""
    header = session.header
    return [
        Paragraph(f"{session.kind.title} · {day(header.updated)} · {header.progress}"),
        *Album(session).in_blocks(_turning_points(session) if short else _full_log(session)),
        Paragraph(f"Played with Lone General. {session.kind.system.credit}"),
    ]


def _full_log(session: AnySession) -> list[Block]:
    told = journal(session)
    undos = sum(entry.kind == "undo" for entry in told)
    return [
        *session.teller.report(session.steps(), journal_blocks(told)),
        Paragraph(f"{counted(undos, 'undo')} after a card or dice had been seen."),
    ]


def _turning_points(session: AnySession) -> list[Block]:
    teller, steps = session.teller, session.steps()
    states = {step.number: step.state for step in steps}
    asides = [
        TurningPoint(entry.step, teller.when(states[entry.step]), journal_blocks([entry]))
        for entry in journal(session)
        if entry.kind not in ("event", "undo")
    ]
    return short_blocks(teller.short_report(steps), asides)


def post(session: AnySession, short: bool = False) -> Post:
    return blog_post(session.name, report_blocks(session, short), "-short" if short else "")


def report(
    session: AnySession, form: ReportFormat, short: bool = False, pictures: Path | None = None
) -> str:
    """With a folder for `pictures`, those of a blog's post are written there."""
    if form == "blog":
        written = post(session, short)
        if pictures:
            write_pictures(written.pictures, pictures)
        return written.html
    if pictures:
        raise InputError(f"Only the blog format has pictures to write, and this is {form}.")
    blocks = report_blocks(session, short)
    if form == "html":
        return html_document(session.name, blocks, session.kind.system.name)
    return markdown_document(session.name, blocks)


def day(stamp: str) -> str:
    """A stored time as a local date: "3 Mar 2026"."""
    moment = datetime.fromisoformat(stamp).astimezone()
    return f"{moment.day} {moment:%b %Y}"


def day_and_time(stamp: str) -> str:
    return f"{day(stamp)}, {datetime.fromisoformat(stamp).astimezone():%H:%M}"
