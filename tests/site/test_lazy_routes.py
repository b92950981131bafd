"""The site imports a page's module only when it is asked for, so none may lean on another's."""

import os
import re
import subprocess
import sys

import pytest

from scripts.harness import SAMPLES, fill_shelves, new_game
from tests.web.test_every_page import ONE_OF_EACH, crawl, play_on


@pytest.mark.skipif(not hasattr(os, "fork"), reason="a new process for each page would be slow")
def test_each_page_can_be_the_first_one_shown(client, store, pytestconfig):
    fill_shelves(store)
    for kind, sample in ONE_OF_EACH.items():
        play_on(new_game(store, kind, SAMPLES[sample], 2), 3)
    links = crawl(client, "/", keep=lambda answer: "html" in answer.headers["content-type"])
    pages = {re.sub(r"\?.*|(?<=^/factions/).*", "", link): link for link in links}
    del pages["/phone"]  # the server's alone
    ran = subprocess.run(
        [sys.executable, "-m", "tests.site.fresh_pages"],
        input=" ".join(pages.values()),
        cwd=pytestconfig.rootpath,
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    )
    assert len(pages) > 50
    assert ran.stdout.splitlines() == [f"{link} 200" for link in pages.values()]
