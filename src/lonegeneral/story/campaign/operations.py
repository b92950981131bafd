"""Operations and wargear in words."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from lonegeneral.engine.text import capital, counted, listing
from lonegeneral.rules.battle.orders import ORDERS
from lonegeneral.rules.campaign import market
from lonegeneral.rules.campaign.events import Equipped
from lonegeneral.rules.campaign.naming import place
from lonegeneral.rules.campaign.operations import rewards
from lonegeneral.rules.campaign.operations.events import Concluded, Undertaken
from lonegeneral.rules.campaign.operations.offers import strikes_left
from lonegeneral.rules.campaign.operations.sequels import assets_in, carried, kind_of
from lonegeneral.rules.campaign.operations.state import Offer
from lonegeneral.rules.campaign.setup import CampaignSetup
from lonegeneral.rules.campaign.state import CampaignState
from lonegeneral.rules.campaign.wordings import suited
from lonegeneral.story.campaign.phrasebook import Phrasebook


def moment(
    setup: CampaignSetup, words: Phrasebook, offer: Offer, key: str, event: Undertaken | Concluded
) -> str:
    """An operation's own words for one of its `MOMENTS`."""
    assert setup.theatre
    wordings = suited(getattr(kind_of(setup, offer), key), setup.ours.kind, setup.theatre.genre)
    slots = {"place": event.place, "commander": event.commander, "asset": offer.asset}
    return words.one_of(wordings, event.fork.battle, setup.content.words | slots)


def _task(setup: CampaignSetup, offer: Offer) -> str:
    """ "“Burn the depot”": a player's own name for an operation need not be a verb."""
    return f"“{kind_of(setup, offer).name}”"


def undertaken(setup: CampaignSetup, words: Phrasebook, event: Undertaken) -> list[str]:
    """What lay before us and what we chose and, before the commander, what was waiting."""
    offer = event.fork.chosen
    assert offer
    told = [moment(setup, words, offer, "brief", event)]
    if kind_of(setup, offer).final:
        told = [*(moment(setup, words, o, "passed", event) for o in event.fork.passed[:1]), *told]
    told.append(words.say("undertaken", task=_task(setup, offer)))
    return [" ".join(told), " ".join(_reckoning(setup, words, event))]


def in_brief(setup: CampaignSetup, words: Phrasebook, event: Undertaken) -> list[str]:
    assert event.fork.chosen
    task = words.say("undertaken", task=_task(setup, event.fork.chosen))
    return [*_reckoning(setup, words, event), task]


def _reckoning(setup: CampaignSetup, words: Phrasebook, event: Undertaken) -> Iterator[str]:
    """What earlier choices had made of the commander's battle."""
    if gone := [asset.name for asset in event.assets if asset.destroyed]:
        yield words.say("assets-gone", commander=event.commander, assets=listing(gone, "or"))
    if kept := [asset.name for asset in event.assets if not asset.destroyed]:
        yield words.say("assets-kept", commander=event.commander, assets=listing(kept))
    if event.neglected:
        tasks = listing(
            f"{listing(_task(setup, offer) for offer, _ in run)} at {where}"
            for where, run in groupby(event.neglected, lambda pair: pair[1])
        )
        yield words.say("neglected", tasks=tasks)


def outcome(setup: CampaignSetup, words: Phrasebook, event: Concluded) -> str:
    offer, key = event.fork.chosen, "won" if event.fork.won else "lost"
    assert offer
    return moment(setup, words, offer, key, event)


def concluded(setup: CampaignSetup, words: Phrasebook, event: Concluded) -> list[str]:
    """How it went and what it won, and then what came of those that were passed over."""
    fork, told, passed = event.fork, [outcome(setup, words, event)], []
    assert fork.chosen
    if event.settled and not kind_of(setup, fork.chosen).final:
        if fork.won:
            told += _reward(setup, fork.battle, fork.chosen, told[0])
        for offer in fork.passed:
            passed.append(moment(setup, words, offer, "passed", event))
    return [" ".join(told), " ".join(passed)]


def _reward(setup: CampaignSetup, battle: int, offer: Offer, said: str) -> list[str]:
    """Without the end of an asset, where that has just been `said`."""
    is_told = bool(offer.asset) and offer.asset.lower() in said.lower()
    text = rewards.reward_text(setup, battle, replace(offer, asset="") if is_told else offer)
    return [] if is_told and text == rewards.USUAL_PAY else [f"Reward: {text}."]


def equipped(words: Phrasebook, event: Equipped) -> str:
    if event.how == "founded":
        return ""
    item, price = f"the {event.wargear}", words.vocabulary.amount(event.paid)
    return words.say(
        f"wargear-{event.how}", name=event.name, item=item, price=price, giver=event.giver
    )


def modifiers(setup: CampaignSetup, state: CampaignState) -> list[str]:
    """What the commander's assets, and all earlier operations together, do to the next battle."""
    sequels = [each.sequel for each in carried(setup, state, state.battle)]
    net = rewards.changes(setup, *sequels)
    held = [asset.name for asset, _ in assets_in(setup, state, state.battle)]
    lines = [net and f"Earlier choices: {net}", f"They have {listing(held)}" if held else ""]
    return [line for line in lines if line]


def earlier(setup: CampaignSetup, state: CampaignState) -> list[str]:
    """Each operation that is still to tell on this battle or the commander's."""
    return [
        f"{'Won' if each.won else 'Passed over'} {_task(setup, each.offer)}: "
        f"{rewards.changes(setup, each.sequel)} in {setup.vocabulary.battle} {battle}"
        for battle in dict.fromkeys((state.battle, setup.showdown(state.battle)))
        for each in carried(setup, state, battle)
        if each.battle < state.battle
    ]


def assets(setup: CampaignSetup, state: CampaignState) -> list[tuple[str, str, bool]]:
    """Each asset's name, what it does, and whether it is destroyed."""
    kinds = setup.theatre.operation if setup.theatre else {}
    return [
        (capital(held.name), asset.text, held.destroyed)
        for held in state.war.assets
        if (asset := kinds[held.operation].asset)
    ]


def time_left(setup: CampaignSetup, state: CampaignState) -> str:
    showdown = setup.showdown(state.battle)
    if not state.war.assets or showdown == state.battle:
        return ""
    if strikes := min(strikes_left(setup, state), showdown - state.battle):
        return f"Time for {counted(strikes, 'strike')} before {setup.vocabulary.battle} {showdown}"
    return "No time for another strike"


def war_so_far(setup: CampaignSetup, state: CampaignState) -> Iterator[str]:
    """The map in words."""
    for fork in state.war.forks:
        if fork.chosen:
            result = {True: "won", False: "lost", None: "in hand"}[fork.won]
            where = capital(place(setup, state, fork.battle))
            yield f"{fork.battle}. {where}: {kind_of(setup, fork.chosen).name}, {result}."
    yield from (f"{line}." for line in ([] if state.ending else earlier(setup, state)))
    if state.war.assets:
        words = setup.vocabulary
        yield f"Whatever is left of these is in the {words.commander}’s {words.battle}:"
    for name, text, destroyed in assets(setup, state):
        yield (f"✦ {name} is destroyed." if destroyed else f"✦ {name}. {text}.")
    if not state.ending and (left := time_left(setup, state)):
        yield f"{left}."


def for_sale(setup: CampaignSetup, state: CampaignState) -> str:
    units = (setup.recruits[index].unit for index in market.in_camp(setup, state))
    prices = {name: setup.price[name] for name in state.war.wargear} | {
        u.name: u.cost for u in units
    }
    listed = listing(f"{name} ({price:,})" for name, price in prices.items())
    return f"To be had here: {listed}." if prices else ""


def hireling_note(setup: CampaignSetup, recruit: int) -> str:
    order = setup.recruits[recruit].order
    return f"Teaches the order {ORDERS[order].label}" if order and setup.options.orders else ""
