import pytest

from lonegeneral.engine.errors import InputError
from lonegeneral.play import tracks
from lonegeneral.saves.store import Store
from tests.tracks.games import FORCES

FILE = """
first = "red"

[[side]]
name = "Red"
aggressiveness = 7

[[side.unit]]
name = "1st Platoon"
gear = "networked"
leader = "trained"
suits = ["c"]
quality = 4
models = ["Anvil", "Brick"]
model_quality = { anvil = 3 }

[[side]]
name = "Blue"

[[side.unit]]
name = "Scouts"
leader = "gifted"
models = ["Cobra"]
"""


def read(tmp_path, text):
    path = tmp_path / "mine.toml"
    path.write_text(text)
    return tracks.setup(Store(tmp_path), str(path))


def test_a_forces_file(tmp_path):
    forces = read(tmp_path, FILE)
    platoon, scouts = forces.units
    assert (forces.first, platoon.track, scouts.track) == ("Red", ("C",), ("H",))
    assert [platoon.quality_of(name) for name in platoon.models] == [3, 4]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            "aggressiveness",
            "agressiveness",
            'no key "agressiveness". Did you mean "aggressiveness"',
        ),
        ("= 7", "= 11", "side 1: aggressiveness must be from 1 to 10, not 11"),
        ("quality = 4", "quality = 1", "unit 1: quality must be from 2 to 6"),
        ("quality = 4", 'quality = "4"', "quality: expected a whole number"),
        ("anvil = 3", "anvil = 9", 'model_quality of "anvil" must be from 2 to 6'),
        ("anvil = 3", "anvl = 3", 'for model_quality, called "anvl"'),
        ("{ anvil = 3 }", "3", "model_quality"),
        ("networked", "magic", "gear: .*basic, networked or revolutionary"),
        ('["c"]', '["x"]', 'suits: "x" is not a suit'),
        ('["c"]', '["c", "h"]', "suits has 2, .* give 1 suit"),
        ('["Cobra"]', "[]", "has no models"),
        ('["Cobra"]', '["ANVIL"]', "Two models are called"),
        ('"Blue"', '"RED"', "Two sides are called"),
        ('"Blue"', '"Draw"', 'cannot be "draw"'),
        ('"red"', '"Green"', "go first .* Use Red or Blue"),
        ('[[side]]\nname = "Blue"', "", r"two \[\[side\]\] tables, not 1"),
        ("= 7", "=", "not valid TOML"),
    ],
)
def test_a_mistake_names_the_file_and_the_key(tmp_path, old, new, message):
    with pytest.raises(InputError, match=rf"mine\.toml.*{message}"):
        read(tmp_path, FILE.replace(old, new))


def test_forces_are_found_by_name_or_come_ready_made(tmp_path):
    store = Store(tmp_path)
    tracks.shelf(store).put("My Lot", FORCES)
    assert tracks.setup(store, "my lot") == FORCES
    assert tracks.setup(store).names == ("Red", "Blue")
    assert len(tracks.setup(store, "Warbands").units) == 4
    with pytest.raises(InputError, match='Did you mean "warbands"'):
        tracks.setup(store, "warband")
    with pytest.raises(InputError, match=r"Cannot read gone\.toml"):
        tracks.setup(store, "gone.toml")
