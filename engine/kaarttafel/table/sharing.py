"""A link to copy, with its QR code on request: a long one takes a while to draw."""

from kaarttafel.table.actions import Action
from kaarttafel.table.addresses import public_root, qr_code
from kaarttafel.table.blocks import Blocks, Button, Buttons, Link, Text
from kaarttafel.table.screen import Context
from kaarttafel.words import say


class ShowQr(Action): ...


def share(label: str, address: str, context: Context, *, wants_qr: bool) -> Blocks:
    lang, rows = context.lang, qr_code(context, address) if wants_qr else []
    link = Link(label, address, copy=say("table.copy", lang), qr=rows)
    if not wants_qr:
        return [link, Buttons([Button(ShowQr(), say("table.qr.show", lang))], small=True)]
    return [
        link,
        None if rows else Text(say(f"table.qr.{'too_long' if public_root(context) else 'only_here'}", lang), "hint"),
    ]
