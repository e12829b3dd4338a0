"""Every command's arguments, flags and defaults."""

import pytest
from typer.main import get_command

import simdom
from simdom.cli.app import app
from tests.release.pins import FIRST, SECOND, assert_holds, by_release, pinned

_FIRST_COMMANDS = (
    "simdom", "analyse", "bots", "compare", "equity", "replay",
    "report", "rules", "run", "study", "sweep", "tournament",
)  # fmt: skip
COMMANDS = {FIRST: _FIRST_COMMANDS, SECOND: (*_FIRST_COMMANDS, "card", "facts", "serve")}


def usage(name):
    program = get_command(app)
    found = {}
    parameters = (program if name == "simdom" else program.commands[name]).params
    arguments = [parameter for parameter in parameters if parameter.param_type_name == "argument"]
    for parameter in parameters:
        facts = {"default": parameter.default, "required": parameter.required}
        facts["repeats"] = parameter.multiple or parameter.nargs == -1
        if parameter in arguments:
            found[f"argument {arguments.index(parameter) + 1}"] = facts
        else:
            found |= dict.fromkeys(parameter.opts, facts | {"takes a value": not parameter.is_flag})
    return found


def observe(release):
    return {name: usage(name) for name in COMMANDS[release]}


@pytest.mark.parametrize(("release", "name"), by_release(COMMANDS))
def test_a_command_takes_what_it_took_and_needs_no_more(release, name):
    found, saved = usage(name), pinned("flags", release)[name]
    assert_holds(found, saved)
    assert [flag for flag in found if flag not in saved and found[flag]["required"]] == []


@pytest.mark.parametrize("flag", ["-h", "--help"])
def test_help_is_asked_for_as_it_was(flag, simdom_command):
    finished = simdom_command("run", flag)
    assert (finished.code, "--matches" in finished.out) == (0, True)


@pytest.mark.parametrize("is_stored", [False, True])
def test_a_variant_that_replay_cannot_use_is_noted_and_not_refused(simdom_command, tmp_path, is_stored):
    simdom.simulate(matches=3, seed=1, jobs=1, out=tmp_path)
    asked = "replay", *([tmp_path] if is_stored else ["--seed", 1]), "--match", 1
    done = simdom_command(*asked, "--variant", "standard")
    assert (done.code, done.out) == (0, simdom_command(*asked).out)
    assert "--variant does not apply" in done.err
