import json

from command import error, vivace


def analysis(*arguments, **options):
    return json.loads(vivace("analyze", *arguments, "--json", **options).stdout)


def test_a_spaceship():
    assert analysis("glider") == {
        "kind": "spaceship",
        "period": "4",
        "population": "5",
        "min_population": "5",
        "max_population": "5",
        "dx": "1",
        "dy": "1",
        "speed": "c/4 diagonal",
        "apgcode": "xq4_153",
        "name": "glider",
        "objects": [{"apgcode": "xq4_153", "name": "glider", "count": 1}],
    }


def test_a_methuselah():
    result = analysis("acorn")
    assert [result[key] for key in ("kind", "settles_at", "population")] == [
        "settles",
        "5206",
        "633",
    ]
    assert result["objects"][0] == {"apgcode": "xp2_7", "name": "blinker", "count": 41}
    text = vivace("analyze", "acorn").stdout
    assert "settles at  5206\n" in text
    assert "   41  blinker" in text


def test_a_death_and_a_gun():
    assert analysis("diehard")["settles_at"] == "130"
    assert "dies at     130" in vivace("analyze", "diehard").stdout
    gun = analysis("gosper-gun", "-g", "1200")
    assert gun["kind"] == "unresolved"
    assert gun["growth"][-1] == {"generation": "1200", "population": "236"}


def test_a_matrix_has_dead_edges():
    assert analysis("-", stdin="[[1,1,1]]")["kind"] == "dies"
    assert analysis("-", "--edges", "infinite", stdin="[[1,1,1]]")["name"] == "blinker"


def test_a_bad_budget():
    assert "--generations" in error("analyze", "glider", "-g", "2^100", status=2)
