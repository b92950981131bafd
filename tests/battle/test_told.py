"""Battles with renames and random choices: what every face tells is held to the state."""

import html
import re
from collections import Counter
from dataclasses import replace

import pytest
from rich.console import Console

from lonegeneral.cli.games.battle import VIEWS, draw
from lonegeneral.content.factions import demo_armies
from lonegeneral.engine.commands import Do
from lonegeneral.engine.dice import Dice
from lonegeneral.play import battle as play
from lonegeneral.play.reports import journal, report
from lonegeneral.play.session import Session
from lonegeneral.rules.battle.events import Ordered
from lonegeneral.rules.battle.forces import SIDES
from lonegeneral.rules.battle.options import PRESETS
from lonegeneral.rules.battle.orders import BROUGHT_IN_RATE
from lonegeneral.rules.battle.tables import DOCTRINES
from tests.battle.field import (
    ORIGINAL,
    Table,
    any_rules,
    battle,
    force,
    unit,
    weapon,
    with_soldiers,
)

ARMIES = [army for army in demo_armies().values() if army.points <= 250]
WORDS = ("dead", "left behind", "injured", "healed", "shaken", "wounded", "unhurt")
COUNTS = rf"((?:\d+ (?:{'|'.join(WORDS)})(?:, )?)+)"
CODE_WORD = re.compile(r"\b[a-z]+[_=][a-z]+\b|[{}]|\bNone\b")


def random_battle(store, seed):
    """Either preset or any mix, with some soldiers injured from the start, as in a campaign."""
    mix = Dice(seed).at("mix")
    mixed = any_rules(mix)
    options = (*PRESETS.values(), mixed)[seed // 4 % 4]
    doctrine = mix.pick([*DOCTRINES, play.PLAYER])
    setup = play.setup(store, mix.pick(ARMIES), mix.pick(ARMIES), options, doctrine=doctrine)
    ours, theirs = (replace(f, name=n) for f, n in zip(setup.forces, ("Red", "Blue"), strict=True))
    if seed % 4 == 0:
        first = with_soldiers(ours, injured=True).squads[0]
        ours = replace(ours, squads=(first, *ours.squads[1:]))
    setup = replace(setup, forces=(ours, theirs))
    return Session.create(store, "battle", "raid", setup, seed=seed), mix


class Facts:
    """Each soldier's name and condition, worked out from the state alone."""

    def __init__(self, session, aftermath=True):
        self.state, self.forces = session.state, session.setup.forces
        self.outcome = self.state.outcome if aftermath else None
        names = {(new.side, new.soldier): new.name for new in self.state.renamed}
        self.soldiers = [
            {names.get((n, s.id), s.name): self._condition(n, s) for s in self.forces[n].soldiers}
            for n in SIDES
        ]

    def _condition(self, side, soldier):
        fight, after = self.state.fight, self.outcome and self.outcome.sides[side]
        hurt = fight.sides[side].casualties if fight else ()
        fate = next((c.fate for c in hurt if c.soldier == soldier.id), None)
        if fate == "dead":
            return "dead"
        if after and soldier.id in after.left_behind:
            return "left behind"
        if fate == "injured" or soldier.injured:
            return "healed" if after and after.healed else "injured"
        return {None: "unhurt", "unhurt": "wounded"}.get(fate, fate)

    def who(self, side, *conditions):
        return {name for name, now in self.soldiers[side].items() if now in conditions}

    def assert_names(self, phrase, side, *conditions):
        """That "A, B and 2 others" is everyone in these conditions."""
        parts = re.split(r", | and ", phrase)
        others = int(parts.pop().split()[0]) if re.fullmatch(r"\d+ others?", parts[-1]) else 0
        wanted = self.who(side, *conditions)
        named = {part if part in wanted else re.split("’s | the ", part)[0] for part in parts}
        assert named <= wanted and len(parts) + others == len(wanted), (phrase, wanted)

    def assert_counts(self, phrase, side):
        told = {word: int(n) for n, word in re.findall(r"(\d+) ([a-z ]+)", phrase)}
        assert told == Counter(self.soldiers[side].values())


def terminal(*drawings):
    console = Console(width=400, color_system=None)
    with console.capture() as captured:
        console.print(*drawings)
    return captured.get()


def page(client, session, path=""):
    text = client.get(f"/games/{session.header.id}{path}").text
    return html.unescape(re.sub(r"<script.*?</script>|<[^>]*>", "\n", text, flags=re.DOTALL))


def assert_sentences(text, facts, gone):
    text = "\n".join(line for line in text.splitlines() if "is now called" not in line)
    assert [name for name in gone if re.search(rf"\b{re.escape(name)}\b(?![ -]\w)", text)] == []
    assert not CODE_WORD.findall(text) and "ended it" not in text
    fight, outcome = facts.state.fight, facts.state.outcome
    for side, army in enumerate(("Red", "Blue")):
        for dead in re.findall(rf"{army} buried ([^.:]+)", text):
            if dead == "nobody":
                assert not facts.who(side, "dead")
            else:
                facts.assert_names(dead, side, "dead")
        if f"{army} suffered more" in text:
            hurt = [army.count("dead") + army.count("injured") for army in fight.sides]
            assert hurt[side] > hurt[1 - side]
        if re.search(rf"{army} (held the field|swept|suffered more|had less)", text):
            assert fight.winner == side
        for line in re.findall(rf"{army} ((?:gained|healed|had nobody to|left behind)[^.]*)", text):
            rp = re.search(r"gained (\d) RP", line)
            assert (int(rp[1]) if rp else 0) == outcome.sides[side].rp
            for done in ("healed", "left behind"):
                whom = re.search(rf"{done} (.*)", line)
                assert bool(whom) == bool(facts.who(side, done)), line
                if whom:
                    facts.assert_names(whom[1], side, done)


def plainly(session, text):
    """With each side's words for hurt and death put back into a human's."""
    for side in session.setup.forces:
        for plain in ("dead", "buried", "injured", "wounded", "shaken", "healed"):
            text = re.sub(rf"\b{side.harm.word(plain)}\b", plain, text)
    return text


def assert_told(client, session, gone):
    now, after_fight = Facts(session), Facts(session, aftermath=False)
    screen, written = page(client, session), report(session, "md").replace("\\", "")
    told = "\n".join(entry.text for entry in journal(session))
    drawn = terminal(draw(session), *(VIEWS[view](session) for view in ("why", "soldiers")))
    screen, written, told, drawn = (plainly(session, t) for t in (screen, written, told, drawn))
    for text in (screen, told, drawn, re.sub(r"\(data:[^)]*\)|<[^>]*>", "", written)):
        assert_sentences(text, now, gone)
    if not session.state.fight:
        return
    for side, army in enumerate(("Red", "Blue")):
        after_fight.assert_counts(re.search(rf"{army}: {COUNTS}", told)[1], side)
        now.assert_counts(re.search(rf"{army}: {COUNTS}", written)[1], side)
        now.assert_counts(re.search(rf"{army} +{COUNTS}", drawn)[1], side)
        if session.over:
            now.assert_counts(re.search(rf"{army} at the end: {COUNTS}", told)[1], side)
        losses = [f"{len(now.who(side, w))} {w}" for w in WORDS[:3] if now.who(side, w)]
        assert f"\n{', '.join(losses) or 'no losses'}\n" in screen
    assert ("\nNothing\n" in screen) <= (not session.setup.options.pay)


def assert_kept(session, side, prompt, option):
    """That the finished battle gave what this button said."""
    facts, state = Facts(session), session.state
    if prompt == "combat":
        for army, span in zip(
            (side, 1 - side), re.findall(r"\d(?:–\d)?", option.detail), strict=True
        ):
            dies_on = {c.dies_on for c in state.fight.sides[army].casualties if c.down}
            promised = set(range(int(span[0]), int(span[-1]) + 1))
            if any((e.side, e.order.name) == (army, "bring") for e in session.events(Ordered)):
                promised.add(BROUGHT_IN_RATE)  # a later order has made a promise of its own
            assert dies_on <= promised, option
    elif prompt == "aftermath":
        table_rp = state.outcome.sides[side].rp - session.setup.options.pay
        assert table_rp == option.detail.startswith("+1 RP")
        healed = re.match(r"(\d+) soldiers? healed", plainly(session, option.detail))
        assert len(facts.who(side, "healed")) == (int(healed[1]) if healed else 0)
        if left := re.search(r"abandon (.*)", option.detail):
            facts.assert_names(left[1], side, "left behind")
        else:
            assert not facts.who(side, "left behind")


def worth_offering(session, side, option):
    """Going without the RP must heal or save somebody."""
    if option.value not in ("heal", "neither"):
        return True
    if option.value == "heal":
        return bool(Facts(session).who(side, "injured"))
    other = next(other for other in session.prompt.options if other.value == "rp")
    return "abandon " in other.detail and "abandon nobody" not in other.detail


@pytest.mark.parametrize("seed", range(36))
def test_what_is_told_and_promised_is_what_happened(client, store, seed):
    session, mix = random_battle(store, seed)
    gone, promises = [], []
    while not session.over:
        if session.prompt.id != "aftermath" and mix.below(3):
            facts, side = Facts(session), mix.below(2)
            was = mix.pick(sorted(facts.who(side, "dead", "injured") or facts.soldiers[side]))
            gone.append(was)
            session.act(Do("rename", (was, f"Newname{len(gone)}")))
        if session.prompt.id == "regroup":
            assert_told(client, session, gone)
        side = (session.rules.waiting(session.state) or (None, 0))[1]
        assert all(worth_offering(session, side, option) for option in session.prompt.options)
        promises.append((side, session.prompt.id, mix.pick(session.prompt.options)))
        session.act(promises[-1][2].value)
    assert_told(client, session, gone)
    for promise in promises:
        assert_kept(session, *promise)


@pytest.mark.parametrize(("totals", "idle"), [((12, 2), "heal"), ((2, 12), "neither")])
def test_with_nobody_injured_only_the_rp_is_offered_but_the_other_answer_stands(totals, idle):
    table = Table(battle(unit(), unit(), pay=False)).say("go", 2, 2, "go", *totals, "go", 8, 2)
    assert [option.value for option in table.prompt.options] == [table.prompt.default] == ["rp"]
    assert table.say(idle).state.outcome.sides[0].rp == 0


@pytest.mark.parametrize(
    ("enemy", "stakes"),
    [
        ({"automatic": True}, "death rate 2, enemy's 2"),
        ({"automatic": True, "doctrine": "aggressive"}, "death rate 3, enemy's 3"),
        ({}, "death rate 2–3, enemy's 2–3"),
    ],
)
def test_the_death_rates_on_a_button_allow_for_an_enemy_who_chooses_second(enemy, stakes):
    setup = battle(unit(1, weapon(24)), force(unit(), name="Blue", **enemy), ORIGINAL)
    assert Table(setup).say("go", 2, 2, "go", 7, 9).prompt.options[0].detail == stakes


def test_a_rename_to_the_same_name_is_not_told(store):
    session, _ = random_battle(store, 1)
    name = next(session.setup.forces[0].soldiers).name
    session.act(Do("rename", (name, name)))
    assert journal(session) == []
