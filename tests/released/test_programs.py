"""A program written against a release keeps working. The samples were made by that release: never edit them."""

import importlib
import json

import typer

from kaarttafel import cli
from tests.released import program
from tests.released.seeing import assert_covers, each, parameters, samples

# The changelog has the upgrade step for each of these.
REMOVED = {"kaarttafel.thirty_one:write_record"}
REMOVED_PARAMETERS = {"kaarttafel.president:bot_move": {"lend"}, "kaarttafel.president:bot_jump": {"lend"}}
CHANGED_PARAMETERS = {"kaarttafel.thirty_one:Game.start": {"seed": {"optional": True}}}


def public(path):
    module, _, name = path.partition(":")
    found = importlib.import_module(module)
    for part in name.split("."):
        found = getattr(found, part)
    return found


@each("case", "answers", "program", lambda case: case[0])
def test_a_released_program_gets_the_same_answers(case):
    name, answer = case
    assert_covers(json.loads(json.dumps(getattr(program, name)())), answer)


def test_every_name_in_a_released_manual_can_be_imported():
    for _, (module, names) in samples("answers", "imports"):
        kept = [name for name in names if f"{module}:{name}" not in REMOVED]
        exec(f"from {module} import {', '.join(kept)}", {})


def test_every_released_call_takes_the_same_arguments():
    for _, (path, then) in samples("answers", "calls"):
        if path in REMOVED:
            continue
        now = parameters(public(path))
        kept = {name: then[name] for name in then if name not in REMOVED_PARAMETERS.get(path, ())}
        assert_covers(now, kept | CHANGED_PARAMETERS.get(path, {}), path)
        assert all(now[name].get("optional") for name in now.keys() - then.keys()), path


def test_every_released_class_keeps_its_attributes():
    for _, (path, names) in samples("answers", "attributes"):
        found = public(path)
        assert set(names) <= {*dir(found), *getattr(found, "__dataclass_fields__", ())}, path


@each("case", "answers", "flags", lambda case: case[0])
def test_every_released_command_keeps_its_flags(case):
    name, then = case
    command = typer.main.get_command(cli.application()).commands[name]
    flags = {flag for parameter in command.params for flag in parameter.opts}
    assert set(then) <= flags


@each("case", "answers", "commands", lambda case: case["arguments"][0])
def test_a_released_command_gives_the_same_json(case, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in case.get("files", {}).items():
        (tmp_path / name).write_bytes(text.encode())
    assert cli.run([*case["arguments"], "--json"]) == 0
    assert_covers(json.loads(capsys.readouterr().out), case["answer"])
