"""Reading untrusted files, JSON and link tokens, within limits on size and depth."""

import base64
import binascii
import difflib
import json
import logging
import re
import sys
import zlib
from collections.abc import Mapping, Sequence
from numbers import Integral
from pathlib import Path
from typing import Any

from kaarttafel.words import BadInput, Sentence, quoted

FORMAT = 1
MAX_BYTES = 5_000_000
# A request to a table carries its state, and a file in base 64, which is a third longer.
MAX_REQUEST = 2 * MAX_BYTES
MAX_DEPTH = 16
MAX_LINK = 8_000
MAX_NAME = 40

_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\]|\\.)*+"?|[\[\]{}]', re.DOTALL)
_KINDS = {int: "whole_number", str: "text", list: "list", dict: "table", bool: "switch"}
# Bidirectional control characters, with which a name could reverse the text around it.
_DIRECTIONS = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")
_REQUIRED: Any = object()

# Silence the decoder's own warning, since a refusal must be one line.
logging.getLogger("bs4.dammit").setLevel(logging.ERROR)


def read_bytes(file: Path) -> bytes:
    """Read a file, but at most one byte past the size limit. `-` is standard input."""
    if str(file) == "-":
        return sys.stdin.buffer.read(MAX_BYTES + 1)
    try:
        with file.open("rb") as stream:
            return stream.read(MAX_BYTES + 1)
    except OSError as error:
        cause = Sentence("replay.no_such_file") if isinstance(error, FileNotFoundError) else error.strerror
        raise BadInput("documents.unreadable", path=file, cause=cause) from None


def decode(data: bytes) -> str:
    """Text as editors and spreadsheets save it: UTF-8, -16 or -32, or Windows-1252."""
    from bs4 import UnicodeDammit

    check_size(data)
    # Libraries that guess from statistics misread short files, in which a name or two is all the text there is.
    read = UnicodeDammit(data, user_encodings=[json.detect_encoding(data), "cp1252"])
    if read.markup and read.contains_replacement_characters:
        raise BadInput("documents.not_text")
    return read.unicode_markup or ""


def check_size(source: bytes | str, limit: int = MAX_BYTES) -> None:
    if len(source) > limit:
        raise BadInput("documents.too_large", limit=limit // 1_000_000)


def read_json(source: bytes | str, limit: int = MAX_BYTES) -> Any:
    check_size(source, limit)
    text = (decode(source) if isinstance(source, bytes) else source).lstrip("\ufeff")
    if not text.strip():
        raise BadInput("documents.empty")
    depth = 0
    for token in _STRING_OR_BRACKET.findall(text):
        depth += (token in ("[", "{")) - (token in ("]", "}"))
        if depth > MAX_DEPTH:
            raise BadInput("documents.too_deep", limit=MAX_DEPTH)
    try:
        return json.loads(text, object_pairs_hook=_without_doubles, parse_int=_whole, parse_constant=_not_a_number)
    except json.JSONDecodeError as error:
        if not text.lstrip().startswith(("{", "[")):
            raise BadInput("documents.not_a_record") from None
        raise BadInput("documents.not_json", line=error.lineno, column=error.colno) from None


def uploaded(encoded: str) -> bytes:
    """The file that a table's file field sent, in base 64."""
    try:
        return base64.b64decode(encoded, validate=True)
    except ValueError:
        raise BadInput("documents.not_text") from None


def _without_doubles(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table: dict[str, Any] = {}
    for key, value in pairs:
        if table.setdefault(key, value) != value:
            raise BadInput("documents.double_key", key=quoted(key))
    return table


def _whole(digits: str) -> int:
    return int(digits) if len(digits) <= 20 else _not_a_number(digits)


def _not_a_number(typed: str) -> int:
    raise BadInput("documents.not_a_number", typed=quoted(typed))


def field(table: Mapping[str, Any], key: str, kind: type, default: Any = _REQUIRED) -> Any:
    """`table[key]`, checked to be of this kind. A missing or null value gives the default, if there is one."""
    value = table.get(key)
    if value is None:
        if default is _REQUIRED:
            raise BadInput("documents.missing", key=key)
        return default
    if type(value) is not kind:
        raise BadInput(f"documents.must_be.{_KINDS[kind]}", key=key)
    return value


def whole_field(table: Mapping[str, Any], key: str, allowed: range, default: Any = _REQUIRED) -> Any:
    value = field(table, key, int, default)
    if table.get(key) is not None and value not in allowed:
        raise BadInput("documents.out_of_range", key=key, value=value, low=allowed[0], high=allowed[-1])
    return value


def whole(key: str, value: object, allowed: range) -> int:
    """An argument of a function, which may be one of NumPy's integers."""
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) not in allowed:
        raise BadInput("documents.out_of_range", key=key, value=quoted(value), low=allowed[0], high=allowed[-1])
    return int(value)


def list_field(table: Mapping[str, Any], key: str, kind: type, limit: int, default: Any = _REQUIRED) -> Any:
    """A list of at most `limit` items of one kind."""
    items = field(table, key, list, default)
    if len(items or ()) > limit:
        raise BadInput("documents.too_many", key=key, limit=limit)
    for position, item in enumerate(items or ()):
        if type(item) is not kind:
            raise BadInput(f"documents.must_be.{_KINDS[kind]}", key=f"{key}[{position}]")
    return items


def with_keys(table: Mapping[str, Any], keys: Sequence[str]) -> dict[str, Any]:
    """The table with its keys in lower case, if it has any besides `keys`.

    Unknown keys are allowed as notes, but one that resembles a missing key is refused: a record with `move` for `moves`
    must not pass as a legal game without moves.
    """
    if table.keys() <= set(keys):
        return dict(table)
    clean = _without_doubles([(str(key).strip().lower(), value) for key, value in table.items()])
    notes = [key[:MAX_NAME] for key in clean if key not in keys]
    missing = [key for key in keys if key not in clean]
    for key in missing:
        for typed in difflib.get_close_matches(key, notes, n=1, cutoff=0.8):
            (meant,) = difflib.get_close_matches(typed, missing, n=1, cutoff=0)
            raise BadInput("documents.misspelt_key", typed=quoted(typed), nearest=meant)
    return clean


def game_of(record: object) -> str:
    """The game that a record is of, after checking that this version can read it."""
    if not isinstance(record, dict):
        raise BadInput("documents.not_a_record")
    record = with_keys(record, ("format", "game"))
    if field(record, "format", int) != FORMAT:
        raise BadInput("documents.unknown_format", found=record["format"], known=FORMAT)
    return str(field(record, "game", str))


def clean_text(typed: object, limit: int = MAX_NAME) -> str:
    """A name or a line that a user typed: on one line, trimmed, and no longer than the limit."""
    text = " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", " ", _DIRECTIONS.sub("", str(typed))).split())
    if len(text) > limit:
        raise BadInput("documents.text_too_long", typed=quoted(text), limit=limit)
    return text


def pack_link(value: object, limit: int = MAX_LINK) -> str:
    """Compress any JSON value into a URL-safe token, whose first character is the format number."""
    squeezed = zlib.compress(json.dumps(value, separators=(",", ":")).encode(), 9)
    token = f"{FORMAT}{base64.urlsafe_b64encode(squeezed).decode().rstrip('=')}"
    if len(token) > limit:
        raise BadInput("documents.link_too_long", limit=limit)
    return token


def unpack_link(token: str, limit: int = MAX_LINK) -> Any:
    if len(token) > limit:
        raise BadInput("documents.link_too_long", limit=limit)
    token = token.strip()
    inflater = zlib.decompressobj()
    try:
        data = inflater.decompress(base64.urlsafe_b64decode(token[1:] + "=="), MAX_BYTES)
    except (binascii.Error, zlib.error, ValueError):
        raise BadInput("documents.broken_link") from None
    if not token.startswith(str(FORMAT)) or not inflater.eof:
        raise BadInput("documents.broken_link")
    return read_json(data.decode(errors="replace"))
