"""A History pattern in the page."""

from screen import vivace


def test_a_gun_with_marks_is_a_gun_and_can_go_back_to_life(view):
    marked = vivace("step", "gosper-gun", "-r", "LifeHistory", "-g", "60").partition("x = ")[2]
    screen = view()
    screen.drop("gun.rle", f"x = {marked}".encode())
    screen.shows(population=46)
    assert screen.saved("rle").read_text().partition("rule = ")[2] == marked.partition("rule = ")[2]
    screen.click("Identify")
    screen.says("xq4_153")
    screen.click("Draw")
    assert "marked alive" in screen.page.get_by_label("Draw in").text_content()
    screen.press("k")
    screen.page.get_by_role("dialog").get_by_label("Rule").fill("Life")
    screen.click("Apply")
    screen.says("B3/S23")
    screen.shows(population=46)
