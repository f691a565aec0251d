"""Links to the web page, Share, the saved page, and a reload."""

import base64
import gzip
from pathlib import Path
from urllib.parse import quote, quote_plus

import pytest
from playwright.sync_api import expect
from screen import WEB, Screen
from test_page import GLIDER, HOSTILE, HOSTILE_FILE

OWN_RULE = (
    "@RULE Spread\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n0,1,0,0,0,2\n"
)


def shared(screen):
    screen.click("Share")
    screen.says("Link copied")
    assert screen.page.evaluate("navigator.clipboard.readText()") == screen.page.url
    return screen.page.url


def board_of(screen):
    """The middle of the board, which no control covers."""
    x, y = screen.point(0, 0)
    return lambda picture: picture.crop((x - 200, y - 150, x + 200, y + 130)).tobytes()


@pytest.mark.parametrize(
    "link",
    [
        "rle=bo$2bo$3o!",
        "pattern=glider",
        "pattern=glider&generation=4&play=0",
        "RLE=.O.%0D%0A..O%0D%0AOOO",
        "rle=[[0,1,0],[0,0,1],[1,1,1]]",
        "rle=%23C 100% Tom & Jerry%0Ax = 3, y = 3, rule = B3/S23:T9+1,9%0Abo$2bo$3o!",
        "rle=" + quote_plus("x = 3, y = 3, rule = B3/S23:T9+1,9\nbo$2bo$3o!"),
    ],
)
def test_a_link_can_be_written_by_hand(link, site, visit):
    visit(f"{site}#{link}").draws(GLIDER)


def test_a_link_sets_the_rule_the_generation_and_the_lesson_and_plays(site, visit):
    screen = visit(f"{site}#pattern=xq4_153&rule=B36/S23&generation=2^70&lesson=1&play=1")
    screen.says("Is born (3 or 6)")
    screen.comes_to(lambda _: screen.read("Generation") > 2**70, True)
    screen.page.evaluate("location.hash = 'pattern=block'")
    screen.shows(generation=0, population=4)


@pytest.mark.parametrize(
    ("link", "message"),
    [
        ("glider", "names no pattern"),
        ("pattern=/etc/passwd", "built-in"),
        ("pattern=" + quote(HOSTILE), "<img"),
        ("rle=o!&rule=" + quote(HOSTILE), "<img"),
        ("rle=o!&generation=soon", "must be a number"),
        ("rle=o!&generation=9^9999", "too large"),
        ("cells=%", "damaged"),
        ("cells=" + base64.urlsafe_b64encode(gzip.compress(b"3o!")).decode()[:24], "gzip"),
        ("rle=999999999o!", "memory limit"),
        pytest.param("rle=" + "o" * 2**20, "at most", id="too long"),
    ],
)
def test_a_bad_link_gets_a_message_and_the_page_still_works(link, message, site, visit):
    screen = visit(f"{site}#{link}")
    expect(screen.page.get_by_role("alert")).to_contain_text(message)
    expect(screen.page.locator("img")).to_have_count(0)
    screen.click("Step")
    screen.shows(generation=1)


def test_a_link_cannot_work_for_ever(site, visit):
    screen = visit(f"{site}#rle=2o$obo!&rule=B2/S:T200,150&generation=1e15")
    screen.says("takes long to reach")
    screen.shows(generation=0, population=4)
    expect(screen.button("Play")).to_be_visible()


@pytest.mark.parametrize(
    ("text", "generation"),
    [
        ("#CXRLE Pos=-70,1000 Gen=5\n#N Far\nx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!", "2^90"),
        ("x = 3, y = 3, rule = B3/S23:K12*,9\nb2o$2o$bo!", "9"),
        ("x = 3, y = 3, rule = LifeHistory\n.2A$2A$.AD!", "30"),
        ("x = 3, y = 3, rule = B013/S23\nb2o$2o$bo!", "3"),
        (f"x = 1, y = 1, rule = Spread\nA!\n{OWN_RULE}", "1"),
    ],
)
def test_share_and_a_reload_keep_everything(text, generation, site, visit):
    first = visit(f"{site}#rle={quote(text)}&generation={generation}")
    base, _, power = generation.partition("^")
    first.shows(generation=int(base) ** int(power or 1))
    first.drag((0, 0), (37, 20))
    second = visit(shared(first))
    expected = first.saved("mc").read_text()
    first.page.reload()
    for screen in first, second:
        screen.shows(generation=int(base) ** int(power or 1))
        assert screen.saved("mc").read_text() == expected
    second.comes_to(board_of(second), board_of(first)(first.picture()))
    second.click("Reset")
    second.shows(generation=5 if "Gen=5" in text else 0)


def test_a_link_from_a_release_opens_whole(site, visit):
    link = (Path(__file__).parents[1] / "release/2.0.0/link.txt").read_text().strip()
    screen = visit(site + link)
    screen.shows(generation=20, population=5)
    assert screen.saved("rle").read_text() == (
        "#CXRLE Pos=-5,7 Gen=20\n#N Café\nx = 3, y = 3, rule = B36/S23:T40,30\nbo$2bo$3o!\n"
    )
    screen.click("Reset")
    screen.shows(generation=12)


def test_an_edit_outlasts_a_reload_and_clears_the_address(site, visit):
    screen = visit(f"{site}#pattern=glider")
    screen.draws(GLIDER)
    screen.page.mouse.click(*screen.point(-32, -32))
    screen.shows(population=6)
    screen.page.reload()
    screen.draws("OO. ..O OOO")
    assert screen.page.url == site


def test_a_link_replaces_neither_own_work_nor_earlier_edits(site, visit):
    context = visit(site).page.context

    def come_to(link, population, edits=False):
        screen = Screen(context.new_page(), site + link)
        screen.shows(population=population)
        if edits:
            screen.page.mouse.click(*screen.point(150, 100))
            screen.shows(population=population + 1)
            screen.page.reload()
            screen.shows(population=population + 1)
        return screen

    come_to("", 0, edits=True)
    for link, population in ("#pattern=glider", 5), ("#pattern=pulsar", 48):
        expect(come_to(link, population, edits=True).button("Undo")).to_be_disabled()
    come_to("", 1)
    screen = come_to("#pattern=glider", 5)
    screen.says("edited this pattern before")
    screen.click("Undo")
    screen.shows(population=6)


def test_a_view_of_the_whole_pattern_is_whole_on_a_phone_too(view, visit):
    link = shared(view("gosper-gun"))
    visit(link, viewport={"width": 360, "height": 640}).says("5:1")


@pytest.mark.parametrize("link", ["pattern=glider&gen=5", "rle=bo$2bo$3o!&gen=5&play=0"])
def test_an_unknown_field_is_named(link, site, visit):
    screen = visit(f"{site}#{link}")
    screen.says("does not know: gen=5")
    screen.shows(generation=0, population=5)


def test_a_pattern_too_large_for_a_link_is_offered_as_a_page(view, visit):
    screen = view("--soup", "500x500")
    population = screen.read("Population")
    expect(screen.page.get_by_text("cannot keep")).to_have_count(0)
    screen.click("Share")
    screen.says("too large for a link")
    saved = visit(screen.downloaded().resolve().as_uri())
    saved.shows(population=population)


def test_a_saved_page_is_whole_and_can_be_edited_and_saved_again(visit):
    Path("alone.html").write_bytes((WEB / "vivace.html").read_bytes())
    screen = visit(Path("alone.html").resolve().as_uri())
    screen.drop("hostile.rle", HOSTILE_FILE.encode())
    for population in 3, 4:
        screen.shows(population=population)
        screen = visit(screen.saved("html").rename(f"{population}.html").resolve().as_uri())
        screen.shows(population=population)
        assert HOSTILE in screen.page.title()
        screen.page.mouse.click(*screen.point(0, 32 * population))
        assert [url for url in screen.fetched if not url.startswith("blob:")] == [screen.url]
    screen.shows(population=5)
