"""Checking a player's content files, whether or not anything has asked for them yet."""

import os
from collections.abc import Callable
from typing import get_args

from lonegeneral.armies.factions import Genre
from lonegeneral.content.campaign import load_content, load_stories
from lonegeneral.content.factions import load_factions
from lonegeneral.content.jobs import job_files
from lonegeneral.content.missions import mission_files
from lonegeneral.content.operations import load_operations
from lonegeneral.content.problems import Problem, collecting
from lonegeneral.content.tanks import load_scenarios
from lonegeneral.content.traits import load_traits
from lonegeneral.play import pool, tracks
from lonegeneral.saves.store import Store

TOPICS: dict[str, Callable[[Store], object]] = {
    "settings": pool.settings,
    "pool-scenarios": pool.scenarios,
    "warbands": pool.file_warbands,
    "missions": lambda store: mission_files(store.content),
    "traits": lambda store: load_traits(store.content),
    "factions": lambda store: load_factions(store.content),
    "events": lambda store: load_stories(store.content),
    "campaign": lambda store: [load_content(genre, store.content) for genre in get_args(Genre)],
    "operations": lambda store: load_operations(store.content),
    "jobs": lambda store: job_files(store.content),
    "forces": tracks.ready_made,
    "tanks": lambda store: load_scenarios(store.content),
}
"""Each folder of content, and what loads it."""


def check_topics(store: Store, *topics: str) -> None:
    """Report the problems of content that a page's game will use, though the page lists none."""
    for topic in topics:
        if os.path.lexists(store.content / topic):
            TOPICS[topic](store)


def content_problems(store: Store) -> list[Problem]:
    """Every content file that is being skipped."""
    with collecting() as found:
        for load in TOPICS.values():
            load(store)
    return found
