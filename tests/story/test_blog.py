"""A report for a blog: bare HTML, and a file for each picture that it names."""

import io
import re
import struct
import zipfile
from html.parser import HTMLParser

import pytest
import resvg_py
from playwright.sync_api import expect

from lonegeneral import InputError, Library
from lonegeneral.art.charts import Bar, bar_chart
from lonegeneral.engine.commands import Do
from lonegeneral.play import reports
from lonegeneral.play.photographs import Album
from lonegeneral.play.picture_files import png
from lonegeneral.story import blocks as b
from lonegeneral.story.blog import blog_post
from lonegeneral.story.html import html_document
from lonegeneral.story.standalone import WIDEST, standalone
from scripts.harness import SAMPLES, new_game
from tests import pictures
from tests.web.test_every_page import play_on

HOSTILE = '../<x-y a="b">&amp; [gallery] </textarea> https://example.com/v'
KEPT = re.compile("h[2-6]|p|br|em|strong|blockquote|ul|li|table|thead|tbody|tr|th|td")
DRAWN = ("pool-rescue", "battle", "campaign", "tracks", "tanks")
_PAINTS = """svg => [...svg.querySelectorAll('text, path, rect, circle, polyline')].map((shape) => {
  const { fill, stroke, fontSize } = getComputedStyle(shape);
  return shape.localName === 'text' ? [fill, fontSize] : [fill === 'rgb(0, 0, 0)' || fill === 'rgb(33, 30, 25)' || fill, stroke];
})"""  # noqa: E501
_EDITORS = """() => {
  const visual = Object.assign(document.createElement('div'), { id: 'visual', contentEditable: true });
  document.body.append(visual, Object.assign(document.createElement('textarea'), { id: 'source' }));
}"""  # noqa: E501


class Read(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.text = set(), [], ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.attributes += attrs

    def handle_data(self, data):
        self.text += data


def named_in(html):
    return sorted(set(re.findall(r"Picture goes here: ([^<]*)", html)))


def size_of(data):
    assert data.startswith(b"\x89PNG\r\n\x1a\n")
    return struct.unpack(">II", data[16:24])


def played(store, sample, name="Night Raid", steps=12):
    game = new_game(store, name, SAMPLES[sample], 2)
    return game, play_on(game, steps)


@pytest.mark.parametrize("short", [False, True])
@pytest.mark.parametrize("sample", DRAWN)
def test_a_post_is_bare_tags_and_what_a_player_wrote_stays_text(store, sample, short):
    game, _ = played(store, sample, HOSTILE)
    game.act(Do("note", (HOSTILE,)))
    post = reports.post(game, short)
    read = Read(post.html)
    assert all(map(KEPT.fullmatch, read.tags)), read.tags
    assert not read.attributes
    assert HOSTILE in read.text
    assert not re.search(r"\[|://", post.html)
    assert named_in(post.html) == [picture.name for picture in post.pictures]
    assert all(re.fullmatch(r"[a-z0-9][a-z0-9-]*\.png", name) for name in named_in(post.html))


def test_folded_blocks_are_unfolded_and_a_picture_shown_twice_is_one_file():
    chart = b.Picture(bar_chart("Wins", [Bar(HOSTILE, 1, "1")]), HOSTILE)
    folded = b.Details("Dice", [b.Heading("Recon"), b.Table(["a"], [["1"], ["2"]], 1), chart])
    post = blog_post("戦い", [b.Quote("one\ntwo"), chart, folded])
    assert post.html.startswith("<blockquote><p>one<br>two</p></blockquote>")
    assert "<h2>Dice</h2>\n<h3>Recon</h3>" in post.html
    assert "<td>1</td></tr><tr><td><strong>2</strong></td>" in post.html
    assert post.html.count("report-01.png") == 2
    (picture,) = post.pictures
    assert size_of(png(picture.source))[0] == WIDEST


def test_the_command_and_the_library_write_each_picture_that_the_post_names(store, cli, tmp_path):
    played(store, "pool-rescue")
    ran = cli("report", "Night Raid", "--format", "blog", "--pictures", tmp_path / "new" / "a")
    assert named_in(ran.out) == ["night-raid-01.png", "night-raid-02.png"]
    assert sorted(path.name for path in (tmp_path / "new" / "a").iterdir()) == named_in(ran.out)
    game = Library(store.home).open("Night Raid")
    assert game.report("blog") == ran.out
    short = game.report("blog", short=True, pictures=tmp_path)
    assert short == cli("report", "Night Raid", "--format", "blog", "--short").out != ran.out
    assert size_of((tmp_path / named_in(short)[0]).read_bytes())[0] == WIDEST

    taken = tmp_path / named_in(short)[0]
    assert "is a file" in cli.refused("report", game.name, "--format", "blog", "--pictures", taken)
    with pytest.raises(InputError, match="Only the blog format"):
        game.report("md", pictures=tmp_path)


@pytest.mark.parametrize("short", [False, True])
@pytest.mark.parametrize("sample", DRAWN)
def test_a_photograph_is_a_file_in_its_place_with_its_caption(store, sample, short):
    game, _ = played(store, sample, steps=2)
    album = Album(game)
    album.add(pictures.jpeg(), "table.jpg", HOSTILE)
    album.remove(album.add(pictures.png(), "blurred.png", "Blurred"))
    play_on(game, 4)
    post = reports.post(game, short)
    (photo,) = (each for each in post.pictures if isinstance(each.source, b.Photograph))
    assert f"Picture goes here: {photo.name}\n{HOSTILE}" in Read(post.html).text
    assert photo.name.endswith(".jpg")
    assert pictures.opened(photo.source.read()).size == (64, 48)
    assert "Blurred" not in post.html


def test_words_are_drawn_on_a_computer_with_no_fonts(monkeypatch):
    draw = resvg_py.svg_to_bytes
    monkeypatch.setattr(
        resvg_py, "svg_to_bytes", lambda *a, **k: draw(*a, **k, skip_system_fonts=True)
    )
    one, other = (standalone(bar_chart("", [Bar(label, 1, "")])) for label in ("Amber", "Cobalt"))
    assert png(one) != png(other)


def test_a_drawing_alone_is_painted_as_the_style_sheets_paint_it(store, browser):
    drawings = [
        block.svg
        for sample in DRAWN
        for block in reports.report_blocks(played(store, sample, sample)[0])
        if isinstance(block, b.Picture)
    ]
    assert len(drawings) > len(DRAWN)
    with browser.new_context() as context:
        page = context.new_page()
        page.set_content(html_document("", [b.Picture(svg, "") for svg in drawings]))
        styled = [svg.evaluate(_PAINTS) for svg in page.locator("figure > svg").all()]
        page.set_content("".join(map(standalone, drawings)))
        assert [svg.evaluate(_PAINTS) for svg in page.locator("body > svg > svg").all()] == styled


@pytest.mark.parametrize("lacking", ["navigator, 'clipboard'", "document, 'execCommand'"])
def test_one_copy_serves_a_visual_editor_and_an_html_view(phone, store, lacking):
    game, url = played(store, "pool-rescue")
    game.act(Do("note", (HOSTILE,)))
    if "execCommand" in lacking:  # a browser with a window grants this to any tap
        phone.context.grant_permissions(["clipboard-read", "clipboard-write"])
    phone.open(f"{url}/report")
    phone.tap("Turning points")
    phone.tap("Copy for a blog")
    phone.page.evaluate(f"void Object.defineProperty({lacking}, {{ value: () => false }})")
    phone.tap("Copy")
    expect(phone.page.locator("#copied")).to_contain_text("Copied")
    phone.page.evaluate(_EDITORS)
    phone.page.locator("#source").press("ControlOrMeta+v")
    assert phone.page.locator("#source").input_value() == reports.post(game, True).html
    phone.page.locator("#visual").press("ControlOrMeta+v")
    assert phone.text("#visual blockquote").strip() == HOSTILE


def test_where_nothing_can_copy_the_html_is_shown_and_selected(phone, store):
    game, url = played(store, "battle")
    phone.open(f"{url}/report/post")
    phone.page.evaluate("document.execCommand = () => false")
    phone.page.evaluate("void Object.defineProperty(navigator, 'clipboard', {})")
    phone.tap("Copy")
    expect(phone.page.locator("#toast")).to_contain_text("would not copy")
    selected = "e => e.value.slice(e.selectionStart, e.selectionEnd)"
    assert phone.page.locator("#post:visible").evaluate(selected) == reports.post(game).html


def saved(player, button):
    with player.page.expect_download() as download:
        player.tap(button)
    return download.value.suggested_filename, download.value.path().read_bytes()


def test_the_browser_saves_each_picture_and_all_of_them(phone, store):
    game, url = played(store, "tanks", steps=30)
    Album(game).add(pictures.jpeg(), "table.jpg", HOSTILE)
    names = named_in(reports.post(game).html)
    phone.open(f"{url}/report/post")
    name, data = saved(phone, f"Save {names[1]}")
    assert (name, size_of(data)[0]) == (names[1], WIDEST)
    assert len(data) > 100_000  # a blank one is a few thousand bytes
    name, zipped = saved(phone, "Save all")
    with zipfile.ZipFile(io.BytesIO(zipped)) as archive:
        assert (name, archive.namelist()) == ("Night Raid pictures.zip", names)
        assert archive.read(names[1]) == data
        (photo,) = (name for name in names if name.endswith(".jpg"))
        assert archive.read(photo) == Album(game).in_play()[0].read()
        assert saved(phone, f"Save {photo}") == (photo, archive.read(photo))

    phone.page.evaluate(
        "() => { navigator.share = async ({ files }) => { window.shared = files; };"
        "document.querySelector('[data-share]').hidden = false; }"
    )
    phone.tap("Share all")
    shared = phone.page.evaluate("shared.map((file) => [file.name, file.type])")
    assert shared == [[name, "image/jpeg" if name == photo else "image/png"] for name in names]


def test_a_zip_is_refused_if_the_game_has_moved_on_or_a_picture_is_missing(client, store):
    game, url = played(store, "pool")
    stamp = re.search(r'data-stamp="(\w+)"', client.get(f"{url}/report/post").text)[1]
    sent = {"stamp": stamp, "night-raid-01.png": "AAAA"}
    assert client.post(f"{url}/report/pictures.zip", data=sent).status_code == 200
    missing = client.post(f"{url}/report/pictures.zip", data={"stamp": stamp})
    assert "night-raid-01.png did not arrive" in missing.text
    play_on(game, 4)
    assert "has moved on" in client.post(f"{url}/report/pictures.zip", data=sent).text
