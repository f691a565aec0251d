"""The notable objects of a census, as tables and as a page."""

import json
import shlex
from html.parser import HTMLParser
from pathlib import Path

import pytest
from command import error, vivace

ROOT = "-<b>'$(x)&"
SEARCH = ("--soups", "300", "-r", "B3/S2-i34q", f"--root={ROOT}", "--symmetry", "D2_+1")


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags = []
        self.texts = {}
        self.feed(Path(path).read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)

    def handle_data(self, data):
        if data.strip():
            self.texts.setdefault(self.tags[-1], []).append(data)


def table(text, kind):
    """The rows under a heading, each as its words and the words of its command."""
    block = next(block for block in text.split("\n\n") if block.startswith(f"count  {kind}"))
    rows = (line.partition("vivace ") for line in block.splitlines()[1:])
    return [(words.split(), shlex.split(command)) for words, _, command in rows]


def identified(command):
    return json.loads(vivace(*command, "--json").stdout)


def edited(objects):
    """A saved census, with these codes and names in place of its own."""
    census = json.loads(vivace("census", "--soups", "1", "--json").stdout)
    census["objects"] = [
        {"apgcode": code, "name": name, "count": 100 - index, "sample_seed": "0"}
        for index, (code, name) in enumerate(objects)
    ]
    Path("edited.json").write_text(json.dumps(census))
    return ("census", "--soups", "1", "--resume", "edited.json")


def test_the_notable_objects_come_first_with_commands_that_find_them():
    text = vivace("census", *SEARCH, "-o", "census.json").stdout
    counts = {
        o["apgcode"]: o["count"] for o in json.loads(Path("census.json").read_text())["objects"]
    }
    ships = {code: count for code, count in counts.items() if code.startswith("xq")}
    assert f"spaceships: {sum(ships.values())}, of {len(ships)} distinct" in text
    assert (
        text.index("count  spaceships")
        < text.index("count  oscillators")
        < text.index("sample seed")
    )
    rows = table(text, "spaceships")
    assert [int(words[0]) for words, _ in rows] == sorted(ships.values())[:8]
    for words, command in rows:
        ship = identified(command)
        assert (ship["kind"], counts[ship["apgcode"]]) == ("spaceship", int(words[0]))
        assert words[-1] == ship["speed"].split()[-1]
    periods = [int(words[-1]) for words, _ in table(text, "oscillators")]
    assert periods == sorted(periods, reverse=True)
    assert identified(table(text, "oscillators")[0][1])["period"] == str(periods[0])
    sizes = sorted((int(c[2 : c.index("_")]) for c in counts if c.startswith("xs")), reverse=True)
    assert [int(words[-1]) for words, _ in table(text, "still lifes")] == sizes[:8]


def test_each_period_has_a_row_before_any_has_two():
    codes = [(f"ov_p9{index}", None) for index in range(7)] + [("xp2_7", None), ("xp2_7e", None)]
    text = vivace(*edited(codes)).stdout
    assert [words[-1] for words, _ in table(text, "oscillators")] == [
        *map(str, range(96, 89, -1)),
        "2",
    ]


def test_a_grower_is_shown_by_its_soup():
    text = vivace("census", "--soups", "1", "--seed", "5", "-r", "B2/S").stdout
    ((words, command),) = table(text, "growers")
    assert words[1].startswith("zz_")
    assert command == ["identify", "--soup", "16x16", "--seed", "5", "-r", "B2/S"]


def test_an_unresolved_soup_has_a_command_too():
    text = vivace("census", "--soups", "5", "--root", "k&", "-g", "20", "--symmetry", "D2_x").stdout
    assert "vivace identify --hashsoup='k&0' --symmetry D2_x -r B3/S23" in text.split("\n\n")[0]


def test_the_page_draws_the_finds_and_its_soups_can_be_pasted():
    census = json.loads(vivace("census", *SEARCH, "--json", "--report", "finds.html").stdout)
    page = Page("finds.html")
    assert page.tags.count("svg") == page.tags.count("article") == len(census["objects"])
    assert not {"b", "script"} & set(page.tags)
    assert any(ROOT in text for text in page.texts["p"])
    own, soup = (shlex.split(command)[1:] for command in page.texts["code"][:2])
    assert identified(own)["apgcode"] in vivace("analyze", *soup[1:]).stdout


def test_text_from_a_saved_census_stays_text():
    hostile = "a<script>alert(1)</script>\x1b[2J"
    objects = [("xs4_33", hostile), (f"xq4_{hostile}", None), (f"a{hostile}", None), ("xp", None)]
    text = vivace(*edited(objects), "--report", "finds.html").stdout
    assert "\x1b" not in text
    page = Page("finds.html")
    assert "script" not in page.tags
    assert page.tags.count("article") == 4
    assert not any("script" in command for command in page.texts["code"])


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("--report -", "takes a file"),
        ("--report same -o same", "would overwrite"),
        ("--root k --report same --haul same", "would overwrite"),
    ],
)
def test_the_page_overwrites_no_other_result(line, cause):
    assert cause in error("census", *line.split(), status=2)
