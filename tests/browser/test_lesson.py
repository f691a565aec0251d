"""learn.html, opened from the disk."""

import json
import random
from pathlib import Path

import pytest
from playwright.sync_api import expect
from screen import WEB, vivace

EXAMPLES = Path(__file__).parents[2] / "examples/solutions"
METHODS = ["The list of changes", "The matrix of counts", "Two bits in a cell", "Four transitions"]


@pytest.fixture
def page(visit):
    return visit((WEB / "learn.html").as_uri()).page


class Stepper:
    def __init__(self, page, name):
        self.section = page.get_by_role("region", name=name)
        self.cells = self.section.get_by_role("button", name="Row ")
        self.note = self.section.get_by_role("status")

    def press(self, name, times=1):
        self.section.get_by_role("button", name=name, exact=True).click(click_count=times)

    def board(self):
        values = [int(text[0]) for text in self.cells.all_inner_texts()]
        return [values[start : start + 3] for start in range(0, 12, 3)]


def test_each_method_gives_the_next_board(page):
    chance = random.Random(1)
    for name in METHODS:
        stepper = Stepper(page, name)
        for _ in range(3):
            for index in chance.sample(range(12), 4):
                stepper.cells.nth(index).click()
            expected = json.loads(vivace("step", json.dumps(stepper.board())))
            stepper.press("Finish")
            assert stepper.board() == expected
            expect(stepper.note).to_have_text("Done. Every cell is right.")


def test_the_codes_show_after_the_first_pass(page):
    for name, marked in [
        ("Two bits in a cell", [[0, 1, 0], [2, 0, 3], [1, 3, 3], [0, 2, 0]]),
        ("Four transitions", [[0, 3, 0], [2, 0, 1], [3, 1, 1], [0, 2, 0]]),
    ]:
        stepper = Stepper(page, name)
        stepper.press("Next cell", 14)
        stepper.press("Back", 2)
        assert stepper.board() == marked


def test_the_naive_loop_goes_wrong(page):
    stepper = Stepper(page, "The naive loop")
    stepper.press("Next cell", 4)
    expect(stepper.note).to_contain_text("the true count is 3. The result is wrong.")
    stepper.press("Finish")
    expect(stepper.note).to_have_text("Done. 2 cells are wrong.")
    expect(stepper.section.get_by_role("button", name="wrong")).to_have_count(2)


def test_the_glider_leaves_the_board(page):
    glider = Stepper(page, "A glider leaves")
    glider.press("Next generation", 40)
    expect(glider.note).to_contain_text("flies on. The set is (10, 11) (11, 12) (12, 10)")
    glider.press("Play")
    expect(glider.note).not_to_contain_text("Generation 40.")


def test_the_code_is_copied_as_in_its_file(page):
    for language, extension in (("C++", "cpp"), ("Python", "py")):
        page.get_by_role("button", name=language).first.click()
        page.get_by_role("button", name="Copy").last.click()
        copied = page.evaluate("navigator.clipboard.readText()")
        assert copied == (EXAMPLES / f"infinite.{extension}").read_text()


def test_every_link_leads_somewhere_and_the_gun_loads(page):
    for link in page.get_by_role("link").all():
        target = link.get_attribute("href")
        assert page.locator(target).count() if target[0] == "#" else (WEB / target).exists()
    page.locator("vivace-life").scroll_into_view_if_needed()
    expect(page.get_by_label("Population", exact=True)).to_have_text("36")
