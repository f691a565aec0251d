"""A rendered page in an <iframe>."""

from pathlib import Path

import pytest
from playwright.sync_api import expect
from screen import vivace


@pytest.mark.parametrize("pattern", ["gosper-gun", "pulsar"])
@pytest.mark.parametrize(
    "size", ["", "width=200 height=500", "width=560 height=315", "width=900 height=430"]
)
def test_the_picture_and_the_controls_fit_the_frame(pattern, size, visit):
    vivace("render", pattern, "-g", "30", "-o", "page.html")
    Path("blog.html").write_text(f'<!doctype html><iframe src="page.html" {size}></iframe>')
    page = visit(Path("blog.html").resolve().as_uri()).page
    frame = page.frame_locator("iframe")
    for part in ("img", "input", "[name=back]", "[name=play]", "[name=step]", "[name=population]"):
        expect(frame.locator(part)).to_be_in_viewport(ratio=0.99)
    picture, room = frame.locator("img").bounding_box(), page.locator("iframe").bounding_box()
    assert max(picture[side] / room[side] for side in ("width", "height")) > 0.55
