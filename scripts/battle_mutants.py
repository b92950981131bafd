"""The ways in which `mutate_battle` takes one rule out of one engine."""

from dataclasses import dataclass

from lonegeneral.rules.battle.compiled import compile_battle
from tests.lab.guards import FIXED_RULES, without

FOLDERS = {"batch": "lab/battle", "step": "rules/battle"}
_GUARD_TESTS = "tests/lab/test_battle_guards.py"


@dataclass(frozen=True)
class Mutant:
    """In one `file` of an engine's folder, `old` becomes `new`. The test of `guard` must fail."""

    guard: str
    engine: str
    file: str
    old: str
    new: str
    other_test: str = ""

    @property
    def rule(self):
        return self.guard if self.guard in FIXED_RULES else self.guard.split()[0]

    @property
    def path(self):
        return f"lonegeneral/{FOLDERS[self.engine]}/{self.file}"

    @property
    def test(self):
        name = (
            "test_both_engines_hold_that"
            if self.guard in FIXED_RULES
            else "test_both_engines_apply"
        )
        return self.other_test or f"{_GUARD_TESTS}::{name}[{self.guard}]"

    @property
    def edits_rule(self):
        """Whether it edits the engine's code for the rule, and not the numbers that it reads."""
        return compiled_without.__name__ not in self.new


_compiled = {}


def compiled_without(setup, rule):
    """What a mutant reads in place of the battle's numbers. The set-up is kept, to pin its id."""
    if id(setup) not in _compiled:
        _compiled[id(setup)] = setup, compile_battle(without(setup, rule))
    return _compiled[id(setup)][1]


def edit(guard, batch, step):
    """Each engine's own code for a rule, as (file, old, new)."""
    return [Mutant(guard, "batch", *batch), Mutant(guard, "step", *step)]


def withhold(guard):
    """For a rule that compiling folds into other numbers: one engine reads numbers that lack it."""

    def numbers(rules):
        module = f"__import__('importlib').import_module({__name__!r})"
        return f"{module}.{compiled_without.__name__}({rules}.setup, {guard.split()[0]!r})"

    return edit(
        guard,
        ("forecast.py", "fight(rules.compiled", f"fight({numbers('rules')}"),
        ("rules.py", "resolve(self.compiled", f"resolve({numbers('self')}"),
    )


def forced(guard, condition, value, batch_file, step_file, step_options="compiled.options"):
    """Each engine's test of a house rule always gives `value`."""
    return edit(
        guard,
        (batch_file, f"compiled.options.{condition}", str(value)),
        (step_file, f"{step_options}.{condition}", str(value)),
    )


def breaking(guard, value):
    """Both engines ask the compiled battle whether to stop: one asks a battle that is not so."""
    stand_in = f"__import__('types').SimpleNamespace(breaking={value}, objective=None)"
    change = VOLLEY, "compiled.stops(", f"type(compiled).stops({stand_in}, "
    return edit(guard, change, change)


VOLLEY, BATCH, ARMY, COMBAT = "exchanges.py", "batch.py", "batch_army.py", "combat.py"
_WAVES, _BACKWARDS = "for wave in EXCHANGES[exchange]:", "for wave in EXCHANGES[exchange][::-1]:"
_FOLDED = (
    *("hit", "versatile", "sure", "no_regeneration", "limited", "assault", "attacks", "spells"),
    *("tough", "save", "armor", "fortified", "evade", "fast", "transport", "impact", "ravage"),
    *("success=above", "success=meets", "tough=off", "traits=on", "traits=off"),
)

MUTANTS = [
    *(mutant for guard in _FOLDED for mutant in withhold(guard)),
    *edit(
        "hit for some",
        (VOLLEY, "volley.hit_bonus,", "[0] * len(volley.attackers),"),
        (VOLLEY, " - volley.hit_bonus[shooter - first]", ""),
    ),
    *edit(
        "hit in the single fight",
        (BATCH, "m.attack_on", "side.squads[m.squad].profile.unit.quality"),
        ("single.py", "model.attack_on", "army.side.squads[model.squad].profile.unit.quality"),
    ),
    *edit(
        "hits_on",
        (VOLLEY, 'self.number("hit_on")', "volley.strike.quality"),
        (VOLLEY, "raw = shot.hit_on", "raw = volley.strike.quality"),
    ),
    *edit(
        "ap",
        (VOLLEY, "self.number(save)", "theirs.army.targets[0].profile.defense"),
        (VOLLEY, "self._save(save_on", "self._save(army.side.squads[squads[0]].profile.defense"),
    ),
    *edit(
        "six_hit",
        (VOLLEY, 'self.number("six_hits")', "0"),
        (VOLLEY, "self.shot.six_hits", "0"),
    ),
    *edit(
        "six_attack",
        (VOLLEY, 'self.number("six_attacks")', "0"),
        (VOLLEY, "self.shot.six_attacks", "0"),
    ),
    *edit(
        "six_ap",
        (VOLLEY, '"six_save_on"', '"save_on"'),
        (VOLLEY, "(self.sixes, shot.six_save_on)", "(self.sixes, shot.save_on)"),
    ),
    *edit("blast", (VOLLEY, 'self.number("blast")', "1"), (VOLLEY, "min(shot.blast", "min(1")),
    *edit("deadly", (VOLLEY, 'self.number("deadly")', "1"), (VOLLEY, "self.shot.deadly", "1")),
    *edit("bane", (VOLLEY, 'self.number("bane")', "0"), (VOLLEY, "self.shot.bane", "False")),
    Mutant("bane with shred", "batch", VOLLEY, " * (1 + bane / 6)", ""),
    *edit("shred", (VOLLEY, 'self.number("shred")', "0"), (VOLLEY, "self.shot.shred", "0")),
    *edit(
        "takedown",
        (VOLLEY, "if volley.takedown", "if False"),
        (VOLLEY, "if volley.takedown", "if False"),
    ),
    *edit(
        "ravage",
        (VOLLEY, "self.volley.strike.no_save", "False"),
        (VOLLEY, "self.shot.no_save", "False"),
    ),
    *edit(
        "ravage",
        (VOLLEY, "volley.strike.fixed", "False"),
        (VOLLEY, "if shot.fixed else self.compiled", "if False else self.compiled"),
    ),
    *edit(
        "save for some",
        (VOLLEY, "model.save_bonus", "0"),
        (VOLLEY, " - save_bonus", ""),
    ),
    *edit(
        "save in the single fight",
        (BATCH, "m.defense_on", "side.squads[m.squad].profile.defense"),
        ("single.py", "model.defense_on", "army.side.squads[model.squad].profile.defense"),
    ),
    *edit(
        "regeneration",
        (VOLLEY, 'self.number("regeneration")', "NEVER"),
        (VOLLEY, "self.shot.regeneration == NEVER", "True"),
    ),
    *edit(
        "hidden",
        (VOLLEY, "mode in group.hidden", "False"),
        (VOLLEY, "mode not in every[n].hidden", "True"),
    ),
    *withhold("first"),
    *withhold("slow"),
    *edit("first", (VOLLEY, _WAVES, _BACKWARDS), (VOLLEY, _WAVES, _BACKWARDS)),
    *edit(
        "scout",
        ("openings.py", 'first.bonus("recon")', "0"),
        ("rules.py", "if m.roll == phase", 'if m.roll == phase and m.name != "Scouts"'),
    ),
    Mutant(
        "slippery",
        "step",
        "aftermath.py",
        " and not m.slippery",
        "",
        "tests/battle/test_effects.py::test_the_effect_moves_the_odds_the_right_way[slippery]",
    ),
    Mutant(
        "slippery",
        "batch",
        BATCH,
        "at_risk[[m.slippery for m in models]] = False",
        "pass",
        "tests/lab/test_battle_guards.py::test_both_engines_leave_the_same_soldiers_behind_unless",
    ),
    *edit("steady", (BATCH, "model.shaken_on", "5"), (COMBAT, "model.shaken_on", "5")),
    *edit(
        "fear",
        (BATCH, "verdict.fear_bonus(ours.fear(), theirs.fear())", "0"),
        (COMBAT, "verdict.fear_bonus(*fear)", "0"),
    ),
    *edit(
        "survive",
        (BATCH, "verdict.dies_on(rate, d)", "verdict.dies_on(rate, 0)"),
        (COMBAT, "verdict.dies_on(rate, model.death)", "verdict.dies_on(rate, 0)"),
    ),
    *edit(
        "success=meets with a natural 1",
        (VOLLEY, "compiled.need(raw)", "max(raw, 1)"),
        (VOLLEY, "need, die = self.compiled.need(raw)", "need, die = max(raw, 1)"),
    ),
    *edit(
        "success=meets with a natural 6",
        (VOLLEY, "compiled.need(raw)", "max(raw, 2)"),
        (VOLLEY, "else self.compiled.need(raw)", "else raw"),
    ),
    *edit(
        "success=meets with a natural 1 in the single fight",
        (BATCH, "np.int8(compiled.lowest)", "np.int8(1)"),
        ("single.py", "compiled.need(model.defense_on", "max(1, model.defense_on"),
    ),
    *forced("combat=single", 'combat == "single"', False, BATCH, COMBAT),
    *forced("combat=exchanges", 'combat == "single"', True, BATCH, COMBAT),
    *edit(
        "tough=on",
        (VOLLEY, 'self.number("deadly")', "999"),
        (VOLLEY, "self.shot.deadly", "999"),
    ),
    *breaking("breaking=on", False),
    *breaking("breaking=off", True),
    *edit(
        "winner=weighed",
        (BATCH, 'compiled.options.winner == "weighed"', "False"),
        (
            COMBAT,
            '\n    if options.winner == "weighed":\n        points',
            "\n    if False:\n        points",
        ),
    ),
    *edit(
        "winner=roll",
        (BATCH, 'compiled.options.winner == "weighed"', "True"),
        (
            COMBAT,
            '\n    if options.winner == "weighed":\n        points',
            "\n    if True:\n        points",
        ),
    ),
    *forced("fates=one-die", 'fates == "one-die"', False, BATCH, COMBAT, "options"),
    *forced("fates=per-hit", 'fates == "one-die"', True, BATCH, COMBAT, "options"),
    *edit(
        "Recon modifies attacks",
        (VOLLEY, "hit_on - ours.attack", "hit_on - 0 * ours.attack"),
        (VOLLEY, "shot.hit_on - army.attack", "shot.hit_on"),
    ),
    *edit(
        "Recon modifies saves",
        (VOLLEY, "- theirs.defense", "- 0 * theirs.defense"),
        (VOLLEY, "save_on - army.defense", "save_on"),
    ),
    *edit(
        "Recon modifies the single fight",
        (BATCH, "opening.attack[n]", "0 * opening.attack[n]"),
        ("single.py", " - army.attack", ""),
    ),
    *edit(
        "the better Recon adds to Combat",
        ("openings.py", " + better[n]", ""),
        ("rules.py", "recon_bonus(own, enemy)", "0"),
    ),
    *edit(
        "attacks shrink with the squad",
        (
            VOLLEY,
            "np.arange(len(volley.attackers) + 1)",
            "np.arange(volley.size + 1).clip(0, 1) * volley.size",
        ),
        (VOLLEY, "volley.attacks * len(attackers)", "volley.attacks * volley.size"),
    ),
    *edit(
        "targets are picked by points",
        (VOLLEY, "self.army.points[self.place]", "np.sign(self.army.points[self.place])"),
        (VOLLEY, "add_up(self._points[squad] for squad in every[n].squads)", "1.0"),
    ),
    *edit(
        "wounds run on to a hero",
        (ARMY, "if spill else", "if False else"),
        (VOLLEY, "else present\n", "else present[:1]\n"),
    ),
    *edit(
        "a Tough model at half its wounds is injured",
        (BATCH, "verdict.injured_standing(wounds[n], model.tough)", "False"),
        (COMBAT, "verdict.injured_standing(wounds, model.tough)", "False"),
    ),
    *edit(
        "a lead adds to the total",
        (BATCH, "verdict.lead_bonus(ours.share, theirs.share, options.lead_step)", "0"),
        (COMBAT, "verdict.lead_bonus(*shares, step)", "0"),
    ),
    *edit(
        "more points add to the total",
        (BATCH, "verdict.size_bonus(ours.side.points, theirs.side.points)", "0"),
        (COMBAT, "verdict.size_bonus(*points)", "0"),
    ),
    *edit(
        "a tie goes to the larger share",
        (BATCH, "fates[0].share - fates[1].share", "fates[1].share - fates[0].share"),
        (COMBAT, "sides[0].standing - sides[1].standing", "sides[1].standing - sides[0].standing"),
    ),
    *edit(
        "a tie goes to fewer points lost",
        (BATCH, "fates[1].lost() - fates[0].lost()", "fates[0].lost() - fates[1].lost()"),
        (COMBAT, "sides[1].lost - sides[0].lost", "sides[0].lost - sides[1].lost"),
    ),
]
