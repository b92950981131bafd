"""The order of a turn: muster, battle, promotions, stories, and the next muster or the end.

Manual: campaign.md, "The gauntlet".
"""

from lonegeneral.engine.dice import Dice
from lonegeneral.rules.battle.forces import Force
from lonegeneral.rules.campaign import enemy, muster, victory
from lonegeneral.rules.campaign.events import Ended, Marched, Mustered
from lonegeneral.rules.campaign.ledger import Ledger
from lonegeneral.rules.campaign.naming import place
from lonegeneral.rules.campaign.next_scene import next_scene
from lonegeneral.rules.campaign.operations import offers
from lonegeneral.rules.campaign.roster import worth
from lonegeneral.rules.campaign.state import Ending


def open_muster(ledger: Ledger) -> None:
    """A turn begins. Where there are operations, one is chosen first."""
    ledger.set(phase="muster")
    enemy.speak(ledger)
    _forget_the_gone(ledger)
    state, commander = ledger.state, ledger.state.commander
    message = (commander.name, enemy.message(state)) if commander else ()
    ledger.log(Mustered(state.battle, place(ledger.setup, state, state.battle), *message))
    if ledger.setup.theatre:
        offers.open_choice(ledger)


def _forget_the_gone(ledger: Ledger) -> None:
    """The state keeps only those who can still be spoken of."""
    state = ledger.state
    kept = state.awaited | {missing.soldier.id for missing in state.missing}
    about = state.commander and state.commander.about
    ledger.set(gone=tuple(g for g in state.gone if g.who.id in kept or g.who.id == about))


def march(ledger: Ledger, forces: tuple[Force, Force]) -> None:
    """Both sides take the field. However they fight, `settling.settle` takes the result."""
    setup, state = ledger.setup, ledger.state
    ledger.log(
        Marched(
            battle=state.battle,
            place=place(setup, state, state.battle),
            forces=forces,
            roster_points=worth(setup, state),
            rested=sum(s.injured and s.id not in forces[0].by_id for _, s in state.roll_call()),
            showdown=enemy.is_showdown(setup, state.battle),
            operation=state.operation,
        )
    )


def move_on(ledger: Ledger, dice: Dice) -> None:
    """Whatever is next in camp: a promotion, a story, or else the muster."""
    setup = ledger.setup
    if ledger.state.fought == setup.battles:
        end(ledger, "finished")
    elif ledger.state.to_promote:
        ledger.set(phase="promotion")
    elif setup.extras.events and (scene := next_scene(ledger, dice)):
        ledger.set(phase="story", scene=scene)
    elif muster.is_wiped_out(setup, ledger.state):
        end(ledger, "wiped-out")
    else:
        open_muster(ledger)


def end(ledger: Ledger, ending: Ending) -> None:
    ledger.set(phase="over", ending=ending)
    ledger.log(Ended(ending, victory.is_won(ledger.setup, ledger.state)))
