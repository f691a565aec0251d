"""The released names, arguments and defaults. More may be added, but none may change."""

import dataclasses
import inspect
from operator import attrgetter

import pytest

import vivace

BOARD = "rule='B3/S23', edges='dead'"
LOAD = "*, rule=None, edges=None, memory_bytes=0"
SIGNATURES = {
    "step": f"board, generations=1, *, {BOARD}, threads=0",
    "evolve": f"board, generations=1, *, {BOARD}, threads=0",
    "changes": f"board, *, {BOARD}",
    "transitions": f"board, *, {BOARD}",
    "neighbor_counts": "board, *, edges='dead'",
    "load": f"path, {LOAD}",
    "parse": f"text, {LOAD}",
    "save": "pattern, path, *, format=None, memory_bytes=0",
    "to_string": "pattern, format='rle', *, memory_bytes=0",
    "builtin": "name",
    "builtin_names": "",
    "vector_target": "",
    "analyze": "pattern, *, generations=100000, memory_bytes=0",
    "census": "soups=1000, *, seed=0, width=16, height=16, rule='B3/S23', generations=100000, "
    "threads=0, memory_bytes=0",
    "merge": "earlier, later",
    "to_png": "pattern, **options",
    "save_png": "pattern, path, **options",
    "save_gif": "pattern, path, *, generations=None, every=None, frames_per_second=10, **options",
    "Metadata": "name='', author='', comments=()",
    "Pattern": "board=None",
    "Pattern.from_cells": "cells",
    "Pattern.soup": "width=16, height=16, *, seed=0, density=0.5",
    "Pattern.cells": "self",
    "Pattern.board": "self, region=None",
    "Pattern.with_rule": "self, rule",
    "Pattern.with_topology": "self, topology",
    "Pattern.with_edges": "self, edges",
    "Pattern.with_cells": "self, cells, alive=True",
    "Pattern.with_generation": "self, generation",
    "Pattern.with_metadata": "self, metadata",
    "Universe": "pattern, *, engine='auto', threads=0, memory_bytes=0",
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
}
RECORDS = {
    "Analysis": "kind period dx dy speed min_population max_population apgcode name settles_at "
    "population objects growth reason",
    "Census": "search objects longest_lived unresolved",
}
BUILT_IN = """block beehive loaf boat eater blinker toad beacon pulsar pentadecathlon
    queen-bee-shuttle glider lwss mwss hwss copperhead r-pentomino pi-heptomino diehard acorn
    rabbits gosper-gun switch-engine"""


def test_names():
    names = {name.partition(".")[0] for name in (*SIGNATURES, *TUPLES, *RECORDS)}
    assert set(vivace.__all__) >= names | {"PictureOptions", "Transition"}
    assert set(vivace.builtin_names()) >= set(BUILT_IN.split())
    assert vivace.__version__.startswith("1.")


@pytest.mark.parametrize("name", SIGNATURES)
def test_signature(name):
    pinned = inspect.signature(eval(f"lambda {SIGNATURES[name]}: None")).parameters
    actual = inspect.signature(attrgetter(name)(vivace)).parameters
    for place, (key, parameter) in enumerate(pinned.items()):
        assert (actual[key].kind, actual[key].default) == (parameter.kind, parameter.default)
        if parameter.kind == parameter.POSITIONAL_OR_KEYWORD:
            assert list(actual)[place] == key
    assert all(actual[key].default is not actual[key].empty for key in actual.keys() - pinned)


def test_fields():
    for name, fields in TUPLES.items():
        assert getattr(vivace, name)._fields == tuple(fields.split())
    for name, fields in RECORDS.items():
        actual = {field.name for field in dataclasses.fields(getattr(vivace, name))}
        assert actual >= set(fields.split())
    options = {"region", "size", "cell_pixels", "theme", "grid_lines", "changes"}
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
