import csv
import hashlib
import json
import signal
import subprocess
from pathlib import Path

import pytest
from command import (
    IS_WINDOWS,
    TIMEOUT,
    VIVACE,
    catches,
    error,
    on_terminal,
    posix_only,
    started,
    vivace,
    wait_until,
)

# The short budget leaves some soups unresolved, and the seeds are beyond a double's precision.
SEARCH = ("--seed", str(2**63 + 1), "--size", "12x10", "-r", "HighLife", "-g", "300")
SAVED = Path("saved.json")


def printed(*arguments, **options):
    return vivace("census", *arguments, **options).stdout


def census(*arguments):
    return json.loads(printed(*arguments, "--json"))


def analysis(seed):
    return json.loads(vivace("analyze", "--soup", "16x16", "--seed", seed, "--json").stdout)


@pytest.fixture(scope="module")
def saved_text():
    return printed("--soups", "60", *SEARCH, "--json")


def test_seeds_reproduce_under_analyze():
    found = census("--soups", "200", "--seed", "1000")
    assert (found["soups"], found["seed"], len(found["longest_lived"])) == (200, "1000", 10)
    for item in found["objects"][0], *found["objects"][-3:]:
        assert item["apgcode"] in [o["apgcode"] for o in analysis(item["sample_seed"])["objects"]]
    for soup in found["longest_lived"][0], found["longest_lived"][-1]:
        assert analysis(soup["seed"])["settles_at"] == soup["settles_at"]


def test_the_three_outputs_agree(saved_text):
    found = json.loads(saved_text)
    objects = [
        (o["apgcode"], o["name"] or "", str(o["count"]), o["sample_seed"]) for o in found["objects"]
    ]
    soups = [(soup["seed"], soup["settles_at"]) for soup in found["longest_lived"]]
    unresolved = found["unresolved"]
    assert list(csv.reader(printed("--soups", "60", *SEARCH, "--csv").splitlines())) == [
        ["kind", "apgcode", "name", "count", "seed", "settles_at"],
        *(["object", *item, ""] for item in objects),
        *(["long-lived", "", "", "", *soup] for soup in soups),
        *(["unresolved", "", "", "", seed, ""] for seed in unresolved),
    ]
    lines = [line.split() for line in printed("--soups", "60", *SEARCH).splitlines()]
    for apgcode, name, count, seed in objects[:15]:
        assert [count, seed, *name.split(), apgcode] in lines
    assert lines[-10:] == [[settles_at, seed] for seed, settles_at in soups]
    assert ["unresolved", f"{len(unresolved)},"] in [line[:2] for line in lines]


def test_an_explosive_rule_lists_every_soup():
    search = ("--soups", "13", "-r", "B2/S")
    assert census(*search)["unresolved"] == [str(seed) for seed in range(13)]
    assert "8, 9 and 3 more" in printed(*search)


def test_threads_change_nothing(saved_text):
    for threads in "1", "3":
        assert printed("--soups", "60", *SEARCH, "--json", "--threads", threads) == saved_text


@pytest.mark.parametrize("soups", ["60", "150"])
@pytest.mark.parametrize("output", [(), ("--json",), ("--csv",)])
def test_resuming_gives_the_unbroken_result(saved_text, soups, output):
    SAVED.write_text(saved_text)
    unbroken = printed("--soups", soups, *SEARCH, *output)
    assert printed("--soups", soups, "--resume", SAVED, *output) == unbroken
    assert (
        printed("--soups", soups, "--resume", "-", *SEARCH, *output, stdin=saved_text) == unbroken
    )


def test_a_file_of_version_1_resumes_as_an_editor_saves_it():
    text = """\ufeff{"version": 1, "soups": 2, "seed": "18446744073709551614",\r
        "width": 16, "height": 16, "rule": "B3/S23", "generations": "100000", "note": "mine",\r
        "objects": [{"apgcode": "xs4_33", "name": "a \\"b\\",\\u001b", "count": 7,\r
                     "sample_seed": "18446744073709551614"}],\r
        "longest_lived": [{"seed": "18446744073709551614", "settles_at": "99"}],\r
        "unresolved": ["18446744073709551615"]}\r\n"""
    assert printed("--soups", "2", "--resume", "-", "--csv", stdin=text).splitlines()[1:] == [
        'object,xs4_33,"a ""b"",\\x1b",7,18446744073709551614,',
        "long-lived,,,,18446744073709551614,99",
        "unresolved,,,,18446744073709551615,",
    ]
    assert "\x1b" not in printed("--soups", "2", "--resume", "-", stdin=text)


def check_resumes(text):
    """Returns the soups that were done."""
    done = json.loads(text)["soups"]
    goal = ("--soups", str(done + 20), "--json")
    assert printed(*goal, "--resume", "-", stdin=text) == printed(*goal)
    return done


def test_ctrl_c_prints_what_was_done():
    with started("census", "--soups", "1e15", "--json") as process:
        wait_until(lambda: catches(process, signal.SIGINT))
        process.send_signal(signal.SIGINT)
        stdout, stderr = process.communicate(timeout=TIMEOUT)
    assert process.returncode == 130
    assert f"stopped after {check_resumes(stdout)} of {10**15} soups: interrupted" in stderr
    assert f"--resume FILE --soups {10**15}" in stderr


def test_the_time_limit_prints_what_was_done():
    result = vivace("census", "--soups", "1e15", "--time-limit", "100ms", "--json", status=3)
    assert f"stopped after {check_resumes(result.stdout)} of" in result.stderr
    assert "time limit" in result.stderr


def test_a_census_resumes_in_its_own_file():
    assert printed("--soups", "20", *SEARCH, "-o", SAVED) == printed("--soups", "20", *SEARCH)
    printed("--soups", "60", "--resume", SAVED, "-o", SAVED)
    unbroken = printed("--soups", "60", *SEARCH, "-o", "-")
    assert SAVED.read_text() == unbroken
    error("census", "--soups", "99", "--resume", SAVED, "-o", SAVED, "--seed", "1", status=1)
    assert SAVED.read_text() == unbroken


def test_a_killed_census_leaves_its_last_checkpoint():
    with started("census", "--soups", "1e15", "-o", SAVED, "--save-every", "10ms"):
        wait_until(SAVED.exists)
    assert check_resumes(SAVED.read_text()) > 0


def test_a_stopped_census_saves_itself():
    result = vivace("census", "--soups", "1e15", "--time-limit", "50ms", "-o", SAVED, status=3)
    assert f"stopped after {check_resumes(SAVED.read_text())} of" in result.stderr
    assert "--resume saved.json -o saved.json" in result.stderr


@posix_only("a file that a Unix shell opened")
@pytest.mark.parametrize("mode", ["w", "a"])
def test_redirecting_onto_the_resumed_file_is_explained(saved_text, mode):
    SAVED.write_text(saved_text)
    with SAVED.open(mode) as output:
        message = error("census", "--soups", "99", "--resume", SAVED, stdout=output, status=1)
    assert "--resume saved.json -o saved.json" in message


@pytest.mark.skipif(not IS_WINDOWS, reason="it uses the shell of Windows")
def test_appending_to_the_resumed_file_is_explained_on_windows(saved_text):
    SAVED.write_text(saved_text)
    line = f"census --soups 99 --resume {SAVED} >> {SAVED}"
    result = subprocess.run(
        ["wine", "cmd", "/c", "Z:" + str(VIVACE).replace("/", "\\"), *line.split()],
        capture_output=True,
        text=True,
        timeout=TIMEOUT,
    )
    assert "--resume saved.json -o saved.json" in result.stderr
    assert SAVED.read_text() == saved_text


def test_a_hashsoup_is_the_soup_of_the_census_under_a_hexagonal_rule():
    rule = ("-r", "B2/S34H")
    for seed in "0123":
        found = census("--soups", "1", "--seed", seed, "--root", "k_test", *rule)
        soup = vivace("analyze", "--hashsoup", f"k_test{seed}", *rule, "--json").stdout
        assert json.loads(soup)["settles_at"] == found["longest_lived"][0]["settles_at"]


@posix_only("exact output to a terminal")
def test_a_terminal_shows_progress():
    shown = on_terminal("census", "--soups", "1e15", "--seed", "7", interrupt_at="soups/s")
    done = int(shown.partition("stopped after ")[2].split()[0])
    assert f"\x1b[Ksoups       {done} of 16x16, from seed 7\n" in shown
    assert f"--seed {7 + done} --soups {10**15 - done} " in shown


@pytest.mark.parametrize(
    ("key", "change", "cause"),
    [
        ("version", lambda _: 4, "later Vivace"),
        ("version", lambda _: 2, "does not go with"),
        ("seed", lambda _: "-1", "expected a count"),
        ("soups", lambda _: 5, "not among the soups"),
        ("soups", lambda _: -1, '"soups" is not a whole number'),
        ("soups", lambda _: 2**64 - 1, "past the last seed"),
        ("seed", float, '"seed" is not a string'),
        ("width", lambda _: 0, '"width" is out of range'),
        ("rule", lambda _: "B9", '"rule"'),
        ("objects", lambda _: None, '"objects" is not a list'),
        ("objects", lambda _: [7], '"apgcode" is missing'),
        ("objects", lambda items: [items[0], *items], "twice"),
        ("objects", lambda items: [items[0] | {"name": "=1+1"}], '"name"'),
        ("longest_lived", lambda items: items[::-1], "out of order"),
        ("longest_lived", lambda items: [items[0], *items], "twice"),
        ("unresolved", lambda items: items * 2, "out of order"),
    ],
)
def test_a_file_with_a_wrong_value(saved_text, key, change, cause):
    found = json.loads(saved_text)
    SAVED.write_text(json.dumps(found | {key: change(found[key])}))
    message = error("census", "--soups", "99", "--resume", SAVED, status=1)
    assert "saved.json" in message
    assert cause in message


def test_a_file_that_is_no_census(saved_text):
    resume = ("census", "--soups", "99", "--resume")
    assert "No such file" in error(*resume, SAVED, status=1)
    assert "directory" in error(*resume, ".", status=1)
    for text, cause in [
        ("", "empty"),
        (saved_text[:-9], "cut short"),
        (saved_text * 2, "broken"),
        ("[[0,1]]", '"version" is missing'),
        ("1e999", "out of range"),
    ]:
        assert cause in error(*resume, "-", stdin=text, status=1)


@pytest.mark.parametrize(
    ("line", "status", "cause"),
    [
        ("--soups 0", 2, "--soups"),
        ("--size 1025x1", 2, "1024"),
        ("-r B3/S23:T64,64", 2, "without a grid"),
        ("--json --csv", 2, "not both"),
        (f"--seed {2**64 - 1} --soups 2", 2, "last seed"),
        ("--memory 1K", 3, "census"),
        ("--resume saved.json", 2, "--soups"),
        ("--resume saved.json --soups 59", 1, "already has 60"),
        ("--resume saved.json --soups 99 --seed 0", 1, f"seed {2**63 + 1}, not 0"),
        ("--resume saved.json --soups 99 --size 10x12", 1, "size 12x10"),
        ("--resume saved.json --soups 99 -r B3/S23", 1, "rule B36/S23"),
        ("--resume saved.json --soups 99 -g 301", 1, "generations 300"),
        ("--save-every 1m", 2, "-o FILE"),
        ("--soups 1e15 -o absent/saved.json", 1, "absent"),
        ("--soups 1e15 --root k -o new --haul ./new", 2, "overwrite"),
        ("--soups 1e15 --root k --seed 1 --haul haul", 1, "begins at seed 1"),
        ("--soups 1e15 --root k -r W110 --haul haul", 1, "apgsearch's rules"),
    ],
)
def test_refusals(saved_text, line, status, cause):
    SAVED.write_text(saved_text)
    assert cause in error("census", *line.split(), status=status)


def test_a_root_resumes_and_writes_its_haul():
    root = ("--root", "k_test", "--symmetry", "d2_+1")
    SAVED.write_text(printed("--soups", "7", *root, "--json"))
    found = census("--soups", "40", "--resume", SAVED, "--haul", "haul.txt")
    assert found == census("--soups", "40", *root)
    head, table, samples = Path("haul.txt").read_text().split("\n\n")
    assert head.splitlines()[1:] == [
        f"@MD5 {hashlib.md5(b'k_test').hexdigest()}",
        "@ROOT k_test",
        "@RULE b3s23",
        "@SYMMETRY D2_+1",
        "@NUM_SOUPS 40",
        f"@NUM_OBJECTS {sum(item['count'] for item in found['objects'])}",
    ]
    assert table.splitlines() == [
        "@CENSUS TABLE",
        *(f"{o['apgcode']} {o['count']}" for o in found["objects"]),
    ]
    assert samples.splitlines() == [
        "@SAMPLE_SOUPIDS",
        *(" ".join([o["apgcode"], *o["sample_seeds"]]) for o in found["objects"]),
    ]
    rare = found["objects"][-1]
    soup = ("--hashsoup", f"k_test{rare['sample_seed']}", "--symmetry", "D2_+1")
    vivace("convert", *soup, "soup.rle")
    assert rare["apgcode"] in vivace("analyze", "soup.rle").stdout
    assert "root 'k_test'" in error(
        "census", "--soups", "9", "--resume", SAVED, "--root", "k", status=1
    )


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("census --haul haul.txt", "add --root"),
        ("census --symmetry C1", "add --root"),
        ("census --root k --symmetry C3", "D8_4"),
        ("census --root k --size 8x8", "size"),
        ("run glider --hashsoup k1 -g 1", "in place of INPUT"),
        ("run glider --symmetry C1 -g 1", "add --hashsoup"),
    ],
)
def test_options_of_a_root_are_checked(line, cause):
    assert cause in error(*line.split(), status=2)


def test_a_file_that_left_out_growth_has_it_counted_on_resuming():
    explosive = ("-r", "B2/S")
    old = census("--soups", "3", *explosive) | {"objects": []}
    del old["counts_growth"]
    SAVED.write_text(json.dumps(old))
    resumed = census("--soups", "5", "--resume", SAVED)
    assert resumed == census("--soups", "5", *explosive)
    assert sum(item["count"] for item in resumed["objects"]) == 5


def test_the_haul_is_saved_though_the_output_is_full():
    with Path("/dev/full").open("w") as full:
        vivace("census", "--root", "k_a", "--soups", "3", "--haul", "haul", stdout=full, status=1)
    assert "@NUM_SOUPS 3" in Path("haul").read_text()


def test_a_stopped_census_does_not_replace_more_soups_of_its_search():
    def soups():
        return json.loads(Path("c.json").read_text())["soups"]

    vivace("census", "--soups", "50", "-o", "c.json")
    stopped = vivace("census", "--soups", "1e9", "-o", "c.json", "--time-limit", "0", status=3)
    assert ("add --resume c.json" in stopped.stderr, soups()) == (True, 50)
    vivace("census", "--soups", "2", "-o", "c.json")
    assert soups() == 2
