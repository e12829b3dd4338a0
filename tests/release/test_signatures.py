"""The public names, and every call that a program could write to them and to what they return."""

import inspect
from inspect import Parameter

import pytest

import simdom
from tests.release.pins import FIRST, RELEASES, SECOND, by_release, pinned
from tests.release.samples import SAMPLES, sample

# The other classes are made by the library, from private values. Rules has tests of its own.
CONSTRUCTED = {FIRST: ("Interrupted", "Move", "Tile"), SECOND: ("Interrupted", "Measure", "Move", "Tile")}
KINDS = {release: [kind for kind in kinds if " " not in kind] for release, kinds in SAMPLES.items()}
POSITIONAL = ("POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD", "VAR_POSITIONAL")
REQUIRED = "required"


def parameters(function):
    return [
        [p.name, p.kind.name, REQUIRED if p.default is Parameter.empty else repr(p.default)]
        for p in inspect.signature(function).parameters.values()
    ]


def observe(release):
    functions = [name for name in simdom.__all__ if inspect.isfunction(getattr(simdom, name))]
    members = {
        kind: {
            name: parameters(getattr(sample(kind), name))
            if inspect.ismethod(getattr(sample(kind), name))
            else None
            for name in dir(sample(kind))
            if not name.startswith("_")
        }
        for kind in KINDS[release]
    }
    calls = {name: parameters(getattr(simdom, name)) for name in (*functions, *CONSTRUCTED[release])}
    return {"names": simdom.__all__, "calls": calls, "members": members}


def assert_takes(function, released):
    """Every call that fitted `released` still fits, and means the same."""
    found = parameters(function)
    by_place = [parameter for parameter in released if parameter[1] in POSITIONAL]
    assert found[: len(by_place)] == by_place
    for name, kind, default in released[len(by_place) :]:
        if kind == "VAR_KEYWORD":
            assert found[-1][1] == kind, function
        else:
            assert [name, kind, default] in found, function
    added = [parameter for parameter in found if parameter not in released and "VAR" not in parameter[1]]
    assert [name for name, _, default in added if default == REQUIRED] == [], function


@pytest.mark.parametrize("release", RELEASES)
def test_every_name_is_still_exported(release):
    names = pinned("signatures", release)["names"]
    assert [name for name in names if name not in simdom.__all__ or not hasattr(simdom, name)] == []


@pytest.mark.parametrize("release", RELEASES)
def test_every_function_takes_what_it_took(release):
    for name, released in pinned("signatures", release)["calls"].items():
        assert_takes(getattr(simdom, name), released)


@pytest.mark.parametrize(("release", "kind"), by_release(KINDS))
def test_it_has_the_methods_and_attributes_that_it_had(release, kind):
    for name, released in pinned("signatures", release)["members"][kind].items():
        member = getattr(sample(kind), name)
        if released is not None:
            assert_takes(member, released)


def test_results_are_of_the_public_classes():
    classes = {"run": simdom.Run, "comparison": simdom.Comparison, "sweep": simdom.Comparison}
    classes |= {"tournament": simdom.Tournament, "deal": simdom.Deal}
    assert [kind for kind, public in classes.items() if not isinstance(sample(kind), public)] == []
    assert isinstance(sample("comparison").runs["A"], simdom.Run)
    assert isinstance(sample("study").sections[2], simdom.Tournament)
    assert isinstance(sample("replay").deals[0], simdom.Deal)


def test_errors_are_caught_as_they_were():
    with pytest.raises(simdom.SimdomError) as caught:
        simdom.simulate("no such preset")
    assert isinstance(caught.value, ValueError)
    interrupted = simdom.Interrupted(sample("run"))
    assert isinstance(interrupted, KeyboardInterrupt)
    assert interrupted.result is sample("run")
