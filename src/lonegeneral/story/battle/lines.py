"""The fight in a few lines, with names in them.

Sentences are in the past tense, so that a weapon's or a squad's name may be singular or plural.
"""

import zlib
from collections import Counter
from collections.abc import Sequence

from lonegeneral.engine.arithmetic import add_up
from lonegeneral.engine.text import counted, listing, percent
from lonegeneral.rules.battle.events import Exchanged, Fired
from lonegeneral.rules.battle.forces import SIDES, Soldier
from lonegeneral.rules.battle.orders import INITIATIVE, SEIZED
from lonegeneral.rules.battle.state import Casualty, Exchange, Fight, FightSide
from lonegeneral.rules.battle.verdict import EPSILON, broken
from lonegeneral.story.battle.account import CONDITIONS, EXCHANGE_NAMES, Account, whose
from lonegeneral.story.battle.orders import objective_line, order_lines, turned_on_objective

_SHOT_ONE = (
    "{killer} took aim with {weapon} and dropped {victims}",
    "{killer} caught {victims} in the open with {weapon}",
    "{victims} broke cover, and {killer} was waiting with {weapon}",
    "{killer} needed one clear sight of {victims}, and got it",
)
_SHOT_MANY = (
    "{killer} swept the {target} with {weapon}, felling {victims}",
    "{killer} turned {weapon} on the {target}, and down went {victims}",
    "{victims} fell as {killer} raked the {target} with {weapon}",
)
_SHOT_SQUAD = (
    "{killer} called the range, and the {squad} brought down {victims}",
    "the {squad} opened up on the {target}: {victims} fell, the first to {killer}",
    "a volley from {killer} and the {squad} tore through {victims}",
)
_STRUCK_ONE = (
    "{killer} met {victims} face to face and had the better of it with {weapon}",
    "{killer} got inside the guard of {victims} with {weapon}",
    "{victims} stood firm until {killer} came on with {weapon}",
)
_STRUCK_MANY = (
    "{killer} waded into the {target} with {weapon}, felling {victims}",
    "{killer} carved a road through the {target}, over {victims}",
    "{victims} went down as {killer} drove in with {weapon}",
)
_STRUCK_SQUAD = (
    "{killer} led the {squad} into the {target}, and {victims} fell",
    "the {squad} crashed home behind {killer}, trampling {victims}",
    "{killer} was first in when the {squad} overran {victims}",
)
_FELLED_LARGE = (
    "{killer} found the weak spot with {weapon}, and {victims} came crashing down",
    "{victims} towered over the fight until {killer} brought up {weapon}",
    "the ground shook as {killer} stopped {victims} with {weapon}",
)
_CLASH_ONE = (
    "{killer} brought down {victims}",
    "{killer} picked out {victims} through the smoke",
    "{victims} never saw {killer} coming",
    "{killer} and {victims} met in the thick of it, and {killer} struck true",
)
_QUIET: dict[Exchange, str] = {
    "barrage": "The long shots threw up dirt, and nothing more.",
    "firefight": "The lines closed under fire, and nobody fell.",
    "assault": "The lines met, and neither gave a step.",
    "combat": "For all the noise, nobody fell.",
}
_WEAPONS = {"Spells": "a spell", "Impact": "sheer momentum", "Ravage": "bare fury", "CCW": "steel"}
LARGE_TOUGH = 6


def highlights(account: Account) -> list[str]:
    """A line for each exchange, one for the dead, and one for the result."""
    told = [exchange_line(account, event.exchange) for event in contested(account)]
    return [*told, *filter(None, [dead_line(account), result_line(account)])]


def contested(account: Account) -> list[Exchanged]:
    """The exchanges in which anyone struck a blow."""
    return [
        e
        for e in account.of(Exchanged)
        if e.exchange == "combat"
        or account.setup.options.orders
        or any(account.volleys[e.exchange, side] for side in SIDES)
    ]


def exchange_line(account: Account, exchange: Exchange) -> str:
    return " ".join(exchange_moments(account, exchange))


def exchange_moments(account: Account, exchange: Exchange) -> list[str]:
    """What came of any orders, then each side's best moment, in the order they came."""
    if exchange == "combat":
        moments = [moment for side in SIDES for moment in _clashes(account, side)]
    else:
        used: Counter[str] = Counter()
        for earlier in EXCHANGE_NAMES:  # so that a turn of phrase is not heard twice in a battle
            moments = [_moment(account, fired, used) for fired in _bests(account, earlier)]
            if earlier == exchange:
                break
    told = [f"{moment[0].upper()}{moment[1:]}." for moment in moments]
    return [*order_lines(account, exchange), *told] or [_QUIET[exchange]]


def dead_line(account: Account) -> str:
    """The dead of both sides."""
    parts = []
    for side in SIDES:
        fallen = account.casualties[side].values()
        buried = f"{account.names[side]} {account.harm[side].buried}"
        if dead := [casualty.soldier for casualty in fallen if casualty.fate == "dead"]:
            parts.append(f"{buried} {account.several(side, dead, 1, plain=True)}.")
        elif lucky := [casualty.soldier for casualty in fallen if casualty.down]:
            survivors = account.several(side, lucky, 1, plain=True)
            parts.append(f"{buried} nobody: {survivors} got up again.")
    return " ".join(parts)


def result_line(account: Account) -> str:
    """Who won, and in what way. It is empty until that is known."""
    told = _result(account)
    # An army whose name begins with a small letter keeps it.
    for name, within in zip(account.names, account.within, strict=True):
        if told.startswith(within):
            return name + told.removeprefix(within)
    return told


def _result(account: Account) -> str:
    fight, names, gave_up = account.fight, account.within, account.conceded
    if gave_up is not None:
        return f"{names[gave_up]} conceded, and left the field to {names[1 - gave_up]}."
    if fight is None:
        return ""
    if fight.winner is None:
        if fight.reason == "destroyed":
            return "Nobody was left to hold the field, so both armies lost."
        return "Neither army could claim the field, so both lost."
    won, lost = fight.sides[fight.winner], fight.sides[1 - fight.winner]
    winner, loser = names[fight.winner], names[1 - fight.winner]
    if fight.reason == "destroyed":
        return f"{winner} held the field, for {loser} had nobody left to contest it."
    if fight.reason == "withdrew":
        return f"{loser} withdrew in good order, and left the field to {winner}."
    if fight.reason == "objective" or turned_on_objective(account):
        return objective_line(account) or _outright_line(account, fight.winner)
    if won.standing < lost.standing - 0.005:
        why = "was better led" if _rolled(won) > _rolled(lost) else _other_advantage(won)
        if won.lost > lost.lost and _hurt(won) > _hurt(lost):
            return f"{winner} suffered more, but {why}: it held the ground at a price."
        return f"{winner} had less of its strength standing, but {why}, and held the field."
    if fight.reason == "tie":
        return f"{winner} held the field by the narrowest margin."
    if won.standing - lost.standing >= 0.25:
        return f"{winner} swept {loser} from the field."
    return f"{loser} gave way, and {winner} held the field."


def _outright_line(account: Account, winner: int) -> str:
    aim = account.setup.objective
    assert aim
    names, done = account.names, winner == aim.side
    if aim.kind == "hold":
        return (
            f"{names[aim.side]} {'held out, and won' if done else 'could not hold out, and lost'}."
        )
    deed = "brought down {}, and won" if done else "could not bring down {}, and lost"
    return f"{names[aim.side]} {deed.format(account.the(1 - aim.side, aim.squad))}."


def explanation(account: Account) -> list[str]:
    """The sums behind the result."""
    fight, names = account.fight, account.names
    if fight is None:
        return []
    if fight.reason in ("withdrew", "objective"):
        shares = [f"{names[n]}: {percent(fight.sides[n].standing)} standing." for n in SIDES]
        rule = (
            "An army that withdraws loses"
            if fight.reason == "withdrew"
            else "The objective decides"
        )
        return [*shares, f"{rule}, whatever the totals."]
    weighed, lines = account.setup.options.winner == "weighed", []
    for side, result in enumerate(fight.sides):
        why = {
            "Lead": f"a lead of {_lead(fight)} in share standing",
            "Numbers": "fielding more points",
            "Fear": "more Fear",
            SEIZED: "the ground that it seized",
            INITIATIVE: "the initiative",
        }
        added = "".join(f", +{b.amount} for {why.get(b.name, b.name)}" for b in result.bonuses)
        total = f", making {result.score}" if added else ""
        standing = f" {percent(result.standing)} standing." if weighed else ""
        lines.append(f"{names[side]}:{standing} Combat {_rolled(result)}{added}{total}.")
    by = "share standing" if weighed else "points lost"
    if fight.reason == "destroyed":
        lines.append(f"An army with nobody {'standing' if weighed else 'left'} loses.")
    elif fight.winner is None:
        lines.append(f"The totals are level, and so are the armies’ {by}: both lose.")
    elif fight.reason == "tie":
        lost = " to ".join(f"{points:.0f}" for points in sorted(s.lost for s in fight.sides))
        edge = "the larger share standing" if weighed else f"fewer points lost ({lost})"
        lines.append(f"The totals are level, so {account.within[fight.winner]} wins with {edge}.")
    else:
        lines.append(f"The higher total wins: {names[fight.winner]}.")
    return lines


def aftermath_line(account: Account, side: int) -> str:
    """What the Aftermath gave one army, and took from it."""
    assert account.outcome is not None
    aftermath, pay = account.outcome.sides[side], account.setup.options.pay
    parts = []
    if aftermath.rp:
        paid = " (1 of it pay)" if aftermath.rp > 1 else " in pay"
        parts.append(f"gained {aftermath.rp} RP{paid if pay else ''}")
    if aftermath.healed:
        soldiers = account.setup.forces[side].soldiers
        healed = [s.id for s in soldiers if account.condition(side, s) == "healed"]
        harm, whom = account.harm[side], account.several(side, healed)
        parts.append(f"{harm.healed} {whom}" if healed else f"had nobody to {harm.heal}")
    if aftermath.left_behind:
        parts.append(f"left behind {account.several(side, aftermath.left_behind)}")
    return f"{account.names[side]} {listing(parts) or 'gained nothing'}."


def fates_line(
    account: Account, side: int, squad: Sequence[Soldier] = (), only: Sequence[str] = ()
) -> str:
    """How many of an army, or of one squad, are now in each condition, or in `only` these."""
    soldiers = squad or account.setup.forces[side].soldiers
    counts = Counter(account.condition(side, soldier) for soldier in soldiers)
    word = account.harm[side].word
    return ", ".join(f"{counts[c]:,} {word(c)}" for c in only or CONDITIONS if counts[c])


def best_soldier_line(account: Account, side: int) -> str:
    """The soldier who brought down the most, if that was more than one."""
    for soldier, kills in account.kills[side].most_common(1):
        if kills > 1:
            whom = counted(kills, "enemy", "enemies")
            who = account.who(side, soldier)
            return f"{whose(account.names[side])} best was {who}, who brought down {whom}."
    return ""


def ending(account: Account) -> str:
    """Why the fight stopped before the Assault, if it did."""
    for last in account.of(Exchanged)[-1:]:
        settled = account.fight and account.fight.reason in ("withdrew", "objective")
        early = last.exchange in account.compiled.exchanges[:-1] and broken(min(last.standing))
        if account.fight and early and not settled:
            spent = account.within[last.standing.index(min(last.standing))]
            left, name = percent(min(last.standing)), EXCHANGE_NAMES[last.exchange]
            return f"The {name} left {spent} with {left} standing, so the fight stopped there."
    return ""


def _lead(fight: Fight) -> str:
    """In percentage points, rounded down, so that it never shows a full ten that is not there."""
    lead = abs(fight.sides[0].standing - fight.sides[1].standing)
    return f"{int(lead * 1000 + EPSILON) / 10:g}"


def _rolled(army: FightSide) -> int:
    """Its Combat total, before the fight added to it."""
    return army.score - sum(bonus.amount for bonus in army.bonuses)


def _hurt(army: FightSide) -> int:
    return army.count("dead") + army.count("injured")


def _other_advantage(army: FightSide) -> str:
    """How an army won that had neither the better roll nor more standing."""
    earned = {bonus.name for bonus in army.bonuses}
    if "Numbers" in earned:
        return "had brought more to the fight"
    if SEIZED in earned:
        return "had seized the ground"
    if earned - {"Fear", INITIATIVE}:
        return "had gained its objective"
    if "Fear" in earned:
        return "was the more feared"
    return "had the initiative" if earned else "lost fewer points"


def _value(account: Account, fired: Fired) -> float:
    return (
        add_up(account.worth(1 - fired.side, fall.soldier) for fall in fired.falls) + fired.wounds
    )


def _best(account: Account, exchange: Exchange, side: int) -> Fired | None:
    telling = [fired for fired in account.volleys[exchange, side] if fired.wounds]
    return max(telling, key=lambda fired: _value(account, fired), default=None)


def _bests(account: Account, exchange: Exchange) -> list[Fired]:
    best = (_best(account, exchange, side) for side in SIDES)
    ranked = sorted(filter(None, best), key=lambda f: (f.wave, -_value(account, f)))
    if len(ranked) == 2 and ranked[0].wave == ranked[1].wave and _fells_attacker(*ranked):
        ranked.reverse()
    return ranked


def _fells_attacker(first: Fired, second: Fired) -> bool:
    """Whether the first volley felled someone whom the second would then show fighting on."""
    return bool({fall.soldier for fall in first.falls} & {fall.by for fall in second.falls})


def _moment(account: Account, fired: Fired, used: Counter[str]) -> str:
    side, enemy = fired.side, 1 - fired.side
    forces = account.setup.forces
    squad = forces[side].squads[fired.squad].title.removeprefix("The ")
    weapon = _WEAPONS.get(fired.weapon) or f"the {fired.weapon}"
    if fired.weapon == "CCW" and forces[side].kind == "swarm":
        weapon = "claw and mandible"
    if not fired.falls:
        hurt, wounds = account.several(enemy, fired.wounded), counted(fired.wounds, "wound")
        return f"{hurt} took {wounds} from {account.the(side, fired.squad)}"
    fallen = [fall.soldier for fall in fired.falls]
    killer, own = Counter(fall.by for fall in fired.falls).most_common(1)[0]
    large = forces[enemy].by_id[fallen[0]][1].unit.tough >= LARGE_TOUGH
    forms: Sequence[str]
    if len(fallen) == 1:
        forms = _FELLED_LARGE if large else _STRUCK_ONE if fired.melee else _SHOT_ONE
    elif own == len(fallen):
        forms = _STRUCK_MANY if fired.melee else _SHOT_MANY
    else:
        forms, killer = _STRUCK_SQUAD if fired.melee else _SHOT_SQUAD, fired.falls[0].by
    fewest = min(used[form] for form in forms)
    form = _pick([f for f in forms if used[f] == fewest], fired.attack_dice + fired.save_dice)
    used[form] += 1
    return form.format(
        killer=account.who(side, killer),
        victims=account.several(enemy, fallen, 1),
        weapon=weapon,
        squad=squad,
        target=forces[enemy].squads[fired.target].title.removeprefix("The "),
    )


def _clashes(account: Account, side: int) -> list[str]:
    """Under combat=single: the costliest enemy that this side brought down."""
    enemy = 1 - side

    def weight(casualty: Casualty) -> tuple[bool, float]:
        return casualty.fate == "dead", account.worth(enemy, casualty.soldier)

    worst = max((c for c in account.casualties[enemy].values() if c.down), key=weight, default=None)
    if worst is None:
        return []
    killer, victim = account.who(side, worst.by), account.who(enemy, worst.soldier)
    return [_pick(_CLASH_ONE[side::2], killer + victim).format(killer=killer, victims=victim)]


def _pick(forms: Sequence[str], key: str) -> str:
    """The same dice always get the same words."""
    return forms[zlib.crc32(key.encode(errors="replace")) % len(forms)]
