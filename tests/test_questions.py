"""What follows from the table of questions, and from the shared options."""

import ast
import inspect
from collections import Counter
from pathlib import Path

import pytest
from typer.main import get_command

import simdom
from simdom.cli.app import app
from simdom.options import FLAGS, as_flags, shared_by
from simdom.questions.table import QUESTIONS

PACKAGE = Path(simdom.__file__).parent


def test_each_folder_is_in_the_table_and_each_of_its_names_is_public():
    assert {own.parent.name for own in PACKAGE.glob("questions/*/api.py")} == {
        own.folder for own in QUESTIONS
    }
    assert {name for own in QUESTIONS for name in own.names} <= {*simdom.__all__}
    assert all(callable(own.page(kind).page) for own in QUESTIONS for kind in own.kinds)


@pytest.mark.parametrize(
    ("function", "command"), [("simulate", "run"), *((own, own) for own in ("sweep", "card", "study"))]
)
def test_a_shared_option_is_alike_in_the_function_its_help_and_the_command(function, command):
    function, flags = (
        getattr(simdom, function),
        {own.opts[0]: own for own in get_command(app).commands[command].params},
    )
    for name in shared_by(function).keys() - {"progress"}:
        assert (
            flags[next(as_flags(**{name: 1}))].default == inspect.signature(function).parameters[name].default
        )
        assert FLAGS[name].help.split()[0] in function.__doc__
    with pytest.raises(TypeError, match="unexpected keyword argument 'sede'"):
        function(sede=1)


def test_progress_can_be_told_to_a_function():
    told = []
    simdom.simulate(matches=5000, jobs=1, progress=told.append)
    assert told == sorted(told)
    assert told[-1] == 1


def test_each_class_name_means_one_thing():
    trees = (ast.parse(path.read_text("utf-8")) for path in PACKAGE.rglob("*.py"))
    names = Counter(node.name for tree in trees for node in tree.body if isinstance(node, ast.ClassDef))
    assert [name for name, times in names.items() if times > 1] == []
