"""Ideas for the enemy's half of a declaration, in a game with no figures in the app."""

from lonegeneral.engine.dice import Stream

_IDEAS = {
    "strike": (
        "Your target strikes first",
        "Your target strikes, and drives your figure back",
        "Another enemy charges in from the side",
        "Your target breaks off, and goes for your weakest figure",
        "Your target disarms your figure or knocks it down",
        "The enemy leader steps in and attacks",
    ),
    "shoot": (
        "Your target shoots first",
        "The enemy with the best line of sight shoots your figure",
        "The nearest enemy charges your shooter",
        "An enemy shoots your most exposed figure",
        "Your target gets into cover, and a friend of its fires",
        "Enemy fire pins your figure where it stands",
    ),
    "move": (
        "The nearest enemy moves to block the way",
        "An enemy works round your flank",
        "The enemy furthest back hurries up to the fight",
        "An enemy takes the best cover or the high ground",
        "An enemy moves to guard the objective",
        "An enemy shoots your figure as it breaks cover",
    ),
    "work": (
        "The nearest enemy attacks your figure at its work",
        "An enemy raises the alarm",
        "An enemy undoes some of your work",
        "A fresh enemy comes on at the nearest edge",
        "The enemy gets a step further with its own plan",
        "An enemy moves to cut off your way out",
    ),
    "recover": (
        "A hurt enemy rallies",
        "The enemy regroups round its leader",
        "An enemy presses the attack on your most hurt figure",
        "The enemy digs in where it stands",
        "Every enemy out of your sight creeps closer",
        "An enemy reloads, and takes careful aim",
    ),
}


def suggestions(seed: int, exchange: int) -> dict[str, str]:
    """A roughly equivalent enemy action for each kind of the player's. They touch no card or die,
    and none comes up again until the others of its kind have."""
    return {
        kind: Stream((seed, "suggestion", kind)).shuffled(ideas)[exchange % len(ideas)]
        for kind, ideas in _IDEAS.items()
    }
