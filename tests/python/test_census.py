import pickle
import signal
from collections import Counter

import pytest

import vivace
from vivace import Pattern


def test_a_census_agrees_with_analysis():
    seeds = range(2**64 - 30, 2**64)
    soups = {seed: Pattern.soup(12, 9, seed=seed).with_rule("B36/S23") for seed in seeds}
    fates = {seed: vivace.analyze(soup) for seed, soup in soups.items()}
    counts, samples = Counter(), {}
    for seed, fate in fates.items():
        for item in fate.objects:
            counts[item.apgcode, item.name] += item.count
            samples.setdefault(item.apgcode, seed)

    found = vivace.census(30, seed=seeds[0], width=12, height=9, rule="HighLife")
    assert found.search == (30, seeds[0], 12, 9, "B36/S23", 100_000)
    assert {(item.apgcode, item.name): item.count for item in found.objects} == counts
    assert {item.apgcode: item.sample_seed for item in found.objects} == samples
    longest = sorted(seeds, key=lambda seed: -fates[seed].settles_at)[:10]
    assert found.longest_lived == tuple((seed, fates[seed].settles_at) for seed in longest)


def test_merged_parts_are_the_whole():
    earlier = vivace.census(25, seed=5, generations=500, threads=1)
    later = vivace.census(35, seed=30, generations=500)
    whole = vivace.merge(pickle.loads(pickle.dumps(earlier)), later)
    assert earlier.unresolved
    assert later.objects
    assert whole == vivace.census(60, seed=5, generations=500)
    with pytest.raises(ValueError, match="next seed"):
        vivace.merge(later, earlier)
    with pytest.raises(TypeError, match="Census"):
        vivace.merge(earlier, None)


@pytest.mark.parametrize(
    ("options", "error", "cause"),
    [
        ({"soups": -1}, ValueError, "soups"),
        ({"soups": 1e3}, TypeError, "float"),
        ({"seed": 2**64}, ValueError, "seed"),
        ({"seed": 2**64 - 1}, ValueError, "seed"),
        ({"width": 1025}, ValueError, "1024"),
        ({"rule": "B9"}, ValueError, "B9"),
        ({"rule": 3}, TypeError, "rule"),
        ({"memory_bytes": 1}, MemoryError, "census"),
    ],
)
def test_bad_searches(options, error, cause):
    with pytest.raises(error, match=cause):
        vivace.census(**options)


def test_a_root_merges_and_gives_its_haul(tmp_path):
    earlier = vivace.census(5, root="k_test", symmetry="d8_1")
    whole = vivace.merge(earlier, vivace.census(20, seed=5, root="k_test", symmetry="D8_1"))
    assert {whole} == {vivace.census(25, root="k_test", symmetry="D8_1")}
    apgcode, seeds = whole.samples[-1]
    soup = vivace.hashsoup(f"k_test{seeds[-1]}", whole.symmetry)
    assert apgcode in [item.apgcode for item in vivace.analyze(soup, places=True).places]
    vivace.save_report(whole, tmp_path / "finds.html")
    assert (tmp_path / "finds.html").read_text().count("<svg") == len(whole.objects)
    vivace.save_haul(whole, tmp_path / "haul.txt")
    assert (tmp_path / "haul.txt").read_text() == vivace.haul(whole)
    assert "@NUM_SOUPS 25\n" in vivace.haul(whole)


def test_a_saved_census_resumes_with_its_own_search(tmp_path):
    search = {"seed": 4, "root": "k", "symmetry": "D2_x", "rule": "B2/S34H", "generations": 900}
    earlier = vivace.census(20, **search)
    vivace.save_census(earlier, tmp_path / "census.json")
    assert vivace.load_census(tmp_path / "census.json") == earlier
    whole = vivace.census(50, **search)
    assert vivace.census(50, resume=earlier) == vivace.census(50, resume=earlier, **search) == whole
    for options in {"seed": 0}, {"rule": "B3/S23"}, {"symmetry": "C1"}, {"soups": 19}:
        with pytest.raises(ValueError, match="census to resume"):
            vivace.census(resume=earlier, **options)
    with pytest.raises(FileNotFoundError):
        vivace.load_census(tmp_path / "absent.json")


def test_the_time_limit_keeps_the_soups_done():
    part = vivace.census(10**15, time_limit=0.05)
    assert part == vivace.census(part.search.soups)


def test_ctrl_c_keeps_the_soups_done():
    # A shell's background job starts with SIGINT ignored, and this census would then never end.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    saved = []

    def save(found):
        saved.append(found)
        if len(saved) == 2:
            signal.raise_signal(signal.SIGINT)

    with pytest.raises(KeyboardInterrupt) as caught:
        vivace.census(10**15, save_every=0, save=save)
    part = caught.value.result
    assert saved[2:] == [part]
    assert part == vivace.census(saved[1].search.soups)


def test_an_older_pickle_says_if_it_is_of_other_soups():
    for rule, mirrored in ("B2/S34H", True), ("B36/S23", False):
        found = vivace.census(2, root="k", rule=rule)
        del vars(found)["mirrored"]
        assert pickle.loads(pickle.dumps(found)).mirrored == mirrored


def test_identify():
    rake = vivace.identify(vivace.builtin("space-rake"))
    assert (rake.kind, rake.period, rake.dx, rake.proved) == ("rake", 20, 10, True)
    assert rake.emits == (("xq4_153", "glider", 1),)
    assert pickle.loads(pickle.dumps(rake)) == rake
    assert vivace.identify(vivace.builtin("blinker"), period=2**80).rules.least == "B3i/S2i"
    assert vivace.identify(vivace.builtin("acorn"), generations=9).reason == "budget"
    with pytest.raises(ValueError, match="period"):
        vivace.identify(Pattern(), period=0)
