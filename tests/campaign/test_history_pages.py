"""A warband's and a platoon's campaigns in the browser app."""

import html
import re
from dataclasses import replace

import pytest

from lonegeneral.engine.commands import Do
from lonegeneral.play.mission_game import shown
from lonegeneral.play.photographs import Album
from lonegeneral.play.session import Session
from lonegeneral.rules.campaign.missions.events import SetOut
from lonegeneral.rules.campaign.promotion import candidate
from scripts.harness import new_game
from tests.pictures import jpeg
from tests.web.test_every_page import crawl

WHO = {"warband": "free-company", "platoon": "Greybeards"}
OF_AN_ARMY = re.compile(r"\b(army|squads?|RP|Recon|Combat|wargear|Defense|operations?)\b", re.I)


def start(client, store, system, **fields):
    data = {system: WHO[system], "battles": "2", "seed": "3", **fields}
    answer = client.post(f"/new/campaign/{system}", data=data, follow_redirects=False)
    url = answer.headers["location"]
    return Session.with_id(store, url.rpartition("/")[2]), url


def tap(client, game, **fields):
    """The game after a form of its play screen is sent, and the page that answers."""
    data = {"revision": game.header.revision, **fields}
    answer = client.post(f"/games/{game.header.id}", data=data)
    assert answer.status_code == 200, words_of(answer)
    return game.reopened(), answer


def words_of(answer):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", answer.text)).split())


def play_until(game, reached):
    while not reached(game):
        game.act(game.runner.suggest(game.last))
    return game


def is_ended(game):
    return bool(game.state.mission and shown(game).over)


@pytest.mark.parametrize("system", WHO)
def test_every_page_opens_in_every_phase_and_says_nothing_of_an_army(client, store, system):
    def check_words(answer):
        text = words_of(answer) if "html" in answer.headers["content-type"] else ""
        assert not (word := OF_AN_ARMY.search(text)), (answer.url, text[word.start() - 60 :][:120])

    game, url = start(client, store, system)
    seen = set()
    while "over" not in seen:
        if (moment := "aftermath" if is_ended(game) else game.state.phase) not in seen:
            seen.add(moment)
            crawl(client, url, within=url, keep=check_words)
        if not game.over:
            game.act(game.runner.suggest(game.last))
    assert seen >= {"operation", "muster", "mission", "aftermath", "debrief", "story"}
    for number, start_of in enumerate(game.events(SetOut), 1):
        title = start_of.mission.game.setup.scenario.title
        assert title in words_of(client.get(f"{url}/battles/{number}"))
    for page in ("battles/3", "battle-forecast", "replay", "sheet", "briefing", "chances"):
        assert client.get(f"{url}/{page}").status_code == 404


@pytest.mark.parametrize("system", WHO)
def test_a_mission_ends_in_its_aftermath_and_undo_goes_back_into_it(client, store, system):
    game, url = start(client, store, system)
    ending = client.get(url if play_until(game, is_ended) else "")
    assert "Play again" not in ending.text
    assert game.prompt.options[0].label in words_of(ending)
    game, debrief = tap(client, game, answer="go")
    assert 'data-phase="debrief"' in debrief.text
    game, undone = tap(client, game, undo="move")
    assert f'class="play {game.state.mission.kind}"' in undone.text
    game, redone = tap(client, game, redo="1")
    assert 'data-phase="debrief"' in redone.text

    play_until(game, lambda game: game.state.mission)
    second = shown(game)
    assert second.is_new and [step.number for step in second.steps()] == [game.last.number]
    assert {number for number, _ in second.history()} <= {game.last.number}


def test_a_warbands_mission_opens_on_its_briefing_and_prints(client, store):
    game, url = start(client, store, "warband")
    game.act("1")
    game, page = tap(client, game, command="table")
    scenario = shown(game).setup.scenario
    assert shown(game).setup.miniatures and "data-unread" in page.text
    assert scenario.briefing in words_of(client.get(f"{url}/sheet"))
    Album(game).add(jpeg(), "table.jpg", "The table")
    assert "data-unread" in client.get(url).text
    game.act(game.runner.suggest(game.last))
    assert "data-unread" not in client.get(url).text
    assert "to win" in words_of(client.get(f"{url}/advice")).lower()
    for page in ("report", "battles/1"):
        assert "<figcaption>The table" in client.get(f"{url}/{page}").text


def test_a_real_fate_die_shows_what_each_face_means_and_what_it_did(client, store):
    game, url = start(client, store, "warband", real_dice="1")
    game.act("1", "march")
    first, second, *_ = (figure for figure in shown(game).setup.members if figure.mine)
    game.act(*(Do("wounds", (m.profile.name, str(m.out_at))) for m in (first, second)))
    game.act(Do("concede"))
    game, page = tap(client, game, answer="go")
    assert "1 dead 2 injured, and taken prisoner 3 badly injured" in words_of(page)
    game, page = tap(client, game, answer="1")
    assert f"{first.profile.name} rolled 1: dead." in words_of(page)
    assert f"Roll a d6 for {second.profile.name}" in words_of(page)
    game, page = tap(client, game, answer="6")
    assert f"We buried {first.profile.name}." in words_of(page)
    assert first.profile.name in words_of(client.get(f"{url}/memorial")).partition("Memorial")[2]
    assert client.get(f"{url}/soldiers/1").status_code == 200


def test_a_platoon_keeps_its_scale_for_the_next_table_and_may_play_both_sides(client, store):
    game, url = start(client, store, "platoon")
    game.act("1")
    sent = {"revision": game.header.revision, "compose": "table", "length": "99", "unit": "cm"}
    assert "Use 1 to 30 cm" in client.post(url, data=sent).text
    game, page = tap(client, game, compose="table", length="7.5", unit="cm")
    assert "Lay a table" in page.text
    assert "7.5 cm" in client.get(f"{url}/tank-sheets/reference").text
    game.act(Do("end", ("draw",)))
    play_until(game, lambda game: game.state.phase == "muster" and "both" in game.commands)
    assert 'name="length" value="7.5"' in client.get(url).text
    game, page = tap(client, game, command="both")
    assert 'aria-label="Briefing"' in page.text and "(bot)" not in page.text


def test_the_roster_heals_and_repairs_for_the_price_that_it_shows(client, store):
    game, url = start(client, store, "platoon")
    game.act("1")
    first, *others = game.state.squads
    hurt = replace(first, tank="gun", soldiers=(replace(first.soldiers[0], injured=True),))
    game._save([replace(game.last, number=2, state=replace(game.state, squads=(hurt, *others)))])
    for service in ("repair", "heal"):
        page, purse = words_of(client.get(f"{url}/roster")), game.state.purse
        price = re.search(rf"{service.title()} (\d+) salvage", page)[1]
        game, _ = tap(client, game, command=service, arg="1")
        assert purse - game.state.purse == int(price)
        assert f"{service.title()} {price}" not in words_of(client.get(f"{url}/roster"))


@pytest.mark.parametrize(
    ("system", "fields"),
    [("warband", {"enemy": "hill-raiders", "stats": "1"}), ("platoon", {})],
)
def test_play_again_fills_in_the_same_form(client, store, system, fields):
    game, url = start(client, store, system, difficulty="hard", **fields)
    game.act(Do("concede"))
    link = html.unescape(re.search(r'href="([^"]*)">Play again', client.get(url).text)[1])
    form = client.get(link).text
    chosen = re.findall(r'value="([^"]*)"[^>]* (?:selected|checked)', form)
    assert link.startswith(f"/new/campaign/{system}?")
    assert sorted(chosen) == sorted([WHO[system], "2", "hard", *fields.values()])


def test_a_saved_game_is_listed_and_found_as_its_own_kind_of_campaign(client, store):
    urls = {system: start(client, store, system, name=system[0])[1] for system in WHO}
    new_game(store, '"warband":{', "campaign vigil-250 --rules original", 1)
    for system, url in urls.items():
        title = f"{system.title()} campaign ·"
        assert words_of(client.get("/")).count(title) == 1
        assert title in words_of(client.get(f"{url}/manage"))
    found = words_of(client.get("/?find=turrets"))
    assert "Platoon campaign ·" in found and "Warband campaign ·" not in found


def test_an_enemy_of_another_setting_is_refused_and_the_form_keeps_its_fields(client):
    data = {"warband": "free-company", "enemy": "void-corsairs", "name": "Mine"}
    answer = client.post("/new/campaign/warband", data=data)
    assert answer.status_code == 400
    assert "Pick two from one setting" in answer.text and 'value="Mine"' in answer.text


@pytest.mark.parametrize("system", WHO)
def test_a_campaign_is_played_by_taps_at_phone_size(phone, store, system):
    page = phone.page
    phone.open(f"/new/campaign/{system}?battles=1&seed=3")
    phone.tap(page.locator("button.primary"))
    page.wait_for_url("**/games/*")
    url = "/games/" + page.url.rpartition("/")[2]

    def look_and_tap(target):
        phone.assert_fits()
        phone.assert_accessible()
        phone.tap(page.locator(target).first)

    look_and_tap(".offers button")
    assert page.locator(".camp .command-track").count() == (system == "platoon")
    look_and_tap(".dock [value=march]")
    phone.tap("Begin" if system == "warband" else "Got it")
    for _ in range(2):
        phone.assert_fits()
        phone.tap(page.locator(".dock [name=answer]:visible").first)
    game = Session.with_id(store, url.rpartition("/")[2])
    assert game.last.number == 4
    play_until(game, is_ended)
    phone.open(url)
    look_and_tap(".dock .primary")
    assert page.locator(".reckoning").count()
    while not page.locator(".finale").count():
        look_and_tap(".dock [name=answer]")
    phone.assert_fits()
    phone.tap("Read the chronicle")
    assert "The campaign is" in phone.text("main") and page.locator("main figure svg").count()


def test_promotions_that_follow_each_other_get_different_remarks(client, store):
    game = new_game(store, "war", "campaign vigil-750", 5)
    remarks = []
    while len(remarks) < 4:
        play_until(game, lambda game: game.state.phase == "promotion")
        text = words_of(client.get(f"/games/{game.header.id}"))
        remark = re.search(r" For [^.]*\. (.*?) Choose a benefit", text)[1]
        remarks.append(remark.replace(candidate(game.state)[1].short, ""))
        game.act(game.runner.suggest(game.last))
    assert len(set(remarks)) == len(remarks)
