import re

import pytest

from simdom.errors import SimdomError
from simdom.files import read_text, read_toml

TEXT = "# Peña “El Capicúa”\n\ntarget = 200\n"


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_every_usual_encoding_and_line_end(tmp_path, encoding, line_end):
    path = tmp_path / "club.txt"
    path.write_bytes(TEXT.replace("\n", line_end).encode(encoding))
    assert read_text(path, 1000) == TEXT


@pytest.mark.parametrize("name", ["José", "São João", "باشگاه تهران", "Peña 🎉"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le", "utf-16-be"])
def test_a_page_of_tiles_with_one_name(tmp_path, encoding, name):
    text = f"# {name}\n" + "A: [0-5] [1-3] [1-4] [2-2] [3-4] [4-4] [5-6]\n" * 4
    (tmp_path / "deal.txt").write_bytes(text.encode(encoding))
    assert read_text(tmp_path / "deal.txt", 1000) == text


def test_the_limit_is_exact(tmp_path):
    (tmp_path / "ten").write_text("0123456789")
    assert read_text(tmp_path / "ten", 10) == "0123456789"
    with pytest.raises(SimdomError, match="limit of 9 bytes"):
        read_text(tmp_path / "ten", 9)


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("phot.png", r"no such file\. Did you mean .*photo\.png"),
        ("gone/x", "no such file. Check the path"),
        (".", "is a directory"),
        ("photo.png", "not a text file"),
        ("photo.png/x", "cannot be read|no such file"),
        ("a\0b", r"a\\x00b cannot be read"),
    ],
)
def test_what_cannot_be_read(tmp_path, name, message):
    (tmp_path / "photo.png").write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")
    with pytest.raises(SimdomError, match=message):
        read_text(tmp_path / name, 1000)


def test_the_line_of_a_key(tmp_path):
    lines = [
        'text = """',
        "target = 1",
        '"""',
        '"target" = 2',
        "[vary]",
        "target = [3]",
        "[[run]]",
        "target = 4",
        "[[run]]",
        "inline = { target = 5 }",
        "[run.rules]",
        "a.b = 6",
    ]
    (tmp_path / "study.toml").write_text("\n".join(lines))
    file = read_toml(tmp_path / "study.toml")
    assert file.data["run"][1]["rules"] == {"a": {"b": 6}}
    assert file.line("target") == 4
    assert file.line("vary", "target") == 6
    assert file.line("run", 0, "target") == 8
    assert file.line("run", 1, "inline", "target") == 10
    assert file.line("run", 1, "rules", "a", "b") == 12
    assert file.line("absent") is None
    with pytest.raises(SimdomError, match=r"study\.toml line 5: wrong$"), file.at("vary"):
        raise SimdomError("wrong")


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("tie = blocker", 'Put text in quotes: "blocker"'),
        ("tie = “blocker”", "straight quotes"),
        ("streak = True", "Write true in lower case"),
        ("target = 6", "given twice"),
        ("pass_bonus = 1,000", "digits only"),
        ('extends = "C:\\club\\x.toml"', "with / rather"),
        ("tie: blocker", "key = value"),
        ("deal_bonuses = [1, 2", "Unclosed array"),
    ],
)
def test_a_syntax_error_has_its_line_and_a_fix(tmp_path, line, hint):
    (tmp_path / "club.toml").write_text(f"target = 5\n{line}\n", "utf-8")
    with pytest.raises(SimdomError, match=rf"club\.toml line 2: .*{re.escape(hint)}"):
        read_toml(tmp_path / "club.toml")


def test_a_file_pasted_from_a_chat_keeps_its_line_numbers(tmp_path):
    (tmp_path / "club.toml").write_text("```toml\ntarget\u00a0= 5\u200b\n```\n", "utf-8")
    file = read_toml(tmp_path / "club.toml")
    assert (file.data, file.line("target")) == ({"target": 5}, 2)


def test_endless_nesting_is_refused(tmp_path):
    (tmp_path / "deep.toml").write_text("a = " + "[" * 5000)
    with pytest.raises(SimdomError, match="deep"):
        read_toml(tmp_path / "deep.toml")


@pytest.mark.parametrize(
    "text", ["# علی\ntarget = 200\n", 'name = "ÑÑÑÑ"', "🏆🏆🏆🏆", "Some words. " * 200 + "é"]
)
def test_utf_8_is_never_taken_for_anything_else(tmp_path, text):
    (tmp_path / "file").write_bytes(text.encode())
    assert read_text(tmp_path / "file", 10_000) == text
