"""A warband's campaign: generated missions of Deck and Pool, and figures that learn.

Manual: histories.md, "A warband".
"""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from lonegeneral.engine.commands import Command
from lonegeneral.engine.dice import Dice, Stream
from lonegeneral.engine.errors import InputError
from lonegeneral.engine.events import Event
from lonegeneral.engine.slots import inline
from lonegeneral.engine.text import a, listing, shortened
from lonegeneral.rules.campaign import enemy, muster
from lonegeneral.rules.campaign.content import Benefit, Perk
from lonegeneral.rules.campaign.ledger import Ledger
from lonegeneral.rules.campaign.missions.state import Blow, Mission, PoolGame
from lonegeneral.rules.campaign.missions.system import Brief, System
from lonegeneral.rules.campaign.naming import nth, place
from lonegeneral.rules.campaign.operations.sequels import in_hand
from lonegeneral.rules.campaign.result import EnemyCasualty, Winner
from lonegeneral.rules.campaign.setup import USUAL_BATTLES, CampaignSetup
from lonegeneral.rules.campaign.state import CampaignState, Soldier, Squad
from lonegeneral.rules.campaign.vocabulary import DICE_A_POINT
from lonegeneral.rules.pool.checks import LONGEST_NAME
from lonegeneral.rules.pool.events import Acted, SetBack, Wounded
from lonegeneral.rules.pool.loop import STARTING_POOL
from lonegeneral.rules.pool.missions.balancing import Gauge
from lonegeneral.rules.pool.missions.book import ALLY, MissionBook
from lonegeneral.rules.pool.missions.building import build
from lonegeneral.rules.pool.missions.plan import MissionRequest, Plan, strongest
from lonegeneral.rules.pool.naming import join
from lonegeneral.rules.pool.rules import PoolRules
from lonegeneral.rules.pool.scenario import WIN_RATES, middle_of
from lonegeneral.rules.pool.setting import RANGES, Act, Profile, Setting
from lonegeneral.rules.pool.specials import SpecialRule, set_off_by
from lonegeneral.rules.pool.state import WINS, PoolSetup

EVEN_CHANCE = 0.7
"""How often the warband, as it set out, wins a mission against an enemy of its own size."""
STEEPNESS = 4.0
"""The power of the enemy's size by which the odds of that fall."""
LEAST_CHANCE, MOST_CHANCE = 0.08, 0.92
PAY_FOR_A_WIN = 1
FEWEST_HENCHMEN = 3
"""With this many other enemies, the strongest is kept for the villain's own mission."""
SHORTEST_CLOCK = 3
FULLEST_POOL = 2 * STARTING_POOL
_SUFFERED = ("is_attacked", "is_hit", "falls")
_FLAWS = (("is_hit", "worsen"), ("hits", "soften"))


def price(setting: Setting, figure: Profile) -> int:
    """In loot."""
    extras = len(figure.rules) + len(figure.skills) + bool(figure.range)
    return 10 + 3 * (figure.wounds or setting.out_at) + 3 * extras


class WarbandSystem(System):
    rules = PoolRules
    ways = (Command("table", "Play it with miniatures"),)

    def __init__(self, setup: CampaignSetup) -> None:
        super().__init__(setup)
        assert setup.warband
        self.terms = setup.warband

    # Making a mission

    def request(self, state: CampaignState) -> MissionRequest:
        """The job in hand, for the warband as it set out."""
        setup, terms, job = self.setup, self.terms, in_hand(self.setup, state)
        assert job
        foes = terms.enemy.figure
        if state.commander and enemy.is_showdown(setup, state.battle):
            leader = state.commander.name
        else:
            turn = state.battle * len(state.war.forks[-1].offers) + (state.war.forks[-1].taken or 0)
            leader = nth(setup, state, setup.theirs.names.warbands, turn)
            if len(foes) > FEWEST_HENCHMEN:
                foes = tuple(f for f in foes if f is not strongest(terms.setting, foes))
        return MissionRequest(
            Stream((terms.seed, job.id, state.fought // USUAL_BATTLES)).below(2**48),
            terms.setting,
            terms.warband,
            replace(terms.enemy, figure=foes),
            self.book(state),
            setup.difficulty,
            job.terms.objective,
            leader=_figure_name(leader),
            stats=terms.stats,
        )

    def book(self, state: CampaignState) -> MissionBook:
        """With the site that the campaign has come to, and words that the last mission had not."""
        book, here = self.terms.book, place(self.setup, state, state.battle)
        return replace(
            book,
            site=tuple(site for site in book.site if inline(site.name).startswith(here))[:1],
            openings=(nth(self.setup, state, book.openings, state.battle),),
            clock=(book.clock[(state.shuffle_seed + state.battle) % len(book.clock)],),
        )

    def plan(self, state: CampaignState) -> Plan:
        """The same job for those who take the field. A lone figure may be given another."""
        asked = self.request(state)
        if not (ranks := self.in_the_field(state)):
            plan = asked.plan()
            return replace(plan, slots=plan.slots | {ALLY: "one of us"})
        rules = dict(asked.setting.rules)
        figures = join(tuple(self._figure(state, *pair, rules) for pair in ranks))
        setting = replace(asked.setting, rule=tuple(rules.values()))
        warband = replace(asked.warband, figure=figures)
        for objective, twist in ((asked.objective, asked.plan().twist.name), (asked.objective, "")):
            with suppress(InputError):
                return replace(
                    asked, setting=setting, warband=warband, objective=objective, twist=twist
                ).plan()
        return replace(asked, setting=setting, warband=warband, objective="").plan()

    def profile(self, squad: Squad, soldier: Soldier) -> Profile:
        """A figure with all that it has learned and carries, and its injury."""
        usual, perks = self.terms.figures[squad.recruit], self.setup.perks(soldier)
        wounds = (usual.wounds or self.terms.setting.out_at) + sum(perk.wounds for perk in perks)
        learned = (perk.rule.name for perk in perks if perk.rule)
        return replace(
            usual,
            name=_figure_name(soldier.name),
            wounds=_within_range(wounds - soldier.injured),
            rules=tuple(dict.fromkeys((*usual.rules, *learned))),
        )

    def _rules(self, soldier: Soldier) -> dict[str, SpecialRule]:
        """The setting's, and those of the soldier's gear."""
        own = {perk.rule.name: perk.rule for perk in self.setup.perks(soldier) if perk.rule}
        return self.terms.setting.rules | own

    def _figure(
        self, state: CampaignState, squad: Squad, soldier: Soldier, rules: dict[str, SpecialRule]
    ) -> Profile:
        """As it takes the field. The `rules` gain those of its gear."""
        rules |= self._rules(soldier)
        figure, inspired = self.profile(squad, soldier), state.modifiers.inspired.count(squad.id)
        return replace(figure, wounds=_within_range((figure.wounds or 1) + inspired))

    def chance(self, state: CampaignState) -> float:
        """That of the warband as it set out, which is what the mission is balanced to."""
        size = enemy.points_in(self.setup, state, state.battle) / self.setup.size
        odds = EVEN_CHANCE / (1 - EVEN_CHANCE) / math.pow(size, STEEPNESS)
        return round(min(MOST_CHANCE, max(LEAST_CHANCE, odds / (1 + odds))), 2)

    def game(self, state: CampaignState) -> PoolSetup:
        """The next mission. The first call for a job plays some 250 games to balance it."""
        asked, plan = self.request(state), self.plan(state)
        recon, combat = self.edges(state, (FULLEST_POOL - plan.twist.pool) // DICE_A_POINT)
        strength, clock = self._gauge(asked).for_chance(chance := self.chance(state))
        game = build(plan, strength, max(SHORTEST_CLOCK, clock + recon))
        assert game.scenario
        pool = max(0, game.scenario.pool + DICE_A_POINT * combat)
        difficulty = min(WIN_RATES, key=lambda name: abs(middle_of(name) - chance))
        return replace(game, scenario=replace(game.scenario, pool=pool, difficulty=difficulty))

    def _gauge(self, asked: MissionRequest) -> Gauge:
        """It is kept for the job, so nothing of this turn goes into it: names break ties."""
        book, gauges = self.terms.book, self.terms.gauges
        if asked.seed not in gauges:
            anywhere = replace(asked, book=replace(book, site=book.site[:1]), leader="")
            gauges[asked.seed] = Gauge(anywhere.plan())
        return gauges[asked.seed]

    def brief(self, state: CampaignState) -> Brief:
        plan = self.plan(state)
        leader, *others = (figure.name for figure in plan.enemy)
        played_by = strongest(self.terms.setting, plan.request.enemy.figure).name
        stages = (plan.named(stage.name) for stage in plan.objective.stage)
        return Brief(
            listing([f"{leader} ({played_by})", *others]),
            plan.twist.name,
            plan.told(plan.twist.told).rstrip("."),
            "To do",
            "; ".join(stage[:1].lower() + stage[1:] for stage in stages),
        )

    def begin(
        self, state: CampaignState, way: str, args: tuple[str, ...], dice: Dice
    ) -> tuple[Mission, Sequence[Event]]:
        game = replace(self.game(state), miniatures=bool(way))
        assert game.scenario
        opening, events = PoolRules(game).start(dice)
        ranks = zip(game.scenario.player, self.in_the_field(state), strict=True)
        leader = game.scenario.enemy[0].called
        mission = Mission(
            state.battle,
            leader,
            enemy.points_in(self.setup, state, state.battle),
            {placed.called: soldier.id for placed, (_, soldier) in ranks},
            leader if enemy.is_showdown(self.setup, state.battle) else "",
            pool=PoolGame(game, opening),
        )
        return mission, events

    # Reading its result

    def blows(self, events: Sequence[Event]) -> Iterator[Blow]:
        """A figure that falls in its own action is put down to its target."""
        acted = None
        for event in events:
            if isinstance(event, Acted | SetBack):
                acted = event if isinstance(event, Acted) else None
            elif isinstance(event, Wounded) and event.wounds >= event.out_at:
                own = acted and acted.figure == event.figure
                yield Blow(event.figure, (acted.target if own else acted.figure) if acted else "")

    def winner(self, mission: Mission) -> Winner:
        assert mission.pool
        return "us" if mission.pool.state.ending in WINS else "enemy"

    def down(self, mission: Mission) -> dict[str, int]:
        assert mission.pool
        figures = mission.pool.state.figures
        return {f.name: 0 for f in figures if f.status == "out" and f.name in mission.ours}

    def fallen_foes(self, mission: Mission) -> list[str]:
        assert mission.pool
        figures = mission.pool.state.figures
        return [f.name for f in figures if f.status == "out" and f.name not in mission.ours]

    def called(self, mission: Mission, foe: str) -> str:
        assert mission.pool
        if foe in mission.ours or all(figure.name != foe for figure in mission.pool.state.figures):
            return ""
        ready = any(figure.name == foe for figure in self.terms.setting.figure)
        return a(foe) if ready and foe != mission.enemy else inline(foe)

    def stranded(self, mission: Mission) -> list[str]:
        """A captive who was never freed."""
        assert mission.pool
        pairs = zip(mission.pool.setup.members, mission.pool.state.figures, strict=True)
        held = [f.name for m, f in pairs if m.mine and m.placed.after and f.status == "waiting"]
        return [] if self.winner(mission) == "us" else held

    def enemy_losses(self, mission: Mission) -> Iterator[EnemyCasualty]:
        assert mission.pool
        game = mission.pool
        for member, figure in zip(game.setup.members, game.state.figures, strict=True):
            if figure.status == "out" and not member.mine:
                yield EnemyCasualty(
                    figure.name,
                    price(self.terms.setting, member.profile),
                    "dead",
                    mission.ours.get(mission.blow(figure.name).by),
                    commander=figure.name == mission.commander,
                )

    def pay(self, won: bool) -> int:
        return PAY_FOR_A_WIN * won

    # Advancement

    def gains(self, state: CampaignState, squad: Squad, soldier: Soldier, perk: Perk) -> bool:
        figure = self.profile(squad, replace(soldier, injured=False))
        tougher = perk.wounds and figure.wounds != RANGES["wounds"][1]
        learns = perk.rule and self._can_use(figure, self._rules(soldier), perk.rule)
        return bool(perk.fate or tougher or learns)

    def _can_use(self, figure: Profile, rules: dict[str, SpecialRule], rule: SpecialRule) -> bool:
        """It comes up, against these enemies, and does the figure good."""
        setting = self.terms.setting
        if rule.name in figure.rules or (rule.needs_stats and not self.terms.stats):
            return False
        actors = self.terms.enemy.figure if rule.when in _SUFFERED else (figure,)
        acts = [
            act
            for actor in actors
            for act in setting.acts_of(actor)
            if act.does == set_off_by(rule.when) and rule.action in ("", act.name)
        ]
        if (rule.when, rule.effect) == ("hits", "worsen"):
            had = [rules[name] for name in figure.rules]
            acts = [act for act in acts if _usual_rung(setting, had, act) < len(setting.wound) - 1]
        return bool(acts) and _is_a_boon(rule)

    def in_order(self, state: CampaignState, benefits: list[Benefit]) -> list[Benefit]:
        """A special rule comes first, and whatever is new to the warband before what is not."""
        known = {
            name
            for squad, soldier in state.roll_call()
            for name in (*self.profile(squad, soldier).rules, *soldier.benefits)
        }
        ranked = sorted(benefits, key=lambda benefit: benefit.name in known)
        special = [benefit for benefit in ranked if benefit.perk and benefit.perk.rule][:1]
        return special + [benefit for benefit in ranked if benefit not in special]

    def recruit(self, ledger: Ledger, recruit: int, vacancy: Squad | None = None) -> None:
        if vacancy:
            ledger.enlist(vacancy, [0], "replaced")
        else:
            muster.buy(ledger, recruit)


def _is_a_boon(rule: SpecialRule) -> bool:
    if rule.effect == "hurt_self" or (rule.when, rule.effect) in _FLAWS:
        return False
    return (rule.amount > 0) != (rule.when == "is_attacked")


def _usual_rung(setting: Setting, rules: Sequence[SpecialRule], act: Act) -> int:
    """How far up the ladder of wounds every hit with this attack is, for one with these rules."""
    return setting.rung(act) + sum(
        rule.amount
        for rule in rules
        if (rule.when, rule.effect, rule.only) == ("hits", "worsen", "always")
        and rule.action in ("", act.name)
        and not rule.once
    )


def _figure_name(name: str) -> str:
    """As Deck and Pool can take it."""
    return shortened(" ".join(name.replace("|", "/").split()), LONGEST_NAME)


def _within_range(wounds: int) -> int:
    low, high = RANGES["wounds"]
    return max(low, min(high, wounds))
