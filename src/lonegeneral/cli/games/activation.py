"""An activation's card and dice in the terminal, for any game that uses the order of play."""

from rich.console import Group, RenderableType
from rich.text import Text

from lonegeneral.cli.output import card_text, text
from lonegeneral.rules.tracks.attempt import MOST_DICE, Attempt
from lonegeneral.story.tracks.activation import card_meaning, earned

_DIE_STYLES = ("black on bright_white", "black on orange1", "bright_white on dark_green")


def attempt_panel(attempt: Attempt) -> RenderableType:
    """The card and its meaning, each d6 beside its d10, and what they earned."""
    heading = text(attempt.model, "bold")
    if attempt.card:
        heading += Text.assemble("  ", card_text(attempt.card), "  ", card_meaning(attempt))
    lines = [heading]
    if attempt.faces:
        lines.append(Text("   ").join(_die(attempt, at) for at in range(len(attempt.kept))))
    if attempt.dice:
        lines.append(
            text(earned(attempt).upper(), "bold red" if attempt.turnover else "bold green")
        )
    return Group(*lines)


def _die(attempt: Attempt, at: int) -> Text:
    face, kept, style = attempt.faces[at], attempt.kept[at], _DIE_STYLES[at]
    drawn = Text.assemble((f"[{face}]", style if kept else "dim strike"))
    if at and (d10s := attempt.faces[MOST_DICE:]):
        drawn.append(f"<{d10s[at - 1]}>", style)
    return drawn + Text(f" {attempt.verdicts[at]}")
