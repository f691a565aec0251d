import json
import signal
from pathlib import Path

import pytest
from launcher import alone, catches, finish, ranks_of, spread, started, wait_until


@pytest.mark.parametrize(
    ("ranks", "options"),
    [
        (1, "--soups 70 --seed 5"),
        (2, "--soups 501 --seed 5 --json"),
        (3, "--soups 401 --size 9x7 -r B36/S23 -g 300 --csv"),
        (3, "--soups 300 --root k_test --symmetry D2_+1 --seed 8500 --json"),
        # A rank has no soup, and the last seed is the last that there is.
        (4, f"--soups 5 --seed {2**64 - 5} --json"),
    ],
)
def test_the_tally_is_that_of_one_process(ranks, options):
    assert spread(ranks, f"census {options}") == (alone(f"census {options}"), "")


def test_a_stop_leaves_no_gap_and_resumes_on_other_ranks():
    output, errors = spread(3, "census --soups 1e12 --time-limit 200ms --json", status=3)
    assert "time limit" in errors
    Path("first.json").write_text(output)
    more = f"--soups {json.loads(output)['soups'] + 33} --json"
    assert spread(2, f"census --resume first.json {more}")[0] == alone(f"census {more}")


def test_checkpoints_are_saved_and_resumed_in_one_file():
    with started(2, "census --soups 1e12 -o saved.json --save-every 1ms") as launcher:
        wait_until(Path("saved.json").exists)
        launcher.send_signal(signal.SIGUSR1)
        finish(launcher, 128 + signal.SIGTERM)
    more = f"--soups {json.loads(Path('saved.json').read_text())['soups'] + 33}"
    spread(3, f"census --resume saved.json -o saved.json {more}")
    assert Path("saved.json").read_text() == alone(f"census {more} --json")


def test_a_signal_reports_the_soups_done():
    with started(2, "census --soups 1e12 --json") as launcher:
        wait_until(lambda: sum(catches(rank, signal.SIGUSR1) for rank in ranks_of(launcher)) == 2)
        launcher.send_signal(signal.SIGUSR1)
        output, errors = finish(launcher, 128 + signal.SIGTERM)
    assert f"stopped after {json.loads(output)['soups']} of" in errors


def test_bad_input_ends_all_ranks_with_one_message():
    _, errors = spread(3, "census --soups 9 --resume missing.json", status=1)
    assert errors == "vivace: cannot read missing.json: No such file or directory\n"
