"""What is told agrees with the state, through renames and random choices."""

import html
import random
import re
from collections import Counter
from contextlib import suppress

import pytest

from lonegeneral.content.lines import load_lines
from lonegeneral.engine.commands import Do
from lonegeneral.engine.errors import InputError
from lonegeneral.play.session import Session
from lonegeneral.rules.campaign import events as facts
from lonegeneral.rules.campaign.enemy import message
from lonegeneral.rules.campaign.missions import fates
from lonegeneral.rules.campaign.operations.events import Concluded, Undertaken
from lonegeneral.rules.campaign.roster import fielded, worth
from lonegeneral.story.campaign import CampaignTeller, lines
from lonegeneral.story.campaign.chronicle import chronicle
from lonegeneral.story.markdown import markdown_document
from tests.campaign.helpers import Game, history_for, mentions, setup_for
from tests.campaign.mission_witness import MissionWitness
from tests.campaign.wandering import Wanderer, force_for

ARMIES = ["vigil-250", "moths-250", "briar-250", "slagworks-750"]
PROMISES = ("destroys", "a hireling", "a new order", "for good", "Recon in", "Combat in")


class Witness:
    """Plays at random, and keeps its own account of names, fates and promises."""

    def __init__(self, seed, battles=6, rules="refined"):
        self.game = Game(setup_for(ARMIES[seed % len(ARMIES)], rules, battles), seed)
        self.chance, self.teller = random.Random(seed), CampaignTeller(self.game.setup)
        self.dropped, self.dead = set(), {}
        self.promised, self.absent, self.kinds = Counter(), set(), set()
        self.cards, self.owed = [], Counter()

    def steps(self):
        while not self.game.over:
            before, prompt, action = self.game.state, self.game.prompt, self.choose()
            with suppress(InputError):
                self.game.act(action)
                self.check(before, prompt, action)
                yield action

    def choose(self):
        game, chance = self.game, self.chance
        state, dice = game.state, chance.random()
        if game.prompt.id == "orders":
            return game.runner.suggest(game.last)
        if dice < 0.25 and game.soldiers:
            staged = state.scene.cast.values() if state.scene else ()
            notable = {*state.awaited, *staged, state.commander.nemesis, *state.to_promote}
            pool = [s for s in game.soldiers if s.id in notable] or game.soldiers
            return Do("rename", (str(chance.choice(pool).id), f"Zed{game.last.number}"))
        if dice < 0.3 and state.squads:
            return Do("rename", (f"s{chance.choice(state.squads).id}", f"Band{game.last.number}"))
        spending = ("buy", "equip", "refill", "reserve", "field")
        offered = [name for name in spending if name in game.commands]
        if dice < 0.5 and offered:
            command = game.commands[chance.choice(offered)]
            return Do(command.name, tuple(chance.choice(p.options).value for p in command.params))
        return chance.choice(game.prompt.options).value

    def check(self, before, prompt, action):
        game = self.game
        for event in game.last.events:
            told = " ".join(self.teller.tell(event))
            match event:
                case facts.Renamed(old, _, soldier):
                    self.dropped |= {old} if soldier else set()
                    continue
                case facts.Told():
                    self.hold_to(event, before, prompt, action)
                case facts.Marched():
                    self.marched(event, before)
                case Undertaken():
                    self.undertaken(event, before, prompt)
                case Concluded():
                    self.concluded(event, before)
                case facts.Lost(how="dead"):
                    self.dead[event.soldier.id] = event.soldier.name
            self.assert_current(told)
        assert not self.dead.keys() & {soldier.id for soldier in game.soldiers}
        self.assert_current(repr(game.prompt))
        if game.state.phase == "muster":
            self.assert_current(message(game.state))

    def assert_current(self, text):
        assert not [name for name in self.dropped if mentions(text, name)], text

    def hold_to(self, told, before, prompt, action):
        """Each effect that is told was on the button, and has come about or is noted as owed."""
        game, state = self.game, self.game.state
        effects = lines.outcome(game.setup, told)[1]
        assert effects.lower() in prompt.options[int(action) - 1].detail.lower()
        cast = {n: who.id for who in told.scene.cast.values() for n in (who.short, who.name)}
        squads = {who.squad.removeprefix("The "): who.squad_id for who in told.scene.cast.values()}
        paid = 0
        for effect in filter(None, effects.replace("−", "-").split(", ")):
            if found := re.fullmatch(r"([-+]\d+) points", effect):
                paid = int(found[1])
            elif found := re.fullmatch(r"[-+]\d (Recon|Combat)|[Oo]ur (death) rate .*", effect):
                self.promised[found[found.lastindex].lower()] += int(re.search(r".\d", effect)[0])
            elif found := re.fullmatch(r"\+1 to hit for the (.*)", effect):
                self.promised[squads[found[1]]] += 1
            elif found := re.fullmatch(r"[Ff]ight without the (.*)", effect):
                self.absent.add(("squad", squads[found[1]]))
            elif found := re.fullmatch(r"(.*) misses the battle", effect):
                self.absent.add(("soldier", cast[found[1]]))
            elif found := re.fullmatch(r"(.*) (dies|leaves for good)", effect):
                assert not state.find(cast[found[1]])
            elif found := re.fullmatch(r"(.*) (is injured|is maimed|heals|regrows)", effect):
                was, now = (s.find(cast[found[1]])[1].injured for s in (before, state))
                assert (was, now) == (found[2][:3] != "is ", found[2][:3] == "is ")
            elif found := re.fullmatch(r"(.*) is promoted", effect):
                assert cast[found[1]] in state.to_promote
            elif found := re.fullmatch(r"(.*) comes back", effect):
                assert state.find(cast[found[1]])
            elif found := re.fullmatch(r"[Uu]p to \d+ points of volunteers", effect):
                assert state.enlisted > before.enlisted
            self.kinds |= {found.re.pattern} if found else set()
        assert state.purse - before.purse == paid

    def undertaken(self, event, before, prompt):
        self.cards = [option.detail.replace("−", "-") for option in prompt.options]
        advance = re.search(r"Paid now: (\d+)", self.cards[event.fork.taken])
        assert self.game.state.purse - before.purse == (int(advance[1]) if advance else 0)

    def concluded(self, event, before):
        """What the cards promised has come about, or is noted as owed to a later battle."""
        state, fork, events = self.game.state, event.fork, self.game.last.events
        won = self.cards[fork.taken].partition("To gain: ")[2].partition("If passed")[0]
        won = won if fork.won else ""
        passed = [c.partition("If passed over: ")[2] for c in self.cards]
        del passed[fork.taken]
        promises = " ".join([won, *passed])
        paid = [e.points for e in events if isinstance(e, facts.Paid) and e.source == "operation"]
        assert paid == [int(n) for n in re.findall(r"([-+]\d+) points", promises)]
        for amount, roll, battle in re.findall(
            r"([-+]\d) (Recon|Combat)[^.]*? in battle (\d+)", promises
        ):
            self.owed[int(battle), roll.lower()] += int(amount)
        for was, now in zip(before.war.assets, state.war.assets, strict=True):
            assert now.destroyed == (was.destroyed or f"destroys {now.name}" in won)
        gear = [e.wargear for e in events if isinstance(e, facts.Equipped) and e.how == "won"]
        assert gear == [name for name in self.game.setup.price if f"{name} (" in won]
        hired = [e.squad for e in events if isinstance(e, facts.Enlisted)]
        assert hired == re.findall(r"a hireling, (.*?) \(", won)
        assert len(state.war.orders) - len(before.war.orders) == ("a new order" in won)
        assert "come back" not in won or not state.missing
        assert "for good" not in promises or all(m.battle == fork.battle for m in state.missing)
        healed = self.game.setup.ours.harm.heal in won
        assert not (healed and any(soldier.injured for soldier in self.game.soldiers))
        self.kinds |= {word for word in PROMISES if word in promises}

    def marched(self, march, state):
        ours, setup = march.forces[0], self.game.setup
        if march.operation:
            fork, kinds = state.war.forks[-1], setup.theatre.operation
            assert f", {march.forces[1].points:,} points." in self.cards[fork.taken]
            names = {kind.name for kind in kinds.values()}
            for roll, own in (("recon", kinds[march.operation].terms.recon), ("combat", 0)):
                given = [m.amount for m in ours.modifiers if m.name in names and m.roll == roll]
                assert sum(given) == own + self.owed[march.battle, roll]
        assert ours.points == worth(setup, state, fielded(setup, state))
        for roll in ("recon", "combat"):
            given = [m.amount for m in ours.modifiers if (m.name, m.roll) == ("Story", roll)]
            assert sum(given) == self.promised[roll]
        for squad, soldier in state.roll_call():
            if soldier.id in ours.by_id:
                assert not {("squad", squad.id), ("soldier", soldier.id)} & self.absent
                given = Counter()
                for effect in ours.by_id[soldier.id][1].effects:
                    given[effect.source] += effect.size
                assert given["Inspired"] == self.promised[squad.id]
                assert given["Story"] == -self.promised["death"]
        self.promised, self.absent = Counter(), set()

    def check_chronicle(self):
        game = self.game
        text = markdown_document("War", chronicle(game.setup, game.state, game.events))
        story, _, rolls = text.partition("## Roll of honour")
        self.assert_current(story.partition("## The end")[2] + rolls)
        for old, new in re.findall(r"(Zed\d+) took the name (Zed\d+)", story):
            earlier, _, later = story.partition(f"{old} took the name {new}")
            assert mentions(earlier, old)
            assert not mentions(later, old)
            assert not mentions(earlier, new)
        memorial = rolls.partition("## Memorial")[2]
        assert not self.dead or f"{len(self.dead)} dead, and" in memorial
        assert all(mentions(memorial, name) for name in self.dead.values())
        assert not any(mentions(memorial, soldier.name) for soldier in game.soldiers)
        killed = any(met.killed for met in game.of(facts.Confronted))
        assert not (killed and "holds the last field" in story)

        def says(chapter, topic):
            harm, wordings = game.setup.ours.harm, load_lines(game.setup.ours.kind)[topic]
            return any(wording.format(**vars(harm)) in chapter for wording in wordings)

        chapters = re.split(r"\n## \d+\\\. ", story)[1:]
        for chapter, fought in zip(chapters, game.of(facts.Fought), strict=False):
            summary = fought.summary
            assert chapter.split("\n")[0].endswith("victory" if summary.won else "defeat")
            assert f"{summary.fielded_points:,}" in chapter
            assert says(chapter, "spared") != bool(summary.fallen)
            assert not says(chapter, "costly") or len(summary.fallen) >= summary.kills


def test_prompts_the_journal_and_the_chronicle_agree_with_the_state():
    kinds = set()
    for seed in range(60):
        witness = Witness(seed)
        for _ in witness.steps():
            pass
        witness.check_chronicle()
        kinds |= witness.kinds
    assert len(kinds) == 10, "every kind of promise was tried"


def test_operations_keep_the_promises_of_their_cards():
    kinds = set()
    for seed in range(24):
        witness = Witness(seed, rules="command")
        for _ in witness.steps():
            pass
        witness.check_chronicle()
        kinds |= witness.kinds
    assert kinds >= set(PROMISES)


@pytest.mark.usefixtures("untuned")
@pytest.mark.parametrize("seeds", [range(10, 18, 2), range(11, 19, 2)], ids=["warband", "platoon"])
def test_a_warband_and_a_platoon_tell_what_happened_and_keep_their_promises(store, seeds):
    kinds = set()
    for seed in seeds:
        setup = history_for(force_for(seed))
        witness = MissionWitness(setup, Wanderer(store, setup, seed).play())
        witness.check_chronicle()
        kinds |= witness.kinds
    ways = {kind for kind in kinds if isinstance(kind, tuple)}
    assert len(ways) == (3 if setup.platoon else 2), "it was played in every way"
    assert len(kinds & set(fates.TABLE)) >= 4


@pytest.mark.parametrize(("seed", "rules"), list(enumerate(["refined", "refined", "command"])))
def test_the_screens_agree_with_the_state(store, client, seed, rules):
    witness = Witness(seed, 4, rules)
    setup = witness.game.setup
    session = Session.create(store, "campaign", "war", setup, seed)
    for action in witness.steps():
        session.act(action)
        page = client.get(f"/games/{session.header.id}").text
        page = html.unescape(
            re.sub(r'(?s)<aside.*?</aside>|<p hidden id="announce">.*?</p>', "", page)
        )
        witness.assert_current(page)
        state = session.state
        if state.phase == "muster":
            assert f"Field <b>{worth(setup, state, fielded(setup, state)):,} of" in page
            for squad in state.squads:
                assert f'{squad.name}</b><span class="heads"> ×{len(squad.soldiers)}<' in page
        for soldier in state.scene.cast.values() if state.scene else ():
            card = re.search(rf'(?s)soldiers/{soldier}">.*?</a>', page)[0]
            assert card.endswith("· dead</small></span></a>") == (soldier in witness.dead)
