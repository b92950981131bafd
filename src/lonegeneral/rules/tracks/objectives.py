"""Something to fight for, rolled on a d10.

Manual: tracks.md, "Rolling an objective".
"""

from collections.abc import Sequence
from dataclasses import dataclass

from lonegeneral.engine.checks import check_range
from lonegeneral.engine.slots import fill, inline

OBJECTIVES = (
    (
        "High ground",
        "Mark the middle of the table. The side with more models within a move of it wins.",
    ),
    (
        "Three posts",
        "Space three markers along the centre line. The side that alone has a model within a "
        "move of more of them wins.",
    ),
    (
        "Breakthrough",
        "To win, {attacker} must move half of the force off the far edge, and {defender} must "
        "prevent it.",
    ),
    (
        "Headhunt",
        "Each side names a commander. The first to lose its commander loses.",
    ),
    (
        "Courier",
        "For {attacker}, one model carries dispatches, and drops them if removed; an action "
        "picks them up. The side that carries them off the enemy’s edge wins.",
    ),
    (
        "Demolition",
        "Place two depots in the half of {defender}. Two actions beside one destroy it. "
        "{attacker} will win by destroying both, and lose if both stand.",
    ),
    (
        "Salvage",
        "Put five crates near the middle. An action picks one up, and a model carries one. "
        "The side that brings more to its own edge wins.",
    ),
    (
        "Rescue",
        "A stranded crew waits in the half of {defender}, and follows a model of {attacker} "
        "that reaches it. Bringing it home wins; otherwise the win goes to {defender}.",
    ),
    (
        "Reconnaissance",
        "To win, {attacker} must spend an action within a move of the middle of each quarter of"
        " the table, and {defender} must prevent it.",
    ),
    (
        "Last stand",
        "Mark a strongpoint in the half of {defender}. To win, that side must still have a model "
        "within a move of it. Otherwise the win goes to {attacker}.",
    ),
)
TURNS = 8


@dataclass(frozen=True)
class Objective:
    """`face` is the d10's. It is judged at the end of `last_turn`, unless it is won sooner."""

    face: int
    attacker: int
    last_turn: int

    def __post_init__(self) -> None:
        check_range("The objective's roll", self.face, 1, len(OBJECTIVES))
        check_range("The side", self.attacker, 0, 1)

    @property
    def title(self) -> str:
        return OBJECTIVES[self.face - 1][0]

    def text(self, sides: Sequence[str]) -> str:
        roles = {"attacker": sides[self.attacker], "defender": sides[1 - self.attacker]}
        told = fill(OBJECTIVES[self.face - 1][1], {r: inline(name) for r, name in roles.items()})
        return f"{told} Play ends with turn {self.last_turn}."
