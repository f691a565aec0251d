"""The released names, arguments and defaults. More may be added, but none may change."""

import dataclasses
import inspect
from operator import attrgetter

import numpy as np
import pytest

import vivace

MEMORY = "memory_bytes=0"
LIMITS = f"threads=0, {MEMORY}"
BOARD = "rule='B3/S23', edges='dead'"
LOAD = f"*, rule=None, edges=None, alive=None, read_as=None, rules=(), {MEMORY}, time_limit=None"
WORK = f"{MEMORY}, time_limit=None"
FILM = "*, generations=None, every=None, frames_per_second=10, **options"
SIGNATURES = {
    "step": f"board, generations=1, *, {BOARD}, threads=0, time_limit=None",
    "evolve": f"board, generations=1, *, {BOARD}, threads=0, {WORK}",
    "trajectory": f"board, generations, *, every=1, {BOARD}, threads=0, time_limit=None",
    "populations": f"board, generations, *, every=1, {BOARD}, threads=0, time_limit=None",
    "stream": f"rows, generations=1, *, rule='B3/S23', {MEMORY}",
    "changes": f"board, *, {BOARD}",
    "apply_changes": "board, changes",
    "transitions": f"board, *, {BOARD}",
    "neighbor_counts": "board, *, edges='dead'",
    "check": f"solution=None, *, input=None, answer=None, generations=1, {BOARD}, alive=None, "
    f"read_as=None, timeout=5, {WORK}, python, compiler='c++'",
    "load": f"path, {LOAD}",
    "parse": f"text, {LOAD}",
    "read_input": f"source, {LOAD}",
    "read_combined": f"sources, operation, {LOAD}",
    "read_operand": f"source, rule, *, rules=(), {WORK}",
    "save": f"pattern, path, *, format=None, {WORK}",
    "to_string": f"pattern, format='rle', *, {WORK}",
    "builtin": "name",
    "builtin_names": "",
    "vector_target": "",
    "combine": f"a, b, operation, *, {WORK}",
    "run": "universe, generations, *, time_limit=None, save_every=None, save=None, "
    "record_every=None, record=None",
    "analyze": f"pattern, *, generations=100000, places=False, {WORK}",
    "identify": f"pattern, *, period=None, generations=None, places=False, threads=0, {WORK}",
    "census": "soups=1000, *, seed=0, width=16, height=16, rule='B3/S23', generations=100000, "
    f"root='', symmetry='C1', resume=None, save_every=None, save=None, threads=0, {WORK}",
    "merge": "earlier, later",
    "save_census": "census, path",
    "load_census": "path",
    "save_report": "census, path",
    "hashsoup": "name, symmetry='C1', rule='B3/S23'",
    "haul": "census",
    "save_haul": "census, path",
    "reverse": f"board, generations=1, *, {BOARD}, margin=None, minimize=False, nearest=False, "
    f"threads=0, {WORK}",
    "search": "width=None, height=None, *, period=1, dx=0, dy=0, symmetry='C1', rule='B3/S23', "
    "count=1, max_cells=None, minimize=False, speed=None, checkpoint=None, save_every=None, "
    f"threads=0, {WORK}",
    "rotor": "oscillator, *, margin=None",
    "to_png": "pattern, **options",
    "save_png": "pattern, path, **options",
    "save_gif": f"pattern, path, {FILM}",
    "save_html": f"pattern, path, {FILM}",
    "show": f"pattern, {FILM}",
    "view": f"pattern=None, *, engine='auto', {LIMITS}",
    "Metadata": "name='', author='', comments=()",
    "Pattern": "board=None, *, rule='B3/S23'",
    "Pattern.from_cells": "cells",
    "Pattern.soup": "width=16, height=16, *, seed=0, density=0.5",
    "Pattern.cells": "self",
    "Pattern.board": "self, region=None",
    "Pattern.state_at": "self, x, y",
    "Pattern.to_json": "self",
    "Pattern.evolve": f"self, generations=1, *, threads=0, {WORK}",
    "Pattern.with_rule": "self, rule, *, rules=()",
    "Pattern.with_topology": "self, topology",
    "Pattern.with_edges": "self, edges",
    "Pattern.with_cells": "self, cells, alive=True",
    "Pattern.with_state": "self, cells, state",
    "Pattern.with_generation": "self, generation",
    "Pattern.with_metadata": "self, metadata",
    "Pattern.translated": f"self, dx, dy, *, {WORK}",
    "Pattern.cropped": f"self, bounds, *, {WORK}",
    "Pattern.transformed": f"self, transform, *, {WORK}",
    "Pattern.digest": f"self, *, {WORK}",
    "Pattern.components": f"self, *, {WORK}",
    "Pattern.find": f"self, needle, exact=False, *, {WORK}",
    "Pattern.replace": f"self, needle, other, exact=False, *, {WORK}",
    "Universe": f"pattern, *, engine='auto', {LIMITS}",
    "Universe.advance": "self, generations=1",
    "Universe.pattern": "self",
}

# Users unpack these, so they cannot grow.
TUPLES = {
    "Bounds": "x y width height",
    "Metadata": "name author comments",
    "ObjectCount": "apgcode name count",
    "PopulationSample": "generation population",
    "Search": "soups seed width height rule generations",
    "CensusObject": "apgcode name count sample_seed",
    "LongLivedSoup": "seed settles_at",
    "Match": "x y transform phase",
    "PlacedObject": "apgcode name bounds",
    "RuleSpan": "least greatest",
    "Contradiction": "x y generation",
}
RECORDS = {
    "Analysis": "kind period dx dy speed min_population max_population apgcode name settles_at "
    "population objects growth reason places",
    "Census": "search objects longest_lived unresolved root symmetry samples mirrored reason",
    "Findings": "status patterns complete reason minimal contradiction size_excluded "
    "cells_excluded widths_excluded partial",
    "Identity": "kind proved period dx dy speed emits output_period apgcode name min_population "
    "max_population mod heat volatility strict_volatility symmetry rules settles_at objects order "
    "reason places",
    "Picture": "format data caption",
    "Reversal": "status pattern board population minimal margin garden_of_eden reason errors",
    "RunResult": "pattern engine seconds status message reason",
    "Verdict": "status boards cause board expected got row column explanation advice message",
}
OTHER_NAMES = "PictureOptions Transition View Matches Components UNKNOWN UNCHANGING"
BUILT_IN = """block beehive loaf boat eater blinker toad beacon pulsar pentadecathlon
    queen-bee-shuttle glider lwss mwss hwss copperhead r-pentomino pi-heptomino diehard acorn
    rabbits gosper-gun switch-engine tub ship pond clock caterer mold octagon-2 fumarole unix
    figure-eight koks-galaxy tumbler twin-bees-shuttle schick-engine dart canada-goose spider
    weekender loafer century thunderbird herschel b-heptomino simkin-gun puffer-train
    blinker-puffer space-rake noahs-ark"""


def test_names():
    names = {name.partition(".")[0] for name in (*SIGNATURES, *TUPLES, *RECORDS)}
    assert set(vivace.__all__) >= {*names, *OTHER_NAMES.split()}
    assert set(vivace.builtin_names()) >= set(BUILT_IN.split())
    assert vivace.__version__.startswith("2.")
    assert (vivace.UNKNOWN, vivace.UNCHANGING) == (-1, -2)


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
    options = {"region", "size", "cell_pixels", "theme", "grid_lines", "changes", "caption", "rule"}
    assert vivace.PictureOptions.__optional_keys__ >= options
    values = {member.name: member for member in vivace.Transition}
    assert values == {"STAYS_DEAD": 0, "DIES": 1, "BORN": 2, "SURVIVES": 3}


def test_properties():
    universe = vivace.Universe(vivace.parse("#N a\nx=3,y=3,rule=B3/S23:T8,6\nbo$2bo$3o!"))
    universe.advance(4)
    assert (universe.generation, universe.population) == (4, 5)
    assert universe.engine in {"dense", "tiles", "hashlife"}
    pattern = universe.pattern()
    assert (pattern.generation, pattern.population, pattern.metadata.name) == (4, 5, "a")
    assert (pattern.bounds, pattern.frame) == ((0, 0, 3, 3), (-4, -3, 8, 6))
    assert (pattern.rule, pattern.topology) == ("B3/S23", ":T8,6")


def test_states_and_operators():
    wire = vivace.Pattern([[1, 3]], rule="WireWorld")
    assert (wire.states, wire.colors.shape, len(wire.state_names)) == (4, (4, 3), 4)
    a, b = vivace.Pattern([[1, 1, 0]]), vivace.Pattern([[0, 1, 1]])
    assert [each.population for each in (a | b, a & b, a ^ b, a - b)] == [3, 1, 2, 1]
    assert (a.empty, vivace.combine(a, a, "minus").empty) == (False, True)
    assert vivace.view(a).pattern == a


def test_a_pattern_as_a_python_value():
    glider = vivace.builtin("glider")
    assert ((1, 0) in glider, (0, 0) in glider, glider.apgcode) == (True, False, "xq4_153")
    assert np.asarray(glider).tolist() == [[0, 1, 0], [0, 0, 1], [1, 1, 1]]


def test_each_board_has_its_own_rule_and_generations():
    boards = np.array([[[0, 0, 0], [1, 1, 1], [0, 0, 0]]] * 3)
    vivace.step(boards, [1, 2, 1], rule=["B3/S23", "B3/S23", "B/S2"])
    assert boards[:, :, 1].tolist() == [[1, 1, 1], [0, 1, 0], [0, 1, 0]]
    assert boards.sum(axis=(1, 2)).tolist() == [3, 3, 1]
