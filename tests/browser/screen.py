"""A page, as a user sees it: by its labels and its pixels."""

import io
import os
import subprocess
import time
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect

VIVACE = Path(
    os.environ.get("VIVACE", Path(__file__).parents[2] / "build/release/vivace")
).resolve()
WEB = Path(os.environ["VIVACE_WEB"]).resolve() if "VIVACE_WEB" in os.environ else None
TIMEOUT = 30

GROUND = (0x0D, 0x14, 0x20)
CELL = (0x5E, 0xEA, 0xD4)


def vivace(*arguments):
    return subprocess.run([VIVACE, *arguments], capture_output=True, check=True).stdout.decode()


class Screen:
    def __init__(self, page, url):
        self.page, self.url, self.faults, self.fetched = page, url, [], []
        page.set_default_timeout(1000 * TIMEOUT)
        page.on("console", self.note)
        page.on("pageerror", self.faults.append)
        page.on("request", lambda request: self.fetched.append(request.url))
        page.goto(url)
        self.board = page.get_by_role("application")

    def note(self, message):
        is_jupyters = "/static/" in message.location["url"]
        if message.type in {"error", "warning"} and not is_jupyters:
            self.faults.append(message.text)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def click(self, *names):
        for name in names:
            self.button(name).click()

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def shows(self, **readouts):
        for label, value in readouts.items():
            readout = self.page.get_by_label(label.title(), exact=True)
            expect(readout).to_have_text(f"{int(value):,}")

    def read(self, label):
        return int(self.page.get_by_label(label, exact=True).inner_text().replace(",", ""))

    def says(self, text):
        expect(self.page.get_by_text(text).filter(visible=True).first).to_be_visible()

    def fetched_only_its_own(self):
        own = self.url.partition("#")[0]
        return all(url.startswith((own, "data:", f"blob:{own}")) for url in self.fetched)

    def go_to(self, text):
        self.page.get_by_label("Go to").fill(text)
        self.press("Enter")

    def point(self, east, south):
        """So many pixels from the middle of the board."""
        box = self.board.bounding_box()
        return box["x"] + box["width"] / 2 + east, box["y"] + box["height"] / 2 + south

    def drag(self, start, end, **options):
        self.page.mouse.move(*self.point(*start))
        self.page.mouse.down(**options)
        self.page.mouse.move(*self.point(*end), steps=3)
        self.page.mouse.up(**options)

    def picture(self):
        return Image.open(io.BytesIO(self.page.screenshot())).convert("RGB")

    def comes_to(self, look, expected):
        deadline = time.monotonic() + TIMEOUT
        while (seen := look(self.picture())) != expected:
            assert time.monotonic() < deadline, seen

    def draws(self, rows, side=32, colors=None):
        """The cells about the middle of the board, each `side` pixels, come to be these."""
        rows = rows.split()
        symbols = colors or {GROUND: ".", CELL: "O"}
        left, top = self.point(-side * (len(rows[0]) - 1) / 2, -side * (len(rows) - 1) / 2)

        def look(picture):
            # Off the middle of a cell, where a lesson has its digit.
            def symbol(x, y):
                color = picture.getpixel((left + (x - 0.3) * side, top + y * side))
                return symbols.get(color, str(color))

            return ["".join(symbol(x, y) for x in range(len(rows[0]))) for y in range(len(rows))]

        self.comes_to(look, rows)

    def drop(self, name, content):
        self.board.evaluate(
            """(board, [name, bytes]) => {
                const dataTransfer = new DataTransfer();
                dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
                board.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
            }""",
            [name, list(content)],
        )

    def paste(self, text):
        self.page.evaluate("text => navigator.clipboard.writeText(text)", text)
        self.press("Control+v")

    def saved(self, extension):
        self.click("Save")
        self.page.get_by_label("Format").select_option(extension)
        return self.downloaded()

    def downloaded(self):
        with self.page.expect_download() as download:
            self.click("Download")
        download.value.save_as(download.value.suggested_filename)
        return Path(download.value.suggested_filename)
