"""Every die of a fight, and every soldier's fate, as tables."""

from lonegeneral.engine.text import counted, signed
from lonegeneral.rules.battle.events import Clashed, Exchanged, Fired
from lonegeneral.rules.battle.forces import SIDES, Soldier
from lonegeneral.rules.battle.shot import Modifier
from lonegeneral.rules.battle.tables import Stance, recon_modifiers
from lonegeneral.story.battle.account import EXCHANGE_NAMES, Account
from lonegeneral.story.blocks import Block, Bullets, Heading, Paragraph, Table

_KEY = "Dice are grouped by the face that they needed. Those in brackets failed."


def dice_blocks(account: Account, level: int = 3) -> list[Block]:
    exchanges = [event.exchange for event in account.of(Exchanged)]
    if account.fight is None and not exchanges:
        return []
    blocks: list[Block] = [Paragraph(" ".join([_KEY, *(_recon(account, n) for n in SIDES)]))]
    for clashed in account.of(Clashed):
        blocks += Heading(account.names[clashed.side], level), _clash_table(account, clashed)
    for exchange in exchanges:
        for side in SIDES:
            fired = account.volleys[exchange, side]
            if fired:
                blocks.append(Heading(f"{EXCHANGE_NAMES[exchange]}: {account.names[side]}", level))
                blocks.append(Bullets([_volley(account, volley) for volley in fired]))
    for side in SIDES:
        word = account.harm[side].word
        rows = [
            (
                account.name(side, c.soldier),
                f"{c.dies_on} or less",
                _faces(c.death_dice),
                word(c.fate),
            )
            for c in account.casualties[side].values()
            if c.down
        ]
        if rows:
            blocks.append(Heading(f"Death dice: {account.names[side]}", level))
            blocks.append(Table(("Soldier", "Death rate", "Dice", "Fate"), rows))
    return blocks


def roll_call(account: Account, side: int) -> Table:
    """Every soldier of one army, and what became of them."""
    rows = [
        (s.name, title, fate_text(account, side, s), str(account.kills[side][s.id] or ""))
        for squad, title in zip(
            account.setup.forces[side].squads, account.titles[side], strict=True
        )
        for s in squad.soldiers
    ]
    return Table(("Soldier", "Squad", "Fate", "Downed"), rows)


def fate_text(account: Account, side: int, soldier: Soldier) -> str:
    """A fate and its cause: "Dead: downed by Orlo Vey (Rifle) in the Firefight"."""
    casualty, fate = account.casualties[side].get(soldier.id), account.fate(side, soldier.id)
    harm, fate = account.harm[side], account.struck[side].get(soldier.id, fate)
    text = harm.word("wounded" if casualty and fate == "unhurt" else fate).capitalize()
    if soldier.injured and fate in ("unhurt", "shaken"):
        text += f", with an old {harm.injury}"
    if (now := account.condition(side, soldier)) in ("left", "healed"):
        text += f", then {harm.word(now)}"
    if casualty is None:
        return text
    blow = "downed" if casualty.down else counted(casualty.wounds, "wound") + ", the last"
    exchange = EXCHANGE_NAMES[casualty.exchange]
    weapon = f" ({casualty.weapon}) in the {exchange}" if casualty.weapon else ""
    return f"{text}: {blow} by {account.name(1 - side, casualty.by)}{weapon}"


def _recon(account: Account, side: int) -> str:
    roll, chosen = account.rolls.get(("recon", side)), account.choices.get(("recon", side))
    stance: Stance = (
        "attack" if chosen == "attack" else "defense" if chosen == "defense" else "none"
    )
    attack, defense = recon_modifiers(roll.total if roll else 7, stance)
    if not attack:
        return f"{account.names[side]} has no Recon modifier."
    name = account.within[side]
    return f"Recon gives {name} {signed(attack)} attack, {signed(defense)} defence."


def _clash_table(account: Account, clashed: Clashed) -> Table:
    soldiers = account.setup.forces[clashed.side].soldiers
    attacks = map(_rolled, clashed.attack_dice, clashed.attack_needs)
    defenses = map(_rolled, clashed.defense_dice, clashed.defense_needs)
    hurt = account.casualties[clashed.side]
    rows = [
        (soldier.name, attack, defense, str(hurt[soldier.id].wounds) if soldier.id in hurt else "")
        for soldier, attack, defense in zip(soldiers, attacks, defenses, strict=True)
    ]
    return Table(("Soldier", "Attack", "Defence", "Hits taken"), rows)


def _volley(account: Account, fired: Fired) -> str:
    enemy = 1 - fired.side
    squad, target = account.titles[fired.side][fired.squad], account.titles[enemy][fired.target]
    traits = ", ".join(dict.fromkeys(map(_label, fired.modifiers)))
    attack = f"{squad}, {fired.weapon} → {target}" + (f" ({traits})" if traits else "")
    to_hit = _rolled(fired.attack_dice, fired.attack_needs)
    if fired.bonus_attacks:
        to_hit += f"; {fired.bonus_attacks} of these earned by sixes"
    saves = [_rolled(fired.save_dice, fired.save_needs)]
    if fired.rerolled:
        saves.append(f"after re-rolling {counted(len(fired.rerolled), 'six', 'sixes')}")
    if fired.regeneration_dice:
        need = min(m.amount for m in fired.modifiers if m.kind == "regeneration")
        needs = str(need) * len(fired.regeneration_dice)
        saves.append(f"to ignore wounds, {_rolled(fired.regeneration_dice, needs)}")
    result = f"{counted(fired.hits, 'hit')}, {counted(fired.wounds, 'wound')}"
    if fired.falls:
        result += f"; down: {account.several(enemy, (fall.soldier for fall in fired.falls), 4)}"
    saved = f" Saves {'; '.join(filter(None, saves))}." if any(saves) else ""
    return f"{attack}. To hit {to_hit}.{saved} {result}."


def _label(modifier: Modifier) -> str:
    rated = modifier.kind in ("ap", "blast", "deadly") and modifier.name.lower() == modifier.kind
    return f"{modifier.name} {modifier.amount}" if rated else modifier.name or "Training"


def _rolled(dice: str, needs: str) -> str:
    """Dice by what they needed, the failures in brackets: "4+: 6 4 [3 1]"."""
    groups = []
    for need in sorted(set(needs)):
        faces = sorted((d for d, n in zip(dice, needs, strict=True) if n == need), reverse=True)
        failed = " ".join(face for face in faces if face < need)
        parts = [face for face in faces if face >= need]
        if failed:
            parts.append(f"[{failed}]")
        groups.append(f"{'no chance' if need == '7' else need + '+'}: {' '.join(parts)}")
    return "; ".join(groups)


def _faces(dice: tuple[int, ...]) -> str:
    return " ".join(map(str, dice))
