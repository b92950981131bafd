"""When a trait mattered: the dice that would have come out otherwise without it."""

from collections import Counter
from collections.abc import Iterator

from lonegeneral.engine.text import counted
from lonegeneral.rules.battle.aftermath import at_risk
from lonegeneral.rules.battle.compiled import CompiledBattle
from lonegeneral.rules.battle.events import Fired
from lonegeneral.rules.battle.forces import SIDES
from lonegeneral.rules.battle.orders import ORDERS
from lonegeneral.rules.battle.profile import FIREFIGHT, FIRST
from lonegeneral.rules.battle.shot import Modifier
from lonegeneral.rules.battle.tables import Reward, aftermath_effect
from lonegeneral.story.battle.account import Account

# What a trait did, and the thing that is counted.
_WORDING = {
    "hits": ("landed {} that would have missed", "attack"),
    "misses": ("made {} miss", "attack"),
    "pierced": ("beat {}", "save"),
    "saved": ("turned aside {}", "hit"),
    "more hits": ("added {}", "hit"),
    "more attacks": ("gave {}", "more attack"),
    "more wounds": ("added {}", "wound"),
    "ignored": ("shrugged off {}", "wound"),
    "lasting": ("dealt {} that could not be ignored", "wound"),
    "dealt": ("dealt {}", "wound"),
    "early": ("dealt {} before the Assault", "wound"),
    "first": ("dealt {} before the enemy could strike", "wound"),
    "hero": ("dealt {} to a hero in the ranks", "wound"),
    "stood": ("kept {} standing", "{wounded} model"),
    "steadied": ("left {} {shaken} rather than {injured}", "soldier"),
    "escaped": ("got {} away from the rout", "{injured} soldier"),
    "recon": ("added {} to the Recon roll", ""),
    "score": ("added {} to the final total", ""),
}
_NOT_TRAITS = {"Spells", *(order.label for order in ORDERS.values())}
_DEFENDERS = ("evade", "save", "armor", "fortified", "regeneration")
Contribution = tuple[int, str, str, int]
"""The side, the trait, what it did and how often."""


def mattered(account: Account) -> list[list[str]]:
    """For each side, a sentence for each thing that a trait did, the most telling first."""
    counts: Counter[tuple[int, str, str]] = Counter()
    for fired in account.of(Fired):
        for side, name, change, count in _in_volley(account, fired):
            counts[side, name, change] += count
    for side in SIDES:
        for _, name, change, count in _in_battle(account, side):
            counts[side, name, change] += count
    lines: list[list[str]] = [[], []]
    for (side, name, change), count in (+counts).most_common():
        form, noun = _WORDING[change]
        harm = vars(account.harm[side])
        what = form.format(counted(count, noun.format(**harm)) if noun else count, **harm)
        lines[side].append(f"{name or 'Training'} {what}.")
    return lines


def _in_volley(account: Account, fired: Fired) -> Iterator[Contribution]:
    for modifier in (m for m in fired.modifiers if m.name not in _NOT_TRAITS):
        side = 1 - fired.side if modifier.kind in _DEFENDERS else fired.side
        yield side, modifier.name, *changed(account, fired, modifier)
    strike = account.strikes[fired.side].get((fired.squad, fired.weapon, fired.wave))
    if strike is None:  # a battle that was fought under an earlier version's rules
        return
    timing = {FIREFIGHT: ("fast", "early"), FIRST: ("first", "first")}.get(fired.wave)
    if strike.fixed or strike.name == "Spells":
        yield fired.side, strike.name, "dealt", fired.wounds
    elif timing and fired.melee:
        source = next((e.source for e in strike.effects if e.kind == timing[0]), "")
        yield fired.side, source, timing[1], fired.wounds


def changed(account: Account, fired: Fired, modifier: Modifier) -> tuple[str, int]:
    """What one modifier did to one volley."""
    amount, forces = modifier.amount, account.setup.forces
    quality = forces[fired.side].squads[fired.squad].unit.quality
    defense = forces[1 - fired.side].squads[fired.target].unit.defense
    to_hit = {"hit": amount, "hits_on": max(0, quality - amount), "evade": -amount, "sure": 1}
    if modifier.kind in to_hit:
        dice = zip(fired.attack_dice, fired.attack_needs, strict=True)
        rolls = [(int(die), int(need), fired.hit_on) for die, need in dice]
        help_ = to_hit[modifier.kind]
        return "hits" if help_ > 0 else "misses", _dice_turned(account.compiled, rolls, help_)
    saves = [
        (int(die), int(need), fired.six_save_on if n < fired.piercing else fired.save_on)
        for n, (die, need) in enumerate(zip(fired.save_dice, fired.save_needs, strict=True))
    ]
    if modifier.kind == "fortified":
        pierce = sum(m.amount for m in fired.modifiers if m.kind == "ap")
        return "saved", _dice_turned(account.compiled, saves, min(amount, pierce))
    to_save = {"save": amount, "armor": max(0, defense - amount), "ap": -amount, "six_ap": -amount}
    if modifier.kind in to_save:
        help_ = to_save[modifier.kind]
        rolls = saves[: fired.piercing] if modifier.kind == "six_ap" else saves
        return "saved" if help_ > 0 else "pierced", _dice_turned(account.compiled, rolls, help_)
    return _counted(fired, modifier, [die for die, need, _ in saves if die < need])


def _counted(fired: Fired, modifier: Modifier, failed: list[int]) -> tuple[str, int]:
    def total(kind: str) -> int:
        return sum(m.amount for m in fired.modifiers if m.kind == kind)

    dice = list(zip(fired.attack_dice, fired.attack_needs, strict=True))
    hits = [die for die, need in dice if die >= need]
    ignored = sum(int(die) >= modifier.amount for die in fired.regeneration_dice)
    best = min((m.amount for m in fired.modifiers if m.kind == "regeneration"), default=7)
    blows = len(failed) + failed.count(1) * total("shred")
    blows -= sum(int(die) >= best for die in fired.regeneration_dice)
    rerolls_failed = sum(fired.save_dice[n] < fired.save_needs[n] for n in fired.rerolled)
    return {
        "six_hit": ("more hits", hits.count("6") * modifier.amount),
        "six_attack": ("more attacks", fired.bonus_attacks),
        "blast": ("more hits", fired.hits - len(hits) - hits.count("6") * total("six_hit")),
        "deadly": ("more wounds", max(0, fired.wounds - blows)),
        "shred": ("more wounds", failed.count(1) * modifier.amount),
        "bane": ("pierced", rerolls_failed),
        "regeneration": ("ignored", ignored if modifier.amount == best else 0),
        "no_regeneration": ("lasting", fired.wounds),
        "takedown": ("hero", fired.wounds),
    }.get(modifier.kind, ("dealt", 0))


def _dice_turned(compiled: CompiledBattle, rolls: list[tuple[int, int, int]], help_: int) -> int:
    """How many dice, each with its need and its squad's raw need, a modifier of `help_` turned."""
    return sum(
        (die >= need)
        != (die >= compiled.need((raw if compiled.need(raw) == need else need) + help_))
        for die, need, raw in rolls
    )


def _in_battle(account: Account, side: int) -> Iterator[Contribution]:
    fight, compiled = account.fight, account.compiled
    recon = account.rolls.get(("recon", side))
    if recon and any(bonus.name == "Scouts" for bonus in recon.bonuses):
        yield side, "Scouts", "recon", 1
    if fight is None:
        return
    if any(bonus.name == "Fear" for bonus in fight.sides[side].bonuses):
        yield side, "Fear", "score", 1
    for casualty in fight.sides[side].casualties:
        if not casualty.down:
            yield side, "Tough", "stood", 1
        elif casualty.fate == "shaken" and min(casualty.death_dice) == 4:
            yield side, _source(account, side, casualty.soldier, "steady"), "steadied", 1
    roll, reward = account.rolls.get(("aftermath", side)), account.choices.get(("aftermath", side))
    if account.outcome and roll:
        chosen: Reward = "rp" if reward == "rp" else "neither"
        if aftermath_effect(roll.total, fight.winner == side, chosen)[2]:
            for soldier in sorted(at_risk(compiled, fight, side) - account.left_behind[side]):
                yield side, _source(account, side, soldier, "slippery"), "escaped", 1


def _source(account: Account, side: int, soldier: int, kind: str) -> str:
    """The name of whatever gives a soldier this effect."""
    person, _ = account.setup.forces[side].by_id[soldier]
    unit = account.compiled.sides[side].squads[account.squad_of[side][soldier]].profile
    effects = (*person.effects, *unit.own[person.slot], *unit.shared)
    return next((effect.source for effect in effects if effect.kind == kind), "")
