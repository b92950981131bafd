"""Holds what a warband's or a platoon's campaign told and promised to what then happened."""

import re
from collections import Counter, defaultdict
from itertools import pairwise

from lonegeneral.content.lines import load_lines
from lonegeneral.engine.slots import inline
from lonegeneral.rules.campaign import events as facts
from lonegeneral.rules.campaign.enemy import message
from lonegeneral.rules.campaign.missions import crews
from lonegeneral.rules.campaign.missions.events import CameBack, FateRolled, SetOut, TankHarmed
from lonegeneral.rules.campaign.operations.events import Concluded, Undertaken
from lonegeneral.rules.campaign.operations.sequels import assets_in
from lonegeneral.rules.campaign.rules import CampaignRules
from lonegeneral.rules.pool.state import WINS
from lonegeneral.rules.tracks.track import filled_boxes
from lonegeneral.story.blocks import Bullets, Heading, Paragraph
from lonegeneral.story.campaign import CampaignTeller, lines
from lonegeneral.story.campaign.chronicle import chronicle
from tests.campaign.helpers import UNTUNED_CLOCK, mentions

_EDGE = r"[-+]\d+ (?:on the clock|dice|suits?)|\d of (?:theirs|ours) held up|enemy [-+]\d+%"


def edges_in(text):
    """The Recon and the Combat that these words promise."""
    found = Counter()
    for edge in re.findall(_EDGE, text.replace("−", "-")):
        amount = int(re.search(r"[-+]?\d+", edge)[0])
        if "clock" in edge or "held up" in edge:
            found["recon"] += -amount if "ours" in edge else amount
        elif "enemy" not in edge:
            found["combat"] += amount // 3 if "dice" in edge else amount
    return found


class MissionWitness:
    """Reads a campaign's steps. `kinds` are the fates and the ways to play that it met."""

    def __init__(self, setup, steps):
        self.setup, self.steps, self.rules = setup, steps, CampaignRules(setup)
        self.dropped, self.kinds, self.cards = set(), set(), []
        self.owed, self.inspired, self.absent = defaultdict(Counter), Counter(), set()
        for before, step in pairwise(steps):
            self.check(before.state, step)

    def check(self, before, step):
        state = step.state
        told = CampaignTeller(self.setup).at(state).tell_all(step.events)
        for event, said in zip(step.events, told, strict=True):
            match event:
                case facts.Renamed(old):
                    self.dropped.add(old)
                    continue
                case facts.Told():
                    self.story(event, before, state)
                case Undertaken():
                    self.undertaken(event, before, state)
                case SetOut():
                    self.set_out(event.mission, before)
                case facts.Fought():
                    self.fought(event.summary, before, state)
                case Concluded():
                    self.concluded(event.fork, step)
            self.assert_current(" ".join(said))
        self.assert_current(repr(self.rules.prompt(state)))
        if state.phase == "muster":
            self.assert_current(message(state))

    def assert_current(self, text):
        ready = self.setup.warband.setting.figure if self.setup.warband else ()
        for kind in sorted((figure.name for figure in ready), key=len, reverse=True):
            text = text.replace(kind, "")
        stale = [name for name in self.dropped if mentions(text, name)]
        assert not stale, (stale, text)

    def story(self, told, before, state):
        """Each effect that is told was on the button, and has come about or is noted as owed."""
        effects = lines.outcome(self.setup, told)[1]
        if told.die is None:
            assert effects == self.rules.prompt(before).options[told.choice].detail
        names = ((n, who.id) for who in told.scene.cast.values() for n in _names_of(who))
        cast, paid = {name.lower(): soldier for name, soldier in names}, 0
        for effect in effects.lower().replace("−", "-").split(", "):
            if found := re.fullmatch(r"([-+]\d+) (?:loot|salvage)", effect):
                paid = int(found[1])
            elif found := re.fullmatch(r"our fate rolls ([-+]\d)", effect):
                self.owed[state.battle]["fate"] += int(found[1])
            elif found := re.fullmatch(r"better quality for (.*)|(.*) can take 1.*", effect):
                self.inspired[cast[found[1] or found[2]]] += 1
            elif found := re.fullmatch(r"(.*) misses the (?:mission|battle)", effect):
                self.absent.add(cast[found[1]])
            elif found := re.fullmatch(r"(.*) is promoted", effect):
                assert cast[found[1]] in state.to_promote
            elif found := re.fullmatch(r"(.*) comes back", effect):
                assert state.find(cast[found[1]]) and not before.find(cast[found[1]])
            elif found := re.fullmatch(r"(.*) (is injured|heals?|is damaged|is repaired)", effect):
                worse = found[2] in ("is injured", "is damaged")
                who = None if found[1] in ("all injured", "every tank") else cast[found[1]]
                assert [_harmed(s, who, found[2]) for s in (before, state)] == [not worse, worse]
        self.owed[state.battle].update(edges_in(effects))
        assert state.purse - before.purse == paid

    def undertaken(self, event, before, state):
        self.cards = [o.detail.replace("−", "-") for o in self.rules.prompt(before).options]
        card = self.cards[event.fork.taken]
        advance = re.search(r"Paid now: (\d+)", card)
        assert state.purse - before.purse == (int(advance[1]) if advance else 0)
        self.owed[state.battle].update(edges_in(re.split("Paid now|To gain", card)[0]))

    def concluded(self, fork, step):
        state, events = step.state, step.events
        won = self.cards[fork.taken].partition("To gain: ")[2].partition("If passed")[0] * fork.won
        passed = [c.partition("If passed over: ")[2] for c in self.cards]
        del passed[fork.taken]
        promises = " ".join([won, *passed])
        paid = [e.points for e in events if isinstance(e, facts.Paid) and e.source == "operation"]
        assert paid == [int(n) for n in re.findall(r"([-+]\d+) (?:loot|salvage)", promises)]
        for edges, battle in re.findall(rf"((?:(?:{_EDGE}),? )+)in \w+ (\d+)", promises):
            self.owed[int(battle)].update(edges_in(edges))
        gear = [e.wargear for e in events if isinstance(e, facts.Equipped) and e.how == "won"]
        assert gear == [name for name in self.setup.price if f"{name} (" in won]
        assert "come back" not in won or not state.missing
        assert "for good" not in promises or all(m.battle == fork.battle for m in state.missing)
        assert "injured heal" not in won or not any(s.injured for _, s in state.roll_call())
        assert "is repaired" not in won or not any(q.is_damaged for q in state.squads)

    def set_out(self, mission, state):
        """The game has what was promised, and everybody as the roster has them."""
        setup, owed = self.setup, self.owed[state.battle].copy()
        ranks = {name: state.find(soldier) for name, soldier in mission.ours.items()}
        if any(s.orders not in ("away", "reserve") for _, s in state.mounted()):
            assert not self.absent & set(mission.ours.values())
        for name in {name for _, soldier in ranks.values() for name in soldier.boons}:
            owed.update(edges_in(setup.benefit[name].text))
            owed["recon"] += "theirs is held up" in setup.benefit[name].text
        for _, asset in assets_in(setup, state, state.battle):
            owed.subtract(recon=asset.recon, combat=asset.combat)
        (self.figures if mission.pool else self.tanks)(mission, ranks, owed)
        self.inspired, self.absent = Counter(), set()

    def figures(self, mission, ranks, owed):
        game, terms = mission.pool.setup, self.setup.warband
        twist = next(t for t in terms.book.twist if game.scenario.twist.startswith(f"{t.name}."))
        spare = max(0, owed["combat"] - (20 - twist.pool) // 3)
        assert game.scenario.pool == max(0, twist.pool + 3 * (owed["combat"] - spare))
        assert game.scenario.clock.limit == UNTUNED_CLOCK + owed["recon"] + spare
        profiles = {figure.name: figure for figure in game.setting.figure}
        for name, (squad, soldier) in ranks.items():
            perks, usual = self.setup.perks(soldier), terms.figures[squad.recruit]
            wounds = (usual.wounds or terms.setting.out_at) + sum(perk.wounds for perk in perks)
            wounds = min(20, max(1, wounds - soldier.injured) + self.inspired[soldier.id])
            assert profiles[name].wounds == wounds
            assert {*usual.rules, *(p.rule.name for p in perks if p.rule)} <= {
                *profiles[name].rules
            }
        self.kinds.add(("figures", game.miniatures))

    def tanks(self, mission, ranks, owed):
        (ours, theirs), state = mission.tanks.setup.scenario.side, mission.tanks.state
        suits = filled_boxes(*crews.command(self.setup, list(ranks.values()))) + owed["combat"]
        assert len(ours.suits) == max(0, min(3, suits))
        recon = owed["recon"] + max(0, suits - 3)
        for force, late in ((ours, -recon), (theirs, recon)):
            assert sum(m.reserve for m in force.tank) == max(0, min(late, len(force.tank) - 1))
        for member in ours.tank:
            squad, soldier = ranks[member.name]
            assert state.tank(member.name).damage == (squad.tank if squad.is_damaged else None)
            quality = crews.trained_quality(self.setup, soldier) + soldier.injured
            assert member.quality == max(2, min(5, quality - self.inspired[soldier.id]))
        self.kinds.add(("tanks", bool(state.table), bool(state.bots)))

    def fought(self, summary, before, state):
        """Each fate that was told is what became of them."""
        events = self.events_of(summary.battle)
        (mission,) = (event.mission for event in events if isinstance(event, CameBack))
        fates = [event for event in events if isinstance(event, FateRolled)]
        assert {fate.soldier for fate in fates} == {mission.ours[n] for n in _down(mission)}
        healed = self.setup.theatre.operation[before.operation].reward.heal and summary.won
        scarred = {e.soldier for e in events if isinstance(e, facts.Scarred) and e.place}
        assert scarred == {fate.soldier for fate in fates if fate.verdict == "scarred"}
        for fate in fates:
            was, now = before.find(fate.soldier)[1], state.find(fate.soldier)
            own = sum(perk.fate for perk in self.setup.perks(was)) - was.injured
            if mission.tanks:
                (name,) = (name for name, soldier in mission.ours.items() if soldier == was.id)
                bailed = mission.tanks.state.tank(name).status == "abandoned"
                own += 2 if bailed else -mission.blow(name).exploded
            assert fate.modifier == own + self.owed[summary.battle]["fate"]
            assert (now is None) == (fate.verdict in ("dead", "taken"))
            assert (fate.verdict == "taken") == any(m.soldier.id == was.id for m in state.missing)
            if now and not healed:
                assert now[1].injured == (was.injured or fate.verdict != "shaken")
            self.kinds.add(fate.verdict)

    def events_of(self, battle):
        """From setting out to the result."""
        events = [event for step in self.steps for event in step.events]
        starts = [at for at, event in enumerate(events) if isinstance(event, SetOut)]
        return events[starts[battle - 1] : [*starts, None][battle]]

    def check_chronicle(self):
        events = [event for step in self.steps for event in step.events]
        state, parts = self.steps[-1].state, [["", ""]]
        for block in chronicle(self.setup, state, events):
            if isinstance(block, Heading) and block.level == 2:
                parts.append([block.text, ""])
            elif isinstance(block, Paragraph | Bullets):
                parts[-1][1] += " ".join(getattr(block, "items", None) or [block.text]) + " "
        chapters = [part for part in parts if re.match(r"\d+\. ", part[0])]
        fought = [event.summary for event in events if isinstance(event, facts.Fought)]
        for (heading, text), summary in zip(chapters[: len(fought)], fought, strict=True):
            self.chapter(heading, text, summary)
        rolls = dict(parts)
        self.assert_current(rolls["The end"] + rolls["Roll of honour"].partition(":")[0])
        dead = [e.soldier.name for e in events if isinstance(e, facts.Lost) and e.how == "dead"]
        assert not dead or f"{len(dead)} dead, and" in rolls["Memorial"]
        assert all(mentions(rolls["Memorial"], name) for name in dead)
        assert not any(mentions(rolls["Memorial"], s.name) for _, s in state.roll_call())

    def chapter(self, heading, text, summary):
        events = self.events_of(summary.battle)
        (mission,) = (event.mission for event in events if isinstance(event, CameBack))
        wordings = load_lines("human", self.setup.system)

        def says(*topics):
            return any(
                re.search(".+?".join(map(re.escape, re.split(r"\{\w+\}", wording))), text)
                for topic in topics
                for wording in wordings[topic]
                if len(re.sub(r"\{\w+\}", "", wording)) > 12 or "{" not in wording
            )

        if mission.pool:
            result = "victory" if mission.pool.state.ending in WINS else "defeat"
        else:
            result = {0: "victory", 1: "defeat", None: "draw"}[mission.tanks.state.result.winner]
        assert heading.endswith(result)
        assert says(result)
        assert not (_down(mission) and says("untouched"))
        assert mission.commander or not says("showdown")
        renamed = {e.old for e in events if isinstance(e, facts.Renamed)}
        named = [e.soldier.name for e in events if isinstance(e, facts.Lost) and e.battle]
        named += [e.tank for e in events if isinstance(e, TankHarmed)]
        for name in {*_down(mission), *named[: len(summary.fallen)]} - renamed:
            assert mentions(text, name) or mentions(text, inline(name)), (name, text)


def _down(mission):
    """Those of ours who were put out, by the game's own state."""
    if mission.tanks:
        return [tank.name for tank in mission.tanks.state.tanks if tank.lost and not tank.side]
    pairs = zip(mission.pool.setup.members, mission.pool.state.figures, strict=True)
    return [figure.name for member, figure in pairs if member.mine and figure.status == "out"]


def _names_of(who):
    return who.short, who.name, who.squad


def _harmed(state, who, effect):
    """Whether they or, with nobody named, any are injured; or the same of damage."""
    pairs = [pair for pair in state.roll_call() if who in (None, pair[1].id)]
    of_tanks = effect in ("is damaged", "is repaired")
    return any(squad.is_damaged if of_tanks else soldier.injured for squad, soldier in pairs)
