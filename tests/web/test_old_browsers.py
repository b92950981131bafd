"""Styles and scripts keep to what Safari 16.4, Firefox 121 and Chrome 111 know.

These are the features that are easy to reach for. `scripts/check_browsers.py` looks up the rest.
"""

import re

import pytest

from lonegeneral.story.html import html_document
from scripts.check_browsers import code_in

# A pattern, and a sample that it must find.
TOO_NEW = {
    ".css": {
        r"light-dark\(|contrast-color\(": "color: light-dark(#fff, #000)",
        r"\(\s*from ": "color: rgb(from red r g b)",
        r"&|\{[^{}]*;[^{};]*\{": "a { color: red; b { color: blue } }",
        r"@(scope|starting-style|property|view-transition|position-try)": "@scope (a) {}",
        r"subgrid|field-sizing|interpolate-size|calc-size|content-visibility": "field-sizing: a",
        r"anchor-name|position-(anchor|area)|animation-timeline|view-transition": "anchor-name: a",
        r"transition-behavior|allow-discrete|white-space-collapse": "transition: allow-discrete",
        r"(?<![\w-])(round|mod|rem|abs|sign|pow|sqrt|if|linear|style)\(": "top: round(1px, 2px)",
        r":(user-(in)?valid|popover-open|open|dir|state|details-content)\b": "a:user-invalid {}",
        r"\d(cap|rlh|rcap|rch|rex|ric)\b": "top: 1cap",
        r"(?<!-webkit-)(backdrop-filter|mask[\w-]*|line-clamp):": "backdrop-filter: blur(1px)",
        r"(?<!-webkit-)(?<!-webkit-user-select: none; )user-select:": "user-select: none",
    },
    ".js": {
        r"\.(groupBy|fromAsync|withResolvers|canParse)\(": "Object.groupBy(a, f)",
        r"\.(checkVisibility|startViewTransition|setHTML\w*|\w+Popover)\(": "e.checkVisibility()",
        r"\.(union|intersection|difference|isSubsetOf|isDisjointFrom)\(": "a.union(b)",
        r"\.(keys|values|entries)\(\)\.(map|filter|find|some|every|toArray)": "a.keys().map(f)",
        r"AbortSignal\.any|Promise\.try|RegExp\.escape|URL\.parse": "AbortSignal.any([])",
        r"requestIdleCallback|\bnavigation\.|Temporal\.": "requestIdleCallback(f)",
        r"new FormData\([^()]*,": "new FormData(form, button)",
    },
    ".html": {
        r"<[^<>]*\s(popover\w*|commandfor|closedby)\b": "<div popover>",
        r"<search\b|<details[^<>]*\sname=": '<details name="a">',
    },
}


@pytest.mark.parametrize("suffix", TOO_NEW)
def test_nothing_is_too_new(suffix):
    files = code_in(suffix)
    assert len(files) > 5
    for pattern, sample in TOO_NEW[suffix].items():
        assert re.search(pattern, sample)
        found = {name: m[0] for name, text in files.items() if (m := re.search(pattern, text))}
        assert not found


def test_the_pages_need_nothing_that_a_phone_lacks_over_plain_http():
    scripts = "".join(text for name, text in code_in(".js").items() if name.startswith("web"))
    assert "fetch(" in scripts
    assert not re.findall(r"crypto\.(?:randomUUID|subtle)", scripts)


def test_a_saved_report_follows_the_device_and_prints_light(browser):
    with browser.new_context() as context:
        page = context.new_page()
        page.set_content(html_document("Raid", [], "warfare"))
        inks = []
        for media, scheme in [("screen", "light"), ("screen", "dark"), ("print", "dark")]:
            page.emulate_media(media=media, color_scheme=scheme)
            inks.append(page.evaluate("getComputedStyle(document.body).color"))
    assert inks == ["rgb(37, 24, 20)", "rgb(240, 229, 216)", "rgb(37, 24, 20)"]
