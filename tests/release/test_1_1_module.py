"""The names, arguments and defaults that 1.1.0 added. More may be added, but none may change."""

import dataclasses
import inspect
from operator import attrgetter

import pytest

import vivace

MEMORY = "memory_bytes=0"
LIMITS = f"threads=0, {MEMORY}"
BOARD = "rule='B3/S23', edges='dead'"
LOAD = f"*, rule=None, edges=None, alive=None, rules=(), {MEMORY}"
FILM = "*, generations=None, every=None, frames_per_second=10, **options"
SIGNATURES = {
    "evolve": f"board, generations=1, *, {MEMORY}",
    "trajectory": f"board, generations, *, every=1, {BOARD}, threads=0",
    "populations": f"board, generations, *, every=1, {BOARD}, threads=0",
    "stream": f"rows, generations=1, *, rule='B3/S23', {MEMORY}",
    "apply_changes": "board, changes",
    "load": f"path, {LOAD}",
    "parse": f"text, {LOAD}",
    "combine": f"a, b, operation, *, {MEMORY}",
    "run": "universe, generations, *, time_limit=None, save_every=None, save=None, "
    "record_every=None, record=None",
    "analyze": "pattern, *, places=False",
    "identify": f"pattern, *, period=None, generations=None, {LIMITS}",
    "census": "soups=1000, *, root='', symmetry='C1'",
    "hashsoup": "name, symmetry='C1'",
    "haul": "census",
    "save_haul": "census, path",
    "reverse": f"board, generations=1, *, {BOARD}, margin=None, minimize=False, "
    f"time_limit=None, {LIMITS}",
    "search": "width, height, *, period=1, dx=0, dy=0, symmetry='C1', rule='B3/S23', count=1, "
    f"time_limit=None, {LIMITS}",
    "show": f"pattern, {FILM}",
    "save_html": f"pattern, path, {FILM}",
    "view": f"pattern=None, *, engine='auto', {LIMITS}",
    "Pattern": "board=None, *, rule='B3/S23'",
    "Pattern.with_rule": "self, rule, *, rules=()",
    "Pattern.with_state": "self, cells, state",
    "Pattern.translated": f"self, dx, dy, *, {MEMORY}",
    "Pattern.cropped": f"self, bounds, *, {MEMORY}",
    "Pattern.transformed": f"self, transform, *, {MEMORY}",
    "Pattern.digest": f"self, *, {MEMORY}",
    "Pattern.components": f"self, *, {MEMORY}",
    "Pattern.find": f"self, needle, exact=False, *, {MEMORY}",
    "Pattern.replace": f"self, needle, other, exact=False, *, {MEMORY}",
}

# Users unpack these, so they cannot grow.
TUPLES = {
    "Match": "x y transform phase",
    "PlacedObject": "apgcode name bounds",
    "RuleSpan": "least greatest",
}
RECORDS = {
    "Analysis": "places",
    "Census": "root symmetry samples",
    "Findings": "status patterns complete reason",
    "Identity": "kind proved period dx dy speed emits output_period apgcode name min_population "
    "max_population mod heat volatility strict_volatility symmetry rules settles_at objects order "
    "reason",
    "Picture": "format data caption",
    "Reversal": "status pattern board population minimal margin garden_of_eden reason",
    "RunResult": "pattern engine seconds status message",
}
BUILT_IN = """tub ship pond clock caterer mold octagon-2 fumarole unix figure-eight koks-galaxy
    tumbler twin-bees-shuttle schick-engine dart canada-goose spider weekender loafer century
    thunderbird herschel b-heptomino simkin-gun puffer-train blinker-puffer space-rake noahs-ark"""


def test_names():
    names = {name.partition(".")[0] for name in (*SIGNATURES, *TUPLES, *RECORDS)}
    assert set(vivace.__all__) >= names | {"View"}
    assert set(vivace.builtin_names()) >= set(BUILT_IN.split())
    assert vivace.PictureOptions.__optional_keys__ >= {"caption", "rule"}


@pytest.mark.parametrize("name", SIGNATURES)
def test_signature(name):
    pinned = inspect.signature(eval(f"lambda {SIGNATURES[name]}: None")).parameters
    actual = inspect.signature(attrgetter(name)(vivace)).parameters
    for place, (key, parameter) in enumerate(pinned.items()):
        assert actual[key].kind == parameter.kind
        # A call that gives an argument still works if the argument becomes optional.
        assert parameter.default in (parameter.empty, actual[key].default)
        if parameter.kind == parameter.POSITIONAL_OR_KEYWORD:
            assert list(actual)[place] == key
    assert all(actual[key].default is not actual[key].empty for key in actual.keys() - pinned)


def test_fields():
    for name, fields in TUPLES.items():
        assert getattr(vivace, name)._fields == tuple(fields.split())
    for name, fields in RECORDS.items():
        actual = {field.name for field in dataclasses.fields(getattr(vivace, name))}
        assert actual >= set(fields.split())


def test_properties_and_operators():
    wire = vivace.Pattern([[1, 3]], rule="WireWorld")
    assert (wire.states, wire.colors.shape, len(wire.state_names)) == (4, (4, 3), 4)
    a, b = vivace.Pattern([[1, 1, 0]]), vivace.Pattern([[0, 1, 1]])
    assert [each.population for each in (a | b, a & b, a ^ b, a - b)] == [3, 1, 2, 1]
    assert (a.empty, vivace.combine(a, a, "minus").empty) == (False, True)
    assert vivace.view(a).pattern == a
