import pytest

from lonegeneral.rules.pool.missions.balancing import Gauge
from tests.campaign.helpers import UNTUNED_CLOCK


@pytest.fixture
def untuned(monkeypatch):
    """A warband's missions are middling ones, with no simulated games played to balance them."""

    def middling(gauge, chance):
        return [rung for rung in gauge.rungs if not rung.grit][6], UNTUNED_CLOCK

    monkeypatch.setattr(Gauge, "for_chance", middling)
