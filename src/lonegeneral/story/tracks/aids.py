"""Sentences for attacks and morale tests, in words that suit any setting."""

from lonegeneral.engine.text import counted, listing, percent, signed
from lonegeneral.rules.tracks.aids import Attack, Fighter, Harm, Morale

HARMS = {
    Harm.NONE: "is unharmed",
    Harm.RECOIL: "recoils",
    Harm.KNOCKED_DOWN: "is knocked down",
    Harm.KILLED: "is killed",
    Harm.GRUESOME: "is killed gruesomely: friends nearby test morale",
}


def added_up(fighter: Fighter) -> str:
    """Everything in a fighter's score, by name: "die 4, Combat +3, cover −1"."""
    parts = [f"die {fighter.die}"] if fighter.die else []
    parts.append(f"Combat {signed(fighter.combat)}")
    parts += [f"{modifier.name} {signed(modifier.value)}" for modifier in fighter.modifiers]
    if fighter.die and fighter.die + fighter.bonus < 1:
        parts.append("at least 1")
    if fighter.fallen:
        parts.append("fallen")
    return ", ".join(parts)


def stakes(attack: Attack) -> str:
    """The chances for the target: "Target: 8% killed, 19% knocked down, 14% recoils"."""
    odds = attack.odds
    chances = {
        "killed": odds[Harm.KILLED] + odds[Harm.GRUESOME],
        "knocked down": odds[Harm.KNOCKED_DOWN],
        "recoils": odds[Harm.RECOIL],
    }
    said = [f"{percent(float(chance))} {what}" for what, chance in chances.items() if chance]
    return "Target: " + (", ".join(said) or "cannot be harmed")


def attack_result(attack: Attack) -> str:
    for fighter in (attack.target, attack.attacker):
        if fighter.harm != Harm.NONE:
            return f"{fighter.model} {HARMS[fighter.harm]}."
    return "A tie: no effect." if attack.attacker.score == attack.target.score else "No effect."


def tell_attack(attack: Attack) -> str:
    ours, theirs = attack.attacker, attack.target
    return (
        f"{ours.model} {'shoots at' if attack.shot else 'fights'} {theirs.model}: "
        f"{ours.score} ({added_up(ours)}) against {theirs.score} ({added_up(theirs)}). "
        + attack_result(attack)
    )


def morale_result(morale: Morale) -> str:
    if morale.fatal:
        return f"{morale.model} flees the field."
    if morale.failures:
        return f"{morale.model} makes {counted(morale.failures, 'fleeing move')}."
    return f"{morale.model} holds."


def tell_morale(morale: Morale) -> str:
    faces = f" and rolls {listing(map(str, morale.faces))}" if morale.faces else ""
    leader = " with its leader in range" if morale.bonus else ""
    return (
        f"{morale.model} tests morale{faces}, needing {morale.target}+{leader}: "
        f"{counted(morale.failures, 'failure')}. {morale_result(morale)}"
    )
