"""What the play screen draws in each phase of a campaign."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from markupsafe import Markup

from lonegeneral.armies.kinds import UNCREWED
from lonegeneral.art.soldiers import emblem, figure, silhouette_of, sprites
from lonegeneral.engine.commands import Action, Do
from lonegeneral.engine.text import capital
from lonegeneral.play import campaign_views as views
from lonegeneral.play.campaign_views import Campaign
from lonegeneral.rules.campaign import events as facts
from lonegeneral.rules.campaign import market, scenes, victory
from lonegeneral.rules.campaign.content import RANKS
from lonegeneral.rules.campaign.enemy import enemy_army, enemy_style, is_showdown, message
from lonegeneral.rules.campaign.naming import place
from lonegeneral.rules.campaign.operations.phase import stakes
from lonegeneral.rules.campaign.promotion import candidate, on_offer
from lonegeneral.rules.campaign.roster import fielded, gaps, is_named, unit_of, worth
from lonegeneral.rules.campaign.setup import CampaignSetup
from lonegeneral.rules.campaign.staging import stage
from lonegeneral.rules.campaign.state import CampaignState, Soldier, Squad
from lonegeneral.story.campaign import briefing, chronicle, lines, roster
from lonegeneral.story.campaign.phrasebook import Phrasebook
from lonegeneral.story.campaign.table_briefing import benefit_notes
from lonegeneral.web import felt
from lonegeneral.web.forms import Form
from lonegeneral.web.games.battle.view import battle_view
from lonegeneral.web.games.campaign import missions, operations
from lonegeneral.web.games.campaign.portraits import portrait_of

MOST_FIGURES = 30
CROWD = 24
TRACK = 7
"""The battles that the track across the top of the screen shows."""
_GONE = {
    "dead": ("dead", "dead"),
    "left": ("left", "left behind"),
    "discharged": ("unhurt", "left the war"),
}
"""How somebody off the roster is drawn, and the word for them."""
_POSTS = {"beast": "Handler, ", "vehicle": "Driver, ", "artillery": "Gunner, "}

_MOST_PROMOTIONS = 3
"""After one battle: the usual two, and an operation's reward."""


@dataclass(frozen=True)
class TrackStop:
    """One battle on the track."""

    number: int
    result: str
    showdown: bool


@dataclass(frozen=True)
class SoldierCard:
    """A soldier, as a story or a promotion shows them."""

    id: int
    portrait: Markup
    name: str
    about: str


def screen(session: Campaign, form: Form) -> dict[str, object]:
    setup, state = session.setup, session.state
    shared: dict[str, object] = {"in_menu": [] if setup.battles else ["retire"], "battle": None}
    if state.current_battle and state.current_battle.table:
        from lonegeneral.web.games.campaign.table import table_screen

        return table_screen(session, state.current_battle, form)
    if state.current_battle and (battle := views.in_play(session)):
        view = battle_view(*battle, fresh=session.last.events)
        if state.phase == "debrief":
            view = replace(view, aftermath=chronicle.debrief(setup, state, battle[2]))
        return shared | {"battle": view}
    shared |= {"track": _track(setup, state), "news": _news(session)}
    if state.phase in ("mission", "debrief"):
        return shared | missions.afterwards(session)
    if state.scene:
        return shared | {
            "title": setup.story[state.scene.story].title,
            "text": scenes.opening(setup, stage(setup, state, state.scene)),
            "cards": [_cast(setup, state, who) for who in state.scene.cast.values()],
        }
    if state.phase == "promotion":
        squad, soldier = candidate(state)
        turn = _MOST_PROMOTIONS * state.battle - len(state.to_promote)
        return shared | {
            "title": f"Promoted to {RANKS[soldier.rank + 1]}",
            "text": lines.citation(Phrasebook(setup, state), soldier, turn),
            "cards": [_card(setup, squad, soldier)],
            "on_the_table": []
            if setup.has_missions
            else benefit_notes(setup, on_offer(setup, state)),
        }
    if setup.theatre and state.phase != "over":
        shared |= {"war": operations.war(setup, state)}
    if state.phase == "operation":
        return shared | _standing(session) | operations.choice_screen(setup, state)
    shared |= (missions.party if setup.has_missions else _army)(setup, state)
    if state.phase != "muster":
        return shared
    return (
        shared | _standing(session) | (missions.muster if setup.has_missions else _muster)(session)
    )


def compose(session: Campaign, form: Form) -> Sequence[Action]:
    """A button of the table's, whose value is a command with its arguments, or a declaration."""
    if "mine" in form:
        return felt.compose(session, form)
    name, *args = form.text("compose").split() or [""]
    if "length" in form:
        args.append(f"{form.text('length')} {form.text('unit')}")
    return [Do(name, (*args, *form.all("owned")))]


def _standing(session: Campaign) -> dict[str, object]:
    setup, state = session.setup, session.state
    return {
        "goal": victory.goal(setup, state),
        "place": capital(place(setup, state, state.battle)),
        "message": message(state),
        "modifiers": briefing.modifiers(setup, state),
        "purse": lines.purse(setup, state.purse),
    }


def _muster(session: Campaign) -> dict[str, object]:
    setup, state = session.setup, session.state
    limit, enemy = setup.limit(state.battle), enemy_army(setup, state)
    room = "buy" in session.commands and worth(setup, state) < (limit or setup.size)
    return {
        "enemy": enemy,
        "stakes": stakes(setup, state) if state.operation else None,
        "hand": briefing.hand(setup, state),
        "scouts": briefing.scouts(enemy),
        "enemy_emblem": emblem(enemy_style(setup, state.battle).look, 40),
        "threat": briefing.threat(setup, state),
        "warnings": views.warnings(session),
        "room_to_buy": room or bool(market.within_reach(setup, state)),
        "strength": roster.strength(setup, state),
    }


def _army(setup: CampaignSetup, state: CampaignState) -> dict[str, object]:
    look, field = setup.ours.look, fielded(setup, state)
    squads = []
    for squad in state.squads:
        kind = silhouette_of(unit_of(setup, squad))
        drawn = {fate: figure(look, kind, fate) for fate in ("unhurt", "injured")}
        ranks = [
            (drawn["injured" if s.injured else "unhurt"], s.id in field, s.rank)
            for s in sorted(squad.soldiers, key=lambda s: s.id not in field)[:MOST_FIGURES]
        ]
        missing = len(gaps(setup, squad))
        away = sum(s.orders == "away" and s.id not in field for s in squad.soldiers)
        counts = {
            setup.ours.harm.injured: sum(soldier.injured for soldier in squad.soldiers),
            "away": away,
            "held back": sum(soldier.id not in field for soldier in squad.soldiers) - away,
            "short": missing,
        }
        notes = ", ".join(f"{count} {word}" for word, count in counts.items() if count)
        squads.append((squad, ranks, min(missing, MOST_FIGURES - len(ranks)), notes))
    crowded = sum(len(ranks) + missing for _, ranks, missing, _ in squads) > CROWD
    return {
        "squads": squads,
        "crowded": crowded,
        "sprites": sprites(look),
        "emblem": emblem(look, 72),
    }


def _track(setup: CampaignSetup, state: CampaignState) -> list[TrackStop]:
    last = min(setup.battles or setup.showdown(state.battle), max(TRACK, state.battle + 3))
    results = dict(zip(range(state.fought, 0, -1), reversed(state.recent_wins), strict=False))
    words = {number: "won" if won else "lost" for number, won in results.items()}
    words = {state.battle: "next"} | words | dict.fromkeys(state.recent_draws, "drawn")
    return [
        TrackStop(number, words.get(number, ""), is_showdown(setup, number))
        for number in range(max(1, last - TRACK + 1), last + 1)
    ]


def _news(session: Campaign) -> dict[str, object] | None:
    """What came of the story that was just played."""
    told = views.just_told(session)
    if told is None:
        return None
    text, effects = lines.outcome(session.setup, told)
    returned = [event for event in session.last.events if isinstance(event, facts.Returned)]
    words = Phrasebook(session.setup, session.state)
    back = [lines.returned(words, event) for event in returned if not text or event.how == "formed"]
    title = session.setup.story[told.scene.story].title
    text = " ".join(filter(None, [text, *back]))
    return {"title": title, "text": text, "effects": effects, "die": told.die} if text else None


def _cast(setup: CampaignSetup, state: CampaignState, soldier: int) -> SoldierCard:
    if found := state.find(soldier):
        return _card(setup, *found)
    who, (look, word) = state.named(soldier), _GONE[state.find_gone(soldier).how]
    squad = next((squad for squad in state.squads if squad.id == who.squad_id), None)
    about = _about(who.name, who.squad, setup.ours.harm.word(word))
    return SoldierCard(soldier, portrait_of(setup, squad, who.name, look, 64), who.name, about)


def _card(setup: CampaignSetup, squad: Squad, soldier: Soldier) -> SoldierCard:
    fate = "injured" if soldier.injured else "unhurt"
    kind = silhouette_of(unit_of(setup, squad))
    post = "" if setup.ours.kind in UNCREWED or is_named(setup, squad) else _POSTS.get(kind, "")
    where = "On foot" if squad.tank == "lost" else post + squad.name
    about = _about(soldier.name, where, lines.service(soldier, setup.vocabulary.battle))
    drawing = portrait_of(setup, squad, soldier.name, fate, 64)
    return SoldierCard(soldier.id, drawing, lines.titled(soldier), about)


def _about(name: str, squad: str, more: str) -> str:
    return capital(more) if squad == name else f"{squad} · {more}"
