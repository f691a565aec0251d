"""<vivace-life>, in a page of another origin than its script."""

from pathlib import Path

import pytest
from playwright.sync_api import expect
from screen import CELL
from test_page import GLIDER

RUDE_STYLE = """<style>
body { color: white; background: black; letter-spacing: 9px; text-transform: uppercase; }
button, canvas, div, footer { display: none !important; }
</style>"""


@pytest.fixture
def lesson(site, visit):
    def show(body, **options):
        head = f'<!doctype html><meta name="viewport" content="width=device-width">{RUDE_STYLE}'
        script = f'<script src="{site}vivace.js"></script>'
        Path("lesson.html").write_text(head + script + body)
        return visit(Path("lesson.html").resolve().as_uri(), **options)

    return show


@pytest.mark.parametrize("width", [1000, 340])
def test_it_is_a_live_board_whose_controls_all_fit(width, lesson):
    body = "<vivace-life>\n    .O.\n    ..O\n    OOO\n  </vivace-life>"
    screen = lesson(body, viewport={"width": width, "height": 640})
    screen.draws(GLIDER)
    box = screen.page.locator("vivace-life").bounding_box()
    assert box["x"] + box["width"] <= width
    for control in [*screen.page.get_by_role("button").all(), screen.page.get_by_label("Go to")]:
        expect(control).to_be_in_viewport(ratio=0.99)
    screen.page.mouse.click(*screen.point(-32, -32))
    screen.shows(population=6)
    screen.click("Undo", "Step")
    screen.shows(generation=1, population=5)


def test_a_small_board_still_shows_its_cells(lesson):
    screen = lesson('<vivace-life style="width: 240px; height: 170px">bo$2bo$3o!</vivace-life>')
    screen.draws(GLIDER)
    screen.click("Step")
    screen.shows(generation=1)


def test_it_leaves_the_page_its_styles_keys_and_scrolling(lesson):
    screen = lesson(
        '<vivace-life pattern="glider"></vivace-life><p class="vivace" style="height: 3000px">Text'
        "<script>keys = ''; addEventListener('keydown', ({key}) => keys += key)</script>"
    )
    screen.draws(GLIDER)
    expect(screen.page.locator("p.vivace")).to_have_css("display", "block")
    screen.press("n")
    screen.click("Step")
    screen.press("n", "q")
    screen.shows(generation=2)
    assert screen.page.evaluate("keys") == "nq"
    screen.page.mouse.move(*screen.point(0, 0))
    screen.page.mouse.wheel(0, 100)
    screen.comes_to(lambda _: screen.page.evaluate("scrollY"), 100)
    assert screen.page.url == screen.url
    assert screen.page.evaluate("localStorage.length + sessionStorage.length") == 0


def test_twenty_share_one_worker_and_each_has_its_own_pattern(lesson):
    size = 'style="display: inline-block; width: 360px; height: 300px"'
    boards = [f'<vivace-life {size} rule="B/S012" play>{n}o!</vivace-life>' for n in range(1, 21)]
    screen = lesson("".join(boards), viewport={"width": 1900, "height": 1300})
    expect(screen.page.get_by_label("Population", exact=True)).to_have_text(
        [str(n) for n in range(1, 21)]
    )
    for generation in screen.page.get_by_label("Generation", exact=True).all():
        expect(generation).not_to_have_text("0")
    assert len(screen.page.workers) == 1


def test_a_bad_pattern_and_a_removed_board_harm_no_other(lesson):
    screen = lesson(
        '<vivace-life id="bad" rule="B9">o!</vivace-life><vivace-life id="good">3o!</vivace-life>'
    )
    screen.says("B9")
    screen.page.evaluate("bad.remove()")
    screen.click("Step")
    screen.shows(generation=1)
    screen.page.evaluate("document.body.prepend(good)")
    screen.click("Step")
    screen.shows(generation=2, population=3)


@pytest.mark.parametrize("end", ["<br>", "<br>\n"])
def test_a_line_break_ends_a_row(end, lesson):
    lesson(f"<vivace-life>.O.{end}..O{end}OOO</vivace-life>").draws(GLIDER)


def test_a_ship_that_plays_by_itself_stays_in_view(lesson):
    screen = lesson("<vivace-life play>bo$2bo$3o!</vivace-life>")
    screen.comes_to(lambda _: screen.read("Generation") > 60, True)

    def live_area(picture):
        """In cells of 32 pixels, round the middle of the board."""
        middle = picture.crop((*screen.point(-220, -130), *screen.point(220, 130)))
        return round(sum(count for count, color in middle.getcolors(2**24) if color == CELL) / 1024)

    screen.comes_to(live_area, 5)
