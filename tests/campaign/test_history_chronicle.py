"""What a warband's and a platoon's chronicles say of places and briefings."""

from dataclasses import replace

from lonegeneral.content.jobs import load_jobs
from lonegeneral.rules.campaign.missions.system import system_of
from lonegeneral.rules.campaign.naming import place
from tests.campaign.helpers import Game, history_for


def test_a_job_passed_over_is_not_told_of_the_place_that_we_went_to():
    """Every job of a turn is at one place, so "we kept clear of it" would be false."""
    for system in ("warband", "platoon"):
        passed = [text for job in load_jobs(system).operation for text in job.passed["any"]]
        assert passed and not [text for text in passed if "{place}" in text]


def test_each_mission_has_its_own_site_and_opening():
    game = Game(history_for("lantern-society"))
    turns = [replace(game.state, fought=n) for n in range(5)]
    books = [system_of(game.setup).book(state) for state in turns]
    assert len({book.openings for book in books}) == len({book.site for book in books}) == 5
    assert "the Necropolis" in {place(game.setup, state, state.battle) for state in turns}
