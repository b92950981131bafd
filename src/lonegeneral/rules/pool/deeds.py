"""What a figure may declare, and reading a declaration that was typed."""

from lonegeneral.engine.errors import InputError
from lonegeneral.engine.text import fold, listing, quote, suggest
from lonegeneral.rules.pool import objective
from lonegeneral.rules.pool.field import Field, Piece
from lonegeneral.rules.pool.setting import Act
from lonegeneral.rules.pool.state import Deed

_FILLERS = frozenset(("a", "at", "on", "the", "to", "toward", "towards"))


def targets(field: Field, piece: Piece, act: Act, measured: bool = True) -> list[str]:
    """What an action may be aimed at: "" where it takes no target, and nothing if it is barred.

    Unless it is `measured`, it is the player who judges distances.
    """
    match act.does:
        case "attack" | "heal":
            others = field.side(piece.mine == (act.does == "heal"))
            return [
                other.name
                for other in others
                if (other.wounds or act.does == "attack")
                and (not measured or field.reaches(piece, act, other))
            ]
        case "move" if field.scenario:
            return list(field.scenario.paths[piece.zone] if measured else field.scenario.paths)
        case "task" if field.scenario and piece.mine:
            return [
                stage.name
                for stage in objective.open_stages(field)
                if objective.may_attempt(field, piece, stage)
                and (not measured or objective.in_position(field, piece, stage))
            ]
    return [""]


def legal(field: Field, piece: Piece) -> list[Deed]:
    """Everything that one figure may declare."""
    return [
        Deed(piece.name, act.name, target)
        for act in piece.acts
        for target in targets(field, piece, act, measured=not field.setup.miniatures)
    ]


def by_action(field: Field, piece: Piece) -> dict[str, list[Deed]]:
    grouped: dict[str, list[Deed]] = {}
    for deed in legal(field, piece):
        grouped.setdefault(deed.action, []).append(deed)
    return grouped


def read(field: Field, text: str, mine: bool) -> Deed:
    """The deed meant by "figure action target". Any words that pick out just one will do."""
    pieces = field.side(mine)
    deeds = [deed for piece in pieces for deed in legal(field, piece)]
    for deed in deeds:
        if str(deed) == text:
            return deed
    exact = [deed for deed in deeds if fold(str(deed)) == fold(text)]
    words = _words(text)
    meant = exact or [deed for deed in deeds if _within(words, _words(str(deed)))]
    meant = [deed for deed in meant if len(_words(str(deed))) == len(words)] or meant
    if len(meant) == 1:
        return meant[0]
    whose = "your" if mine else "the enemy's"
    if meant:
        choices = listing([*map(str, meant[:6]), *["more"] * (len(meant) > 6)], "or")
        raise InputError(
            f"{quote(text)} could be {choices}. Give a figure, an action and a target."
        )
    own = [str(deed) for deed in deeds if fold(text).startswith(fold(deed.figure))]
    if own:
        raise InputError(f"{quote(text)} is not possible now. {suggest(text, own)}")
    raise InputError(
        f"{quote(text)} does not start with one of {whose} figures that can act: "
        f"{listing((piece.name for piece in pieces), 'or')}. Give a figure, an action and a "
        f"target, such as {quote(str(deeds[0]), 130)}, or nothing to take what is offered."
    )


def _words(text: str) -> list[str]:
    """The words that count, so that "Insp Hale: shoot at the Count" reads as it is meant."""
    words = (word.strip(".,:;!()") for word in fold(text).split())
    return [word for word in words if word and word not in _FILLERS]


def _within(typed: list[str], words: list[str]) -> bool:
    """Whether the typed words come in this order. "strikes" stands for "strike"."""
    rest = iter(words)
    return all(
        any(part in (word, word + "s", word + "es", word[:-1] + "ies") for word in rest)
        for part in typed
    )
