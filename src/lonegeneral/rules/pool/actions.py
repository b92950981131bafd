"""What a figure may declare, and reading a declaration that was typed.

Manual: pool.md, "Figures", "Scenarios".
"""

from lonegeneral.engine.errors import InputError
from lonegeneral.engine.text import fold, listing, quote, suggest
from lonegeneral.rules.pool import objective
from lonegeneral.rules.pool.field import Field, Figure
from lonegeneral.rules.pool.setting import Act
from lonegeneral.rules.pool.state import Declaration

_FILLERS = frozenset(("a", "at", "on", "the", "to", "toward", "towards"))


def targets(field: Field, figure: Figure, act: Act, measured: bool = True) -> list[str]:
    """What an action may be aimed at: "" where it takes no target, and nothing if it is barred.

    Unless it is `measured`, it is the player who judges distances.
    """
    match act.does:
        case "attack" | "heal":
            others = field.side(figure.mine == (act.does == "heal"))
            return [
                other.name
                for other in others
                if (other.wounds or act.does == "attack")
                and (not measured or field.reaches(figure, act, other))
            ]
        case "move" if field.scenario:
            return list(field.scenario.paths[figure.zone] if measured else field.scenario.paths)
        case "task" if field.scenario and figure.mine:
            return [
                stage.name
                for stage in objective.open_stages(field)
                if objective.may_attempt(field, figure, stage)
                and (not measured or objective.in_position(field, figure, stage))
            ]
    return [""]


def legal(field: Field, figure: Figure) -> list[Declaration]:
    """Everything that one figure may declare."""
    return [
        Declaration(figure.name, act.name, target)
        for act in figure.acts
        for target in targets(field, figure, act, measured=not field.setup.miniatures)
    ]


def by_action(field: Field, figure: Figure) -> dict[str, list[Declaration]]:
    grouped: dict[str, list[Declaration]] = {}
    for declared in legal(field, figure):
        grouped.setdefault(declared.action, []).append(declared)
    return grouped


def read(field: Field, text: str, mine: bool) -> Declaration:
    """The declaration meant by "figure action target". Any words that pick out just one will do."""
    figures = field.side(mine)
    possible = [declared for figure in figures for declared in legal(field, figure)]
    for declared in possible:
        if str(declared) == text:
            return declared
    exact = [declared for declared in possible if fold(str(declared)) == fold(text)]
    words = _words(text)
    meant = exact or [declared for declared in possible if _within(words, _words(str(declared)))]
    meant = [declared for declared in meant if len(_words(str(declared))) == len(words)] or meant
    if len(meant) == 1:
        return meant[0]
    whose = "your" if mine else "the enemy's"
    if meant:
        more = ["more"] if len(meant) > 6 else []
        choices = listing([*map(str, meant[:6]), *more], "or")
        raise InputError(
            f"{quote(text)} could be {choices}. Give a figure, an action and a target."
        )
    own = [str(declared) for declared in possible if fold(text).startswith(fold(declared.figure))]
    if own:
        raise InputError(f"{quote(text)} is not possible now. {suggest(text, own)}")
    raise InputError(
        f"{quote(text)} does not start with one of {whose} figures that can act: "
        f"{listing((figure.name for figure in figures), 'or')}. Give a figure, an action and a "
        f"target, such as {quote(str(possible[0]), 130)}, or nothing to take what is offered."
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
