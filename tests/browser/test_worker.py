"""What only the page with a Web Worker has to do for itself."""

import json
from pathlib import Path

from playwright.sync_api import expect
from screen import vivace
from test_links import OWN_RULE


def test_a_lack_of_memory_gives_a_message_and_keeps_the_pattern(view):
    screen = view("glider")
    screen.drop("vast.rle", b"x = 1, y = 1\n" + b"999999999o$" * 99 + b"!")
    expect(screen.page.get_by_role("alert")).to_contain_text("memory")
    screen.click("Step")
    screen.shows(generation=1, population=5)


def test_a_worker_that_fails_is_replaced_and_keeps_the_pattern(view):
    screen = view("gosper-gun")
    screen.go_to("30")
    screen.shows(generation=30)
    screen.click("Share")
    screen.says("Link copied")
    screen.go_to("2^4000")
    screen.says("too far for a browser")
    screen.click("Step")
    expected = json.loads(vivace("run", "gosper-gun", "-g", "31", "--json"))
    screen.shows(generation=31, population=expected["population"])


def test_the_pattern_plays_while_it_is_identified_and_that_can_be_cancelled(view):
    screen = view("--soup", "300x300")
    screen.click("Identify", "Step")
    screen.shows(generation=1)
    screen.click("Close the panel")
    screen.comes_to(lambda _: len(screen.page.workers), 1)


def test_a_rule_file_serves_the_patterns_that_name_it(view):
    Path("Spread.rule").write_text(OWN_RULE)
    Path("one.rle").write_text("x = 1, y = 1, rule = Spread\nA!")
    screen = view()
    screen.drop("one.rle", Path("one.rle").read_bytes())
    screen.says("open the rule's file too")
    screen.page.locator("[type=file]").set_input_files(["one.rle", "Spread.rule"])
    screen.shows(population=1)
    screen.click("Step")
    screen.shows(population=2)
    screen.drop("Broken.rule", b"@RULE Broken\n@TABLE\nn_states:many\n")
    expect(screen.page.get_by_role("alert")).to_contain_text("Broken.rule")
