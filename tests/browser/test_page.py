import gzip
import json
from pathlib import Path

from playwright.sync_api import expect
from screen import CELL, GROUND, vivace

GLIDER = ".O. ..O OOO"
HOSTILE = '<img src=x onerror="console.error(1)"></script><b>&amp;'
HOSTILE_FILE = f"#N {HOSTILE}\n#O {HOSTILE}\n#C {HOSTILE}\nx = 3, y = 1\n3o!\n"


def test_loads_steps_and_goes_back(view):
    screen = view("glider")
    screen.shows(population=5)
    screen.draws(GLIDER)
    screen.click("Step", "Step")
    screen.shows(generation=2)
    screen.click("Fit")
    screen.draws("..O O.O .OO")
    screen.click("Step back")
    screen.shows(generation=1)
    screen.click("Reset")
    screen.shows(generation=0)
    screen.click("Fit")
    screen.draws(GLIDER)
    assert screen.fetched_only_its_own()


def test_plays_pauses_and_follows(view):
    screen = view("glider")
    screen.press("w", *"]" * 12)
    screen.click("Play")
    screen.comes_to(lambda _: screen.read("Generation") > 10_000, True)
    screen.click("Pause")
    expect(screen.button("Play")).to_be_visible()
    screen.comes_to(
        lambda picture: (
            CELL in {color for _, color in picture.crop((350, 200, 650, 420)).getcolors(10**5)}
        ),
        True,
    )


def test_goes_to_any_generation_and_draws_it(view):
    screen = view("gosper-gun")
    screen.go_to("2^102")
    far = json.loads(vivace("run", "gosper-gun", "-g", "2^102", "--json"))
    screen.shows(generation=2**102, population=far["population"])
    screen.click("Fit")
    screen.says("1:2^91")
    x, y = screen.point(0, 0)

    def lit(picture, east, south):
        return (
            len(
                picture.crop((x + east - 4, y + south - 4, x + east + 4, y + south + 4)).getcolors()
            )
            > 1
        )

    screen.comes_to(lambda picture: [lit(picture, 99, 99), lit(picture, -99, 99)], [True, False])
    screen.go_to("soon")
    screen.says("type a generation")
    screen.go_to("1,000")
    screen.shows(generation=1000)


def test_the_speed_can_keep_doubling(view):
    screen = view("glider")
    screen.press("}", "Space")
    screen.comes_to(lambda _: len(screen.page.get_by_label("Generation").inner_text()) > 7, True)


def test_a_pause_gives_up_a_step_that_would_never_end(view):
    screen = view("--soup", "200x150", "--rule", "B2/S:T200,150")
    screen.go_to("1e15")
    screen.says("Working")
    screen.click("Pause", "Step")
    screen.shows(generation=1)


def test_draws_erases_undoes_and_redoes(view):
    screen = view("glider")
    screen.page.mouse.click(*screen.point(-32, -32))
    screen.draws("OO. ..O OOO")
    screen.click("Erase")
    screen.drag((-32, 32), (32, 32))
    screen.draws("OO. ..O ...")
    screen.click("Draw")
    screen.drag((-32, 0), (-32, 32))
    screen.draws("OO. O.O O..")
    screen.click("Undo", "Undo")
    screen.shows(population=6)
    screen.click("Undo")
    screen.draws(GLIDER)
    screen.click("Redo")
    screen.draws("OO. ..O OOO")


def test_pans_and_zooms_by_mouse_and_by_fingers(view):
    screen = view("glider", has_touch=True)
    screen.drag((0, 0), (32, 0))
    screen.draws("..O ... .OO")
    screen.click("Fit")
    screen.page.mouse.move(*screen.point(0, 0))
    screen.page.mouse.wheel(0, 100)
    screen.draws(GLIDER, side=16)
    touch = screen.page.context.new_cdp_session(screen.page)
    for kind, gap in ("touchStart", 20), ("touchMove", 50), ("touchMove", 80), ("touchEnd", 0):
        points = [
            dict(zip("xy", screen.point(east, 0), strict=True)) for east in (-gap, gap) if gap
        ]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    screen.draws(GLIDER, side=64)
    screen.shows(population=5)


def test_selects_turns_moves_cuts_and_pastes(view):
    screen = view("glider")
    screen.click("Select")
    screen.drag((-32, -32), (32, 32))
    screen.click("Turn clockwise", "Flip left to right")
    screen.drag((0, 0), (-64, 0))
    screen.click("Cut")
    screen.shows(population=0)
    copied = screen.page.evaluate("navigator.clipboard.readText()")
    assert copied.split()[-1] == "2bo$obo$b2o!"
    screen.page.mouse.move(*screen.point(0, 0))
    screen.paste(copied)
    screen.shows(population=5)
    screen.press("Escape")
    screen.draws("..O O.O .OO")
    screen.paste("x = 1, y = 1\nbad!")
    screen.says("the pasted text")
    screen.drag((-200, -150), (200, 150))
    screen.click("Fill at random")
    screen.comes_to(lambda _: screen.read("Population") > 20, True)


def test_the_keyboard_alone_draws_and_selects(view):
    screen = view()
    screen.press("d", "Enter", "ArrowRight", "Enter", "ArrowRight", "Enter")
    screen.shows(population=3)
    screen.press("Shift+ArrowLeft", "Control+ArrowDown", "Control+z", "Delete")
    screen.shows(population=1)
    screen.press("?")
    screen.says("Turn clockwise")
    screen.press("Escape", "p")
    screen.page.keyboard.type("glider\n")
    screen.shows(population=5)


def test_opens_a_dropped_file_and_keeps_the_pattern_after_a_bad_one(view):
    screen = view("block")
    screen.drop("glider.rle.gz", gzip.compress(b"x = 3, y = 3\nbo$2bo$3o!"))
    screen.draws(GLIDER)
    screen.drop("broken.rle", b"x = 3, y = 3\nbo$2b#?")
    expect(screen.page.get_by_role("alert")).to_contain_text("broken.rle")
    screen.draws(GLIDER)
    screen.click("Undo")
    screen.shows(population=4)


def test_a_dropped_file_loads_as_an_input_does(view):
    screen = view()
    screen.drop("marked.rle", b"x = 4, y = 3, rule = LifeHistory\n.A2B$2.A$3A!")
    screen.shows(population=5)
    screen.says("marked")


def test_no_edit_is_lost_unannounced(view):
    screen = view("block")
    screen.go_to("10")
    screen.shows(generation=10)
    screen.page.mouse.move(*screen.point(200, 0))
    screen.paste("3o!")
    screen.shows(population=7)
    screen.press("Enter", "b")
    screen.says("behind your edit")
    screen.shows(generation=9, population=4)
    screen.click("Undo")
    screen.shows(generation=10, population=7)


def test_saves_in_every_format(view):
    screen = view("glider")
    options = screen.page.locator("select[name=format] option")
    extensions = options.evaluate_all("items => items.map(item => item.value)")
    for number, extension in enumerate(extensions, 1):
        # Chromium drops a page's downloads after ten in quick succession.
        screen = view("glider") if number % 8 == 0 else screen
        saved = screen.saved(extension)
        assert saved.name == f"glider.{extension}"
        if extension != "html":
            assert "xq4_153" in vivace("analyze", saved, "--edges", "infinite")


def test_changes_the_rule_and_the_grid_and_draws_in_a_state(view):
    screen = view("glider")
    screen.press("k")
    dialog = screen.page.get_by_role("dialog")
    dialog.get_by_label("Rule").fill("B9")
    screen.click("Apply")
    expect(dialog.get_by_role("alert")).to_contain_text("B9")
    dialog.get_by_label("Rule").fill("WireWorld")
    dialog.get_by_label("Grid").select_option("Torus")
    for side in "Width", "Height":
        dialog.get_by_label(side).fill("9")
    screen.click("Apply")
    screen.says("WireWorld:T9,9")
    screen.click("Draw")
    screen.page.get_by_label("Draw in").select_option(index=2)
    screen.page.mouse.click(*screen.point(0, 0))
    screen.draws(".A. .CA AAA", colors={GROUND: ".", (0, 128, 255): "A", (255, 128, 0): "C"})


def test_identifies_and_finds_the_selection(view):
    screen = view("bo$2bo$3o7$20b3o$20bo$21bo!")
    screen.click("Select")
    screen.drag((-390, -200), (-200, -60))
    screen.click("Identify")
    screen.says("c/4 diagonal")
    screen.click("Find elsewhere")
    screen.says("2 matches")


def test_the_lesson_colours_each_fate(view):
    screen = view("3o$bo2$o!")
    screen.click("Explain the rules")
    colors = {GROUND: ".", CELL: "S", (0xF5, 0xB0, 0x4B): "U", (0xF9, 0x76, 0x9B): "X"}
    screen.draws("SSS .S. ... U..", colors=colors)
    screen.page.mouse.click(*screen.point(32, -16))
    screen.draws("SXS .XS ... U..", colors=colors)


def test_the_lesson_describes_the_rule_in_hand(view):
    screen = view("3o!", "--rule", "B2-a/S02")
    screen.click("Explain the rules")
    expect(screen.page.get_by_role("listitem")).to_have_text(
        [
            "Survives (0 or 2)",
            "Dies: too many neighbours (3 to 8)",
            "Dies (1)",
            "Is born (some arrangements of 2)",
            "Each number counts live neighbours.",
        ]
    )
    screen.draws("DSD", colors={CELL: "S", (0xC4, 0xA5, 0xFD): "D"})


def test_the_light_theme_on_a_phone(view):
    screen = view("glider", viewport={"width": 360, "height": 640}, color_scheme="light")
    screen.draws(GLIDER, colors={(255, 255, 255): ".", (0x0F, 0x5E, 0x66): "O"})
    for button in screen.page.get_by_role("button").all():
        expect(button).to_be_in_viewport(ratio=0.99)
        expect(button).not_to_have_accessible_name("")
    screen.click("Light or dark")
    screen.draws(GLIDER)


def test_markup_in_a_file_stays_text(view):
    Path("hostile.rle").write_text(HOSTILE_FILE)
    screen = view("hostile.rle")
    screen.click(HOSTILE)
    expect(screen.page.get_by_label("Details")).to_have_text(f"{HOSTILE} By {HOSTILE}{HOSTILE}")
    screen.click("Identify")
    screen.says("oscillator")
    expect(screen.page.locator("img, [data-part=panel] b")).to_have_count(0)


def test_a_rendered_page_plays_by_itself(visit):
    Path("hostile.rle").write_text(HOSTILE_FILE)
    vivace("render", "hostile.rle", "-g", "40", "--cell", "20", "-o", "page.html")
    screen = visit(Path("page.html").resolve().as_uri())
    screen.comes_to(lambda _: screen.read("Generation") > 2, True)
    screen.click("Pause")
    screen.page.get_by_label("Frame").fill("40")
    screen.shows(generation=40, population=3)
    box = screen.page.get_by_role("img").bounding_box()
    beside_middle = (box["x"] + box["width"] / 2 + 20, box["y"] + box["height"] / 2)
    screen.comes_to(lambda picture: picture.getpixel(beside_middle), CELL)
    screen.click("Step back")
    screen.shows(generation=39)
    screen.comes_to(lambda picture: picture.getpixel(beside_middle), GROUND)
    expect(screen.page.get_by_role("heading")).to_contain_text(HOSTILE)
    assert screen.fetched_only_its_own()
