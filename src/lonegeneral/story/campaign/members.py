"""A warband's figures or a platoon's crews as they stand, in words."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, cast

from lonegeneral.engine.text import a, capital
from lonegeneral.rules.campaign.missions import crews
from lonegeneral.rules.campaign.missions.system import system_of
from lonegeneral.rules.campaign.roster import fielded, is_named, unit_of
from lonegeneral.rules.campaign.setup import CampaignSetup
from lonegeneral.rules.campaign.state import CampaignState, Soldier, Squad
from lonegeneral.rules.pool.setting import Profile
from lonegeneral.rules.tracks.track import MOST_SUITS, filled_boxes
from lonegeneral.story.blocks import Block, Bullets, Heading, Paragraph
from lonegeneral.story.campaign import lines
from lonegeneral.story.campaign.missions import DAMAGE
from lonegeneral.story.pool.words import profile_text, rule_text
from lonegeneral.story.tanks.words import crew_words, design_words

if TYPE_CHECKING:
    from lonegeneral.rules.campaign.missions.warband import WarbandSystem


@dataclass(frozen=True)
class Member:
    """`kind` is a hired figure's kind, or a crew's tank. `troubles` is empty for one who is fit."""

    squad: Squad
    soldier: Soldier
    kind: str
    profile: str
    rules: tuple[str, ...]
    troubles: tuple[str, ...]

    @property
    def status(self) -> str:
        return ", ".join(self.troubles) or "fit"


def members(setup: CampaignSetup, state: CampaignState) -> list[Member]:
    field, describe = fielded(setup, state), _crew if setup.platoon else _figure
    return [
        Member(squad, soldier, *describe(setup, squad, soldier), troubles)
        for squad, soldier in state.roll_call()
        for troubles in [_troubles(setup, squad, soldier, soldier.id in field)]
    ]


def _troubles(
    setup: CampaignSetup, squad: Squad, soldier: Soldier, is_fielded: bool
) -> tuple[str, ...]:
    place = "away" if soldier.orders == "away" else "in reserve"
    found = (
        setup.ours.harm.injured if soldier.injured else "",
        DAMAGE.get(squad.tank, ""),
        "on foot" if squad.tank == "lost" else "" if is_fielded else place,
    )
    return tuple(filter(None, found))


def _figure(
    setup: CampaignSetup, squad: Squad, soldier: Soldier
) -> tuple[str, str, tuple[str, ...]]:
    assert setup.warband
    figure, born = (
        cast("WarbandSystem", system_of(setup)).profile(squad, soldier),
        setup.warband.figures[squad.recruit],
    )
    kind = "" if is_named(setup, squad) else unit_of(setup, squad).name
    return kind, _profile(setup, figure), (*born.rules, *born.skills)


def _profile(setup: CampaignSetup, figure: Profile) -> str:
    assert setup.warband
    return profile_text(figure, figure.wounds or setup.warband.setting.out_at)


def _crew(setup: CampaignSetup, squad: Squad, soldier: Soldier) -> tuple[str, str, tuple[str, ...]]:
    assert setup.platoon
    design, crew = setup.platoon.designs[squad.recruit], crew_words(crews.quality(setup, soldier))
    if squad.tank == "lost":
        return "", f"Crew {crew}", ()
    return f"{squad.name} ({design.name})", f"Crew {crew}. {design_words(design)}", ()


def recruit_text(setup: CampaignSetup, recruit: int) -> str:
    """The numbers of a figure or a tank that can be bought."""
    if setup.platoon:
        return design_words(setup.platoon.designs[recruit])
    assert setup.warband
    figure = setup.warband.figures[recruit]
    return ". ".join(
        filter(None, [_profile(setup, figure), ", ".join(figure.rules + figure.skills)])
    )


def command_text(setup: CampaignSetup, state: CampaignState) -> str:
    """What a platoon's radios and leader make of its command track. Nothing for a warband."""
    ranks = system_of(setup).in_the_field(state) if setup.platoon else []
    if not ranks:
        return ""
    gear, grade = crews.command(setup, ranks)
    leader, suits = crews.leader_first(setup, ranks)[0][1], filled_boxes(gear, grade)
    _, combat = system_of(setup).edges(state, MOST_SUITS - suits)
    in_battle = filled_boxes(*crews.command(setup, ranks, combat))
    then = lines.number(in_battle) if in_battle else "none"
    changed = f", but {then} in this battle" if in_battle != suits else ""
    return (
        f"{capital(gear)} gear, and {leader.name} is {a(grade)} leader: "
        f"{lines.number(suits)} {'suit' if suits == 1 else 'suits'} on the command track{changed}."
    )


def member_blocks(setup: CampaignSetup, state: CampaignState) -> list[Block]:
    """Each with the number that commands take, and all that they have, spelt out."""
    blocks: list[Block] = [Paragraph(track)] if (track := command_text(setup, state)) else []
    for member in members(setup, state):
        soldier = member.soldier
        service = lines.service(soldier, setup.vocabulary.battle)
        about = (f"No. {soldier.id}", member.kind, member.status, service, *member.squad.honours)
        has = [f"{member.profile}.", *(rule_line(setup, name) for name in member.rules)]
        has += [f"{name}: {setup.benefit[name].text}." for name in soldier.boons]
        has += [f"Scars: {'; '.join(soldier.scars)}."] if soldier.scars else []
        blocks += [
            Heading(lines.titled(soldier), 2),
            Paragraph(" · ".join(filter(None, about))),
            Bullets(has),
        ]
    return blocks


def rule_line(setup: CampaignSetup, name: str) -> str:
    """A special rule with what it does, or a skill."""
    assert setup.warband
    setting = setup.warband.setting
    rule = setting.rules.get(name)
    return f"{name}: {rule_text(setting, rule, mine=True)}" if rule else f"Skill: {name}."
