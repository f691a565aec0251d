import json

from command import error, vivace


def identity(*arguments):
    return json.loads(vivace("identify", *arguments, "--json").stdout)


def test_a_gun_as_json():
    assert identity("gosper-gun") == {
        "kind": "gun",
        "period": "30",
        "dx": "0",
        "dy": "0",
        "proved": True,
        "emits": [{"apgcode": "xq4_153", "name": "glider", "count": 1}],
        "output_period": "30",
    }


def test_figures_and_growth_as_json():
    blinker = identity("blinker")
    assert [blinker[key] for key in ("mod", "heat", "strict_volatility")] == ["1", 4.0, 0.8]
    assert blinker["rules"]["least"] == "B3i/S2i"
    assert "volatility" not in identity("glider")
    assert identity("--hashsoup", "a", "-r", "B34/S34", "-g", "9000") == {
        "kind": "grows",
        "order": "quadratic",
        "proved": False,
    }


def test_a_given_period():
    assert identity("lwss", "--period", "2^70")["dx"] == "-2"
    assert "leave --period out" in vivace("identify", "gosper-gun", "--period", "30").stdout
    assert "--period" in error("identify", "glider", "--period", "0", status=2)


def test_a_name_from_a_file_stays_text():
    box = vivace("identify", "-", stdin="#N a\x1b[2Jb\nx=3,y=3\nb2o$2o$bo!").stdout
    assert box.startswith("title")
    assert "\x1b" not in box


def test_analyze_points_here_and_lists_places():
    assert "vivace identify" in vivace("analyze", "gosper-gun", "-g", "99").stdout
    found = json.loads(vivace("analyze", "2o$2o4$7b3o!", "--places", "--json").stdout)
    places = [(item["name"], item["x"], item["y"], item["width"]) for item in found["places"]]
    assert places == [("block", "0", "0", "2"), ("blinker", "7", "5", "3")]


def test_places_are_those_of_analyze():
    line = ("r-pentomino", "--places", "--json")
    places = json.loads(vivace("identify", *line).stdout)["places"]
    assert len(places) == 25
    assert places == json.loads(vivace("analyze", *line).stdout)["places"]
