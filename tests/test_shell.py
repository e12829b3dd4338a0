import shlex
import subprocess
import sys

import pytest
from rich.console import Group

from simdom.questions.output import print_view
from simdom.report.formats.terminal import block_views
from simdom.report.page import Code
from simdom.shell import command_line

ALIKE = {
    "mexico,tie=blocker": "mexico,tie=blocker",
    "heavy,partner:mistakes=0.3": "heavy,partner:mistakes=0.3",
    "target=100,150": "target=100,150",
    "Club,007": '"Club,007"',
    "Peña": "Peña",
    "Our club": '"Our club"',
    "Pepe's": '"Pepe\'s"',
    "big = points>50": '"big = points>50"',
    "odd = points % 2 != 0": '"odd = points % 2 != 0"',
    "deal_bonuses=[50,25]": '"deal_bonuses=[50,25]"',
    r"bots\mine.py:play": r'"bots\mine.py:play"',
    "A&B": '"A&B"',
    "a,": '"a,"',
    "-a.b": '"-a.b"',
    "@home": '"@home"',
}
FOR_CMD = {
    "Vamos!": '"Vamos!"',
    'a "b" & c': '"a ""b"" & c"',
    "ends\\": '"ends\\\\"',
    "$(echo x)": '^"^$^(^echo x^)^"',
    "`echo x`": '^"^`^echo x^`^"',
    "”; echo x": '^"^”^;^ echo x^"',
    "%OS%": '^"^%^"^O^"^S^%^"',
}


@pytest.mark.parametrize("platform", ["linux", "win32"])
def test_ordinary_words_are_written_alike_on_every_system(platform, monkeypatch):
    monkeypatch.setattr(sys, "platform", platform)
    assert {word: command_line([word]) for word in ALIKE} == ALIKE
    assert command_line(["card", "--name", "", "--name", "B"]) == "card --name= --name B"


def test_on_windows_other_words_are_quoted_for_cmd(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    assert {word: command_line([word]) for word in FOR_CMD} == FOR_CMD
    assert command_line(["“", "--name", ";x"]) == '^"^“^" --name ^"^;^x^"'


@pytest.mark.skipif(sys.platform == "win32", reason="needs sh")
def test_sh_reads_every_word_back(tmp_path):
    words = [*ALIKE, *FOR_CMD, "", "*", "~", "# a", r"\\server", "two\nlines"]
    line = command_line(words)
    printed = subprocess.check_output(rf"printf '%s\0' {line}", shell=True, cwd=tmp_path, encoding="utf-8")
    assert printed.split("\0")[:-1] == shlex.split(line) == words


def test_a_long_command_is_printed_on_one_line(capsys):
    line = command_line(["simdom", "card", *["--name", "Our club"] * 20])
    print_view(Group(*block_views([Code(line)])))
    assert capsys.readouterr().out == line + "\n"
