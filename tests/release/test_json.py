"""What each command prints with `--json`, and its exit code."""

import shlex

import pytest

from tests.release.pins import FIRST, SECOND, assert_holds, by_release, pinned, shape

FIXED = "--seed 1 --jobs 1"
_FIRST_LINES = (
    "--version",
    "bots",
    "rules",
    "rules club.toml --lang es",
    "rules tenths doscientos --set streak=true",
    f"run --set target=1 {FIXED}",  # the default sample, in matches short enough to be quick
    f"run fid --set tie=blocker --bots suit,random --matches 60 {FIXED}",
    f"run club.toml --bots club.py:whimsical,omniscient:aim=deal --deals 20 {FIXED}",
    f"run milo --precision 4% {FIXED}",
    f"compare mexico mexico,tie=blocker --matches 60 {FIXED}",
    f"compare standard --set redeal_doubles=5 --bots heavy --bots suit,random --deals 300 {FIXED}",
    f"compare fid spain --metric blocked --metrics shutout --matters blocked=2% --matches 60 {FIXED}",
    f"sweep fid --vary tie=none,blocker --vary target=50,100 --matches 60 {FIXED}",
    f"tournament random heavy suit --rules sudan --timed --matches 60 {FIXED}",
    f"tournament random heavy --deals 60 {FIXED}",
    "study study.toml --jobs 1",
    "study study.toml study-larger.toml --quick --seed 2 --jobs 1",
    "equity sudan --seed 1",
    "replay example-block.txt",
    "replay example-block.txt --rules all",
    "replay example-out.txt --deal 1 --rules doscientos-chips",
    "replay bad-false-pass.txt",
    "replay --seed 1 --match 2 --rules dominican --bots heavy",
    "analyse example-out.txt --rules fid --samples 100 --seed 1",
    "analyse --hand '6-4 6-2 6-1 3-3 2-2 0-0 6-5' --moves '6-6 6-3' --seed 1",
    "analyse --hand '0-0 2-2 3-3 4-4 5-5 1-6 4-6' --set redeal_doubles=5 --set redeal=on_request "
    "--samples 100 --seed 1",
)
# A card chooses its own sample, so its figures are not promised.
OPEN_ENDED = f"card sudan --set target=30 --bots heavy {FIXED} --out card.svg"
_SECOND_LINES = (
    "facts",
    "bots",
    "rules",
    "rules cuba kozel",
    OPEN_ENDED,
    f"card club.toml club.toml,target=30 --name '' --name Corta --bots tuned --deals 4000 --lang es {FIXED}",
    f"run kozel --bots adept --measure 'long = match_deals > 9' --measure 'passes by blocked' "
    f"--matches 40 {FIXED}",
    f"run six-love --method chain --deals 4000 {FIXED}",
    f"compare fid fid,lead=double --method auto --precision 3% --metric blocked {FIXED}",
    f"compare fid fid,block_bonus=10 --method auto --matches 40 --metric blocked {FIXED}",
    f"sweep quinientos --vary target=200,500 --vary pass_bonus=0,10 --method chain --deals 2000 {FIXED}",
    f"tournament heavy tuned --method auto --deals 400 {FIXED}",
    "study study.toml --method auto --jobs 1",
    "replay match.txt --as-match --rules quinientos",
    "replay match.txt --as-match --set target=1",
    "replay --seed 1 --match 1 --rules cuba --bots adept",
)
LINES = {FIRST: _FIRST_LINES, SECOND: _SECOND_LINES}


def printed(line, command):
    finished = command(*shlex.split(line), "--json")
    return {"code": finished.code, "json": shape(finished.json) if line == OPEN_ENDED else finished.json}


def observe(release, command):
    return {line: printed(line, command) for line in LINES[release]}


@pytest.mark.parametrize(("release", "line"), by_release(LINES))
def test_a_command_prints_what_it_printed(release, line, simdom_command):
    assert_holds(printed(line, simdom_command), pinned("json", release)[line])
