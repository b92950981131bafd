"""A drawing of one soldier, figure or crew, as their own battles show them."""

from markupsafe import Markup

from lonegeneral.art.soldiers import portrait, silhouette_of
from lonegeneral.art.tanks import vehicles
from lonegeneral.art.zones import counter_svg
from lonegeneral.rules.campaign.setup import CampaignSetup
from lonegeneral.rules.campaign.state import Squad


def recruit_portrait(setup: CampaignSetup, recruit: int) -> Markup:
    return portrait_of(setup, Squad(0, "", recruit), setup.recruits[recruit].unit.name)


def portrait_of(
    setup: CampaignSetup, squad: Squad | None, name: str, fate: str = "unhurt", size: int = 48
) -> Markup:
    """A crew is drawn as its tank, for as long as it has one."""
    if not setup.has_missions:
        kind = silhouette_of(setup.recruits[squad.recruit].unit) if squad else "trooper"
        return portrait(setup.ours.look, kind, fate, size=size)
    gone = fate in ("dead", "left")
    if setup.platoon and squad and squad.tank != "lost" and not gone:
        return vehicles.portrait(setup.platoon.designs[squad.recruit], size=size)
    return counter_svg(name, size, gone)
