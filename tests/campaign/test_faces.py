"""A campaign on the command line, on paper, and through the web app's routes."""

import csv
import html
import io
import json
import re
from urllib.parse import parse_qs, urlsplit

import pytest

from lonegeneral import Library
from lonegeneral.codec import dump
from lonegeneral.engine.commands import Do
from lonegeneral.engine.errors import InputError
from lonegeneral.play.campaign import CampaignRequest, campaign_setup
from lonegeneral.play.session import Session
from tests.campaign.helpers import COMPANY, Game, setup_for

QUICK = ("--set", "matching=off", "--seed", 1)


def test_new_auto_and_the_chronicle(cli):
    started = cli.json("new", "campaign", "war", "briar-250", "--battles", 3, "--seed", 2)
    assert started["prompt"] == {"id": "muster", "kind": "choice", "options": ["march"]}
    cli("do", "war", "note", "Painted the stags <today>")
    assert cli.json("auto", "war")["result"] in ("won", "lost")
    chronicle = cli("report", "war").out
    parts = ["points", "Painted the stags", "## 3", "Strength", "Roll of honour", "Memorial"]
    assert sorted(parts, key=chronicle.index) == parts
    assert "<polyline" in cli("report", "war", "--format", "html").out


def test_undo_crosses_battles_and_brings_the_same_dice_back(store):
    game = Session.create(store, "campaign", "war", setup_for(battles=3), 5)
    start, played = game.state, game.auto()
    while game.last.number:
        game.undo()
    assert game.state == start
    assert game.auto() == played


def test_auto_is_refused_without_an_end_and_retiring_ends_it(cli):
    cli.json("new", "campaign", "war", "vigil-250", "--battles", "endless", *QUICK)
    assert "no set end" in cli.refused("auto", "war")
    assert cli.json("do", "war", "retire")["result"] == "lost"


def test_a_campaign_of_a_set_length_can_be_conceded(cli):
    cli.json("new", "campaign", "war", "vigil-250", *QUICK)
    assert cli.json("do", "war", "concede")["result"] == "lost"


def test_the_state_does_not_grow_with_age():
    game, sizes = Game(setup_for("briar-250", battles=None)), []
    for battle in range(5, 61):
        game.until(lambda state, n=battle: state.fought == n and state.phase == "muster")
        sizes.append(len(json.dumps(dump(game.state))))
    assert max(sizes[-15:]) < 1.4 * max(sizes[:15])


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (("--battles", "0"), "from 1 to 100"),
        (("--battles", "lots"), "use endless"),
        (("--difficulty", "brutal"), "easy, normal or hard"),
        (("--set", "evnts=on"), 'Did you mean "events"'),
        (("--set", "events=maybe"), "off or on"),
        (("--set", "events"), "KEY=VALUE"),
        (("--against", "moth"), 'Did you mean "moths"'),
        (("--enemy", "nobody"), "nobody"),
        (("--book", "nothing"), "nothing"),
    ],
)
def test_bad_input_names_its_cause_and_saves_nothing(cli, args, message):
    assert message in cli.refused("new", "campaign", "war", "vigil-250", *args)
    assert cli.json("games") == []


def test_playtest_is_seeded(cli):
    first, second = (
        cli.json("playtest", "campaign", "vigil-250", "--games", 12, *QUICK) for _ in "ab"
    )
    assert first["games"] == 12
    assert 0 < first["win_rate"] < 1
    assert first | {"seconds": 0} == second | {"seconds": 0}
    assert "without end" in cli.refused("playtest", "campaign", "vigil-250", "--battles", "endless")


@pytest.mark.parametrize("name", ["=1+1", "+SUM(A1)", "-2", "@x", "007", "May 4", "True", "50%"])
def test_names_stay_text_in_csv(cli, name):
    cli.json("new", "campaign", "war", "vigil-250", *QUICK)
    cli("do", "war", "rename", "--", "1", name)
    cli("do", "war", "rename", "2", 'Zoë "Z", 龍')
    written = cli("roster", "war", "--format", "csv").out.removeprefix("\ufeff")
    rows = list(csv.DictReader(io.StringIO(written)))
    assert [row["name"] for row in rows[:2]] == [f"'{name}", 'Zoë "Z", 龍']


def test_the_terminal_shows_the_muster_and_its_views(cli):
    cli.json("new", "campaign", "war", "vigil-250", *QUICK)
    ran = cli("play", "war", stdin="/roster\n/recruits\n/memorial\n/honours\n/odds\n\nq\n")
    for words in ("To win: win battle 5", "Benefits and scars", "Affordable", "Forecast", "Recon"):
        assert words in ran.out
    assert not ran.err


def test_every_page_shows_names_as_text(store, client):
    game = Session.create(store, "campaign", "war", setup_for(battles=3), 1)
    game.act(*(Do("rename", (key, "<x-y>")) for key in ("s1", "1", "2", "3", "4", "5")))
    game.auto()
    url = f"/games/{game.header.id}"
    for path in ("roster", "roster.html", "memorial", "soldiers/1", "battles/1", "report"):
        page = client.get(f"{url}/{path}").text
        assert "&lt;x-y&gt;" in page
        assert "<x-y" not in page
        assert not re.search(r">[^<]*\bs[1-9]\b", page.partition("<main")[2])
    assert client.get(f"{url}/roster.csv").text.count("\n") == game.state.enlisted + 1
    for path in ("soldiers/999", "battles/4"):
        assert client.get(f"{url}/{path}").status_code == 404


def test_a_refused_form_keeps_what_was_typed(client):
    for path in ("/new/campaign", "/lab/campaign"):
        sent = {"army": "moths-250", "battles": "7", "seed": "lots", "games": "9"}
        page = client.post(path, data=sent)
        assert page.status_code == 400
        assert 'value="7" selected' in page.text
        assert 'value="lots"' in page.text
        assert "from 1 to 100" in client.post(path, data=sent | {"other-battles": "900"}).text


def test_a_taken_name_is_refused_before_any_enemy_is_matched(cli, client, monkeypatch):
    cli.json("new", "campaign", "war", "vigil-250", *QUICK)
    monkeypatch.delattr("lonegeneral.play.campaign.campaign_setup")
    monkeypatch.delattr("lonegeneral.play.campaign.setup_at")
    taken = "already a game called"
    assert taken in cli.refused("new", "campaign", "War", "vigil-250")
    assert taken in client.post("/new/campaign", data={"army": "vigil-250", "name": "war"}).text
    with pytest.raises(InputError, match=taken):
        Library().new_campaign("war", "vigil-250")


def test_matching_reports_its_progress(store):
    done = []
    campaign_setup(store, CampaignRequest(COMPANY, battles=2), 1, done.append)
    assert done == [0.5, 1]


def test_play_again_sets_up_the_same_campaign(cli, store, client):
    flags = "--rules original --set tough=on --set events=on --battles 7 --difficulty hard"
    flags += " --against moths --enemy moths-250 --book briar --seed 1"
    cli.json("new", "campaign", "war", "vigil-250", *flags.split())
    cli("do", "war", "concede")
    old = Session.named(store, "war")
    link = re.search(r'href="([^"]+)">Play again', client.get(f"/games/{old.header.id}").text)[1]
    url = html.unescape(link)
    client.post("/new/campaign", data=parse_qs(urlsplit(url).query) | {"name": "new", "seed": 1})
    assert Session.named(store, "new").setup == old.setup
    for path in (url, url.replace("/new/", "/lab/")):
        page = client.get(path).text
        for chosen in ('"7" selected', '"hard" checked', '"moths-250" checked', '"moths" selected'):
            assert f"value={chosen}" in page


def test_every_page_opens_in_every_phase(store, client):
    game, seen = Session.create(store, "campaign", "war", setup_for(battles=2), 1), set()
    url = f"/games/{game.header.id}"
    assert " short<" in client.get(f"{url}/recruit").text
    while "over" not in seen:
        if game.state.phase not in seen:
            seen.add(game.state.phase)
            fighting = game.state.current_battle is not None
            assert client.get(f"{url}/battle-detail/soldiers").is_success or not fighting
            for path in ("roster", "roster.html", "recruit", "memorial", "soldiers/1", "report"):
                assert client.get(f"{url}/{path}").status_code == 200
        if not game.over:
            game.act(game.runner.suggest(game.last))
    assert seen >= {"muster", "battle", "debrief", "promotion", "story"}
