"""What follows `exec:` and the others, without running it."""

import json
from pathlib import Path

import pytest

from noughts.plugins import PluginError
from noughts.plugins._programs import Program, describe, files, parse, spec


@pytest.mark.parametrize(
    ("text", "words", "name"),
    [
        ("./bot --fast", ("./bot", "--fast"), "bot"),
        (" bot ", ("./bot",), "bot"),
        ("my bots/bob's bot.sh", ("my bots/bob's bot.sh",), "bob's bot"),
        ("sh my bots/bob's bot.sh", ("sh", "my bots/bob's bot.sh"), "bob's bot"),
        ("\"my bots/bob's bot.sh\" -d 'a b'", ("my bots/bob's bot.sh", "-d", "a b"), "bob's bot"),
        ("/bin/sh ~/bot", ("/bin/sh", "HOME/bot"), "bot"),
        ("env DEPTH=3 sh -c 'cat | ./bot'", ("env", "DEPTH=3", "sh", "-c", "cat | ./bot"), "env"),
        ("env -i Champion", ("env", "-i", "Champion"), "Champion"),
    ],
)
def test_a_command_is_read_as_it_was_meant_and_its_spec_works_from_any_folder(
    script, tmp_path, monkeypatch, text, words, name
):
    monkeypatch.setenv("HOME", str(tmp_path))
    script("bot", "")
    script("my bots/bob's bot.sh", "")
    program = parse("exec", text, tmp_path)
    assert program.words == tuple(word.replace("HOME", str(tmp_path)) for word in words)
    assert describe(program).name == name
    assert parse("exec", spec(program).removeprefix("exec:"), "/") == program
    assert all(path.is_absolute() and path.is_file() for path in files(program))


@pytest.mark.parametrize(
    ("text", "content", "cure"),
    [
        ("", None, "write exec:./bot"),
        ("./bot", None, "there is no file"),
        ("no-such-bot", None, "install it, or give its path"),
        ("sh missing.sh", None, "missing.sh'; check the path"),
        ("sh 'bot", None, "a quote is not closed"),
        ("cd nowhere && ./bot", None, "there is no folder"),
        ("cat | cat", None, "sh -c"),
        ("DEPTH=3 cat", None, "sh -c"),
        ("x" * 1000, None, "there is no program"),
        ("x" * 5000, None, "at most 4,000 characters"),
        ("bot.js", b"console.log(1)", "write 'exec:node bot.js'"),
        ("bot.jar", b"PK", "write 'exec:java -jar bot.jar'"),
        ("bot.cpp", b"int main() {}", "compile it"),
        ("bot.exe", b"MZ\x90\x00", "a Windows program"),
        ("bot", b"#!/bin/sh\r\nread x\r\n", "save it with LF"),
        ("bot", b"\xef\xbb\xbf#!/bin/sh\n", "byte order mark"),
        ("bot", b"#!/usr/bin/env no-such-shell\n", "'no-such-shell', which is not installed"),
        ("bot", b"#!/bin/sh\n", "run chmod +x bot"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_command_that_cannot_run_is_refused_with_its_cure(tmp_path, text, content, cure):
    if content:
        (tmp_path / text).write_bytes(content)
    with pytest.raises(PluginError) as refusal:
        parse("exec", text, tmp_path)
    assert cure in str(refusal.value) and "\n" not in str(refusal.value)


def test_a_kaggle_agent_is_read_once_however_it_was_saved(tmp_path):
    path = Path(tmp_path, "my agent.py")
    path.write_bytes("\ufeff# José\r\nagent = lambda: 3\r\n".encode())
    program = parse("kaggle", "my agent.py", tmp_path)
    assert Program(*json.loads(json.dumps(program))).code == "# José\nagent = lambda: 3\n"
    assert describe(program)[::2] == ("my agent", ("four-in-a-row",))
    assert files(parse("kaggle", spec(program).removeprefix("kaggle:"), "/")) == [path]
    path.write_text("import os\n!pip install numpy\n")
    with pytest.raises(PluginError, match=r"SyntaxError.*line 2"):
        parse("kaggle", "my agent.py", tmp_path)
