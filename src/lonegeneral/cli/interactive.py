"""`play`: a game in the terminal. Each line is saved as it is entered."""

import shlex
from contextlib import suppress

from lonegeneral.cli.output import console, drawn, say, table, warn, with_usage
from lonegeneral.cli.screen import drawing_of, is_numbered, play_command, show, views_of
from lonegeneral.engine.commands import Action, Do
from lonegeneral.engine.errors import InputError, StaleError, StorageError
from lonegeneral.engine.prompts import Choice, Roll, Text, match_option
from lonegeneral.play.backups import keep_up
from lonegeneral.play.reports import journal
from lonegeneral.play.session import AnySession
from lonegeneral.story.journal import journal_blocks

KEYS = "Enter takes the default · u undo · r redo · j journal · ? commands · q quit"
_QUIT, _UNDO = ("q", "quit", "/q", "/quit", "/exit"), ("u", "undo", "/u", "/undo")
_REDO = ("r", "redo", "/r", "/redo")


def play(session: AnySession) -> None:
    with suppress(ImportError):
        import readline  # noqa: F401  (gives input() its line editing)

    say(KEYS, "dim")
    fault = ""
    with suppress(KeyboardInterrupt, EOFError):
        show(session)
        while (line := input(_invitation(session)).strip()).lower() not in _QUIT:
            session = _take(session, line)
            fault, told = keep_up(session.store), fault
            if fault and not told:
                warn(fault)
    say(f"\nSaved. Carry on with: {play_command(session.name)}", "dim")


def _invitation(session: AnySession) -> str:
    if session.over:
        return "[u undoes, q quits] > "
    return f"[{default}] > " if (default := _default(session)) else "> "


def _default(session: AnySession) -> str | None:
    prompt = session.prompt
    if isinstance(prompt, Choice):
        return prompt.default or (prompt.options[0].value if len(prompt.options) == 1 else None)
    return "" if isinstance(prompt, Text) else None


def _take(session: AnySession, line: str) -> AnySession:
    """Act on one line, and return the game as it then stands."""
    seen = session.last.number
    try:
        session.reopened().require(session.header.revision)
        if line.lower() in _UNDO:
            say(f"Undone: {session.undo().label}", "yellow")
            show(session)
        elif line.lower() in _REDO and not _is_an_answer(session, line):
            say(f"Redone: {session.redo().label}", "yellow")
            show(session)
        elif not _look(session, line):
            session.act(*_actions(session, line))
            show(session, since=seen + 1)
    except InputError as error:
        warn(f"{with_usage(error)}{_slash_hint(session, line)}")
    except StorageError as error:
        warn(str(error), "red")
    except StaleError as error:
        warn(f"{error} Here is how it stands now.")
        session = session.reopened()
        show(session, since=min(seen + 1, session.last.number))
    return session


def _is_an_answer(session: AnySession, line: str) -> bool:
    """A model may be called R. Then `/r` is redo."""
    return bool(session.prompt and match_option(session.prompt.options, line))


def _slash_hint(session: AnySession, line: str) -> str:
    word = line.partition(" ")[0].lower()
    return f" A command begins with a slash: /{word}" if word in session.commands else ""


def _look(session: AnySession, line: str) -> bool:
    """Show something without changing the game. False where the line asks for no such thing."""
    views = views_of(session)
    word = line.lower().removeprefix("/")
    if word in ("?", "help"):
        rows = [(f"/{command.usage}", command.label) for command in session.commands.values()]
        rows += [(f"/{name}", view.__doc__ or "") for name, view in views.items()]
        console.print(table(("Type", "To"), rows))
        say(KEYS, "dim")
    elif word in ("j", "journal"):
        console.print(drawn(journal_blocks(journal(session))))
    elif word in views and (line.startswith("/") or not isinstance(session.prompt, Text)):
        console.print(views[word](session))
    else:
        return False
    return True


def _actions(session: AnySession, line: str) -> list[Action]:
    prompt = session.prompt
    if line.startswith("/"):
        name, _, rest = line[1:].partition(" ")
        return [Do(name, _words(rest) if name != "note" else (rest,))]
    if not line:
        default = _default(session)
        if default is None and prompt:
            raise InputError("There is no default here. Type an answer, or ? for commands.")
        return [default or ""]
    if composed := getattr(drawing_of(session), "compose", lambda *_: None)(session, line):
        return list(composed)
    if isinstance(prompt, Choice) and is_numbered(prompt):
        places = {str(number): option.value for number, option in enumerate(prompt.options, 1)}
        return [places.get(line, line)]
    if isinstance(prompt, Roll) and f"total:{line}" in (o.value for o in prompt.options):
        return [f"total:{line}"]
    return [line]


def _words(line: str) -> tuple[str, ...]:
    """Words, with double quotes around those that belong together. An apostrophe is a letter."""
    lexer = shlex.shlex(line, posix=True)
    lexer.quotes, lexer.escape, lexer.commenters, lexer.whitespace_split = '"', "", "", True
    try:
        return tuple(lexer)
    except ValueError:
        raise InputError("A quotation mark is not closed.") from None
