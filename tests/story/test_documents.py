import pytest
from markdown_it import MarkdownIt
from markupsafe import escape

from lonegeneral.art.charts import Bar, bar_chart, column_chart, line_chart
from lonegeneral.story import blocks as b
from lonegeneral.story.html import html_document
from lonegeneral.story.markdown import markdown_document

NASTY = [
    "<script>alert(1)</script>",
    "[x](http://example.com) ![y](z)",
    "# heading #",
    "1. one",
    "- a | b *c* _d_ `e` ~~f~~ \\",
    "&amp; &#60;",
    "---",
    "> quoted",
]


def everywhere(text):
    table = b.Table([text], [[text]], lit=None)
    return [b.Heading(text), b.Paragraph(text), b.Quote(text), b.Bullets([text]), table]


@pytest.mark.parametrize("text", NASTY)
def test_text_stays_text_in_markdown(text):
    tokens = MarkdownIt("js-default", {"html": True}).parse(
        markdown_document(text, everywhere(text))
    )
    inlines = [token.children for token in tokens if token.type == "inline"]
    assert [[(part.type, part.content) for part in parts] for parts in inlines] == [
        [("text", text)]
    ] * 7


def test_text_stays_text_in_html_and_charts():
    text = NASTY[0]
    charts = [
        bar_chart(text, [Bar(text, 1, text)]),
        column_chart(text, [text], {text: [1], "b": [2]}),
        line_chart(text, [text], {text: [1], "b": [2]}),
    ]
    html = html_document(text, [*everywhere(text), *(b.Picture(svg, text) for svg in charts)])
    assert "<script" not in html
    assert html.count(escape(text)) >= 14


def test_a_note_keeps_its_lines_in_markdown_and_a_caret_is_no_superscript():
    written = markdown_document("Raid", [b.Quote("one\ntwo^2\n\nthree")])
    assert written.endswith("> one  \n> two\\^2\n>\n> three\n")
    assert "<p>one<br>\ntwo^2</p>\n<p>three</p>" in MarkdownIt("js-default").render(written)
