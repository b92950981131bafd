"""Commands: what a player may do that answers no prompt."""

from collections.abc import Sequence
from dataclasses import dataclass

from lonegeneral.engine.errors import InputError
from lonegeneral.engine.prompts import Option, accepted, match_option
from lonegeneral.engine.text import MAX_TEXT, clean_text, quote

LONGEST_LIST = 200_000


@dataclass(frozen=True)
class Param:
    """One argument of a command: one of `options` or, with none, free text.

    One that `is_army` is a list's text. It comes last, and a session puts the text in place of a
    stored army's name, so that the game has its own copy.

    A wrong choice "is not a possible NAME", unless `noun` says what it is not.
    """

    name: str
    options: tuple[Option, ...] = ()
    optional: bool = False
    is_army: bool = False
    noun: str = ""

    @property
    def usage(self) -> str:
        """Its name or, where it is a switch, its two values: "app|real"."""
        values = [option.value for option in self.options]
        is_switch = len(values) == 2 and all(v.isalpha() and v.islower() for v in values)
        words = "|".join(values) if is_switch else self.name.upper()
        return f"[{words}]" if self.optional else words

    def read(self, text: str) -> str:
        if not self.options:
            return clean_text(text, f"the {self.name}", LONGEST_LIST if self.is_army else MAX_TEXT)
        option = match_option(self.options, text)
        if option is None:
            what = self.noun or f"a possible {self.name}"
            raise _refusal(f"{quote(text)} is not {what}.", accepted(self.options, text))
        return option.value


def somebody(options: tuple[Option, ...], name: str = "who", optional: bool = False) -> Param:
    """An argument that picks a person."""
    return Param(name, options, optional, noun="anybody here")


@dataclass(frozen=True)
class Command:
    """A command on offer. Its label is its button.

    Undo calls it that too, unless `given` words it with its arguments: "Remove {0}".
    """

    name: str
    label: str
    params: tuple[Param, ...] = ()
    given: str = ""

    @property
    def usage(self) -> str:
        return " ".join([self.name, *(param.usage for param in self.params)])

    def describe(self, args: Sequence[str]) -> str:
        pairs = zip(self.params, args, strict=True)
        chosen = ((match_option(param.options, arg), arg) for param, arg in pairs)
        return self.given.format(*(o.caption if o else arg for o, arg in chosen)) or self.label

    def read(self, args: Sequence[str]) -> tuple[str, ...]:
        """One value for each parameter, "" where an optional one was left out.

        Spare words join the last argument, so that a note or a name needs no quotes.
        """
        count = len(self.params)
        if args and not count:
            raise InputError(f"{self.name} takes nothing after it, but got {quote(args[0])}.")
        given = [*args[: count - 1], " ".join(args[count - 1 :])] if count else []
        given += [""] * (count - len(given))
        values = []
        for param, text in zip(self.params, given, strict=True):
            values.append(param.read(text) if text.strip() else "")
            if not values[-1] and not param.optional:
                missing = "A choice" if param.options else f"The {param.name}"
                raise _refusal(f"{missing} is missing.", f"Use: {self.usage}")
        return tuple(values)


def _refusal(message: str, usage: str) -> InputError:
    """What to type is a note on the error: a terminal shows it, and a page does not."""
    error = InputError(message)
    error.add_note(usage)
    return error


@dataclass(frozen=True)
class Do:
    """A command as given, by a player or a bot."""

    name: str
    args: tuple[str, ...] = ()


PHOTOGRAPH = "photograph"
NOTES = ("note", PHOTOGRAPH)
"""The commands that change nothing in a game, and so outlive an undo."""

Action = str | Do
"""One step of play: an answer as typed, or a command."""
