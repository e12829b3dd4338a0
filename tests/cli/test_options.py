"""Each option reaches the API under its own keyword."""

import pytest

import simdom

TYPED = {"matches": "1", "deals": "2", "precision": "3", "method": "4", "seed": "5", "jobs": "6", "keep": "7"}


@pytest.mark.parametrize(
    ("command", "arguments"), [("compare", "fid mexico"), ("sweep", "--vary tie=none,blocker")]
)
def test_compare_and_sweep_pass_on_every_option(tmp_path, monkeypatch, simdom_command, command, arguments):
    passed = {}

    def record(*_rules, **keywords):
        passed.update(keywords)
        raise simdom.SimdomError("That is all.")

    monkeypatch.setattr(f"simdom.questions.compare.api.{command}", record)
    arguments += "".join(f" --{name} {value}" for name, value in TYPED.items())
    arguments += " --bots a --bots b --measure c --metric d --matters e --same-bots --scheduler f"
    assert simdom_command(command, *arguments.split(), "--out", tmp_path).code == 2
    assert passed == TYPED | {
        "lineups": ["a", "b"],
        "measures": ["c"],
        "metrics": ["d"],
        "matters": ["e"],
        "out": str(tmp_path),
        "same_bots": True,
        "client": "f",
        "progress": True,
    }
