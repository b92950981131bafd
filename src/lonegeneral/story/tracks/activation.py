"""Sentences for the order of play, in any game that uses it."""

from collections.abc import Sequence

from lonegeneral.engine.cards import SUITS, SYMBOLS
from lonegeneral.engine.events import Event
from lonegeneral.engine.slots import inline
from lonegeneral.engine.text import counted, listing
from lonegeneral.rules.tracks.attempt import Attempt, CardMeaning
from lonegeneral.rules.tracks.events import Activated, Drew, LostGo, Opened, Passed, TurnEnded


def tell_activation(event: Event, sides: Sequence[str]) -> list[str]:
    """The sentences for an event of `tracks.events`, and none for any other."""
    sides = [inline(side) for side in sides]
    match event:
        case Opened(side, rolls) if rolls:
            scores = f"{max(rolls[-1])} to {min(rolls[-1])}"
            return [f"The roll-off goes to {sides[side]}, {scores}."]
        case Opened(side):
            return [f"The initiative starts with {sides[side]}."]
        case Drew(attempt) if attempt.card:
            card = "a Joker" if attempt.card.is_joker else attempt.card.short
            return [f"{attempt.model} draws {card}. {card_meaning(attempt)}"]
        case Activated(attempt):
            return [f"{attempt.model} {_rolled(attempt)}: {earned(attempt)}."]
        case LostGo(models):
            return [f"{listing(models)} {'lose their' if models[1:] else 'loses its'} go."]
        case Passed(side, turnover):
            cause = "" if turnover else f"Nobody is left to activate for {sides[1 - side]}. "
            return [f"{cause}The initiative passes to {sides[side]}."]
        case TurnEnded(turn, side, joker):
            shuffle = ", and the deck is reshuffled" if joker else ""
            return [f"Turn {turn} ends{shuffle}. Turn {turn + 1} starts with {sides[side]}."]
    return []


def card_meaning(attempt: Attempt) -> str:
    """What the attempt's card does, as a sentence."""
    if attempt.reading == CardMeaning.ON_TRACK:
        return "On the track: a free choice of dice."
    if attempt.reading == CardMeaning.FIRST_JOKER:
        return "First Joker: three dice, and no turnover."
    if attempt.reading == CardMeaning.SECOND_JOKER:
        return "Second Joker: the turn ends at once."
    face = " (face card)" if attempt.card and attempt.card.is_face else ""
    return f"Off the track{face}: a d10 of {attempt.aggressiveness}+ discards its d6."


def earned(attempt: Attempt) -> str:
    """What came of the dice: "1 action, 2 failures, turnover"."""
    parts = [counted(attempt.actions, "action") if attempt.actions else "no actions"]
    if attempt.failures:
        parts.append(counted(attempt.failures, "failure"))
    if attempt.turnover:
        parts.append("turnover")
    return ", ".join(parts)


def track_boxes(suits: Sequence[str]) -> str:
    """A command track in plain text: "[♥][♠][ ][ ]"."""
    return "".join(f"[{SYMBOLS[suit]}]" for suit in suits) + "[ ]" * (len(SUITS) - len(suits))


def track_words(suits: Sequence[str]) -> str:
    return listing(SUITS[suit] for suit in suits) or "no suits"


def _rolled(attempt: Attempt) -> str:
    needs = f"needing {attempt.target}+" + (
        " with its leader in range" if attempt.bonus > 0 else ""
    )
    if not attempt.faces:
        return f"rolls {counted(attempt.dice, 'die', 'dice')}, {needs}"
    d6s = list(zip(attempt.faces, attempt.kept, strict=False))
    pairs = zip(d6s[1:], attempt.faces[3:], strict=False)
    lost = [f"a d10’s {d10} discards a {face}" for (face, kept), d10 in pairs if not kept]
    faces = listing(str(face) for face, kept in d6s if kept)
    return f"rolls {faces}{f' ({listing(lost)})' if lost else ''}, {needs}"
