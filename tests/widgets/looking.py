"""Looking at a dashboard and using it, through its stock widgets and its channel."""

import csv
import queue
from html import unescape
from unittest import mock

import ipywidgets

from tests.reports import using


def inside(widget, kind=ipywidgets.Widget):
    found = [widget] if isinstance(widget, kind) else []
    return found + [part for child in getattr(widget, "children", ()) for part in inside(child, kind)]


def control(within, label):
    (found,) = {widget for widget in inside(within) if getattr(widget, "description", "") == label}
    return found


def drawn(board):
    """The blocks that the renderer gets."""
    channel = board._channel
    return [*(block for blocks in channel.form.values() for block in blocks), *channel.view.get("blocks", ())]


def words(board):
    """All that a reader can read, with the folds open."""
    told = [using.words(drawn(board)), board._channel.view.get("verdict", "")]
    for widget in inside(board):
        told += [widget.get_state().get(key, "") for key in ("description", "titles", "_options_labels")]
        told.append(unescape(widget.value) if isinstance(widget, ipywidgets.HTML) else "")
    return " ".join(map(str, told))


def ask(widget, **request):
    """As the page does. Gives the kernel's answer."""
    with mock.patch.object(widget._channel, "send") as send:
        widget._channel._handle_custom_msg({"id": "7", "request": request}, [])
    (reply,) = (call.args[0] for call in send.call_args_list if "id" in call.args[0])
    assert reply["id"] == "7"
    return reply["answer"]


def use(board, label, value=None):
    return ask(board, action="edit", values=using.edit_by(using.labelled(drawn(board), label), value))


def downloaded(board, action="download"):
    """The name and the rows of the file."""
    sent = queue.Queue()
    with mock.patch.object(board._channel, "send", lambda message: "file" in message and sent.put(message["file"])):
        board._channel._handle_custom_msg({"id": "1", "request": {"action": action}}, [])
        file = sent.get(timeout=60)
    lines = file["text"].removeprefix("\ufeff").splitlines()
    return file["name"], list(csv.reader(lines, delimiter=";" if board.lang == "nl" else ","))
