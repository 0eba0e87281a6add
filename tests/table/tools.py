"""A browser in miniature for the pages that share the group: it keeps the group and each page's state apart."""

import json
from urllib.parse import parse_qsl, urlsplit

from kaarttafel.president import Rules
from kaarttafel.table import Host, present
from kaarttafel.table.president.group import read_group
from tests.released.seeing import parts

SWITCHES_ON = {name: True for name, option in Rules.options().items() if option.is_switch}
EVERYTHING = Rules.read(SWITCHES_ON | {"telling": "klootzakken", "players": 9, "jokers": 4, "equal": "skips"})


class Tool:
    """An open page. Pages that are given the same `storage` are tabs of one browser."""

    def __init__(self, screen, query=None, state=None, lang="en", public_url="", storage=None):
        self.storage = {} if storage is None else storage
        self.screen, self.lang = screen, lang
        self.request = {"screen": screen, "lang": lang, "visit": {"seed": 5, "query": query or {}}}
        self.host = Host(public_url=public_url, qr=lambda address: [address])
        self.take(self.ask({"state": state or self.storage.get(screen)}))
        self.request["visit"]["query"] = {name: value for name, value in (query or {}).items() if name == "class"}

    def open(self, screen, query=None):
        return Tool(screen, query, lang=self.lang, storage=self.storage)

    @property
    def group(self):
        return read_group(self.storage.get("group", {}))

    def ask(self, asked):
        return json.loads(
            json.dumps(present(self.request | {"group": self.storage.get("group", {})} | asked, self.host))
        )

    def take(self, answer):
        assert "error" not in answer, answer
        self.state = self.storage[self.screen] = answer["state"]
        if answer.get("group", {}).get("changed"):
            self.storage["group"] = answer["group"]["changed"]
        self.view, self.status = answer["view"], answer["view"]["status"]["text"]
        self.blocks = [part for part in parts(self.view["blocks"]) if "type" in part]
        self.text = " ".join(" ".join([b.get("lead", ""), b.get("text", ""), *b.get("items", ())]) for b in self.blocks)
        self.buttons = [button for block in self.blocks for button in block.get("buttons", [])]
        self.fields = {block["name"]: block["value"] for block in self.blocks if block["type"] == "field"}
        return self

    def answer(self, kind, args=None, **fields):
        return self.ask({"state": self.state, "action": {"type": kind, **(args or {}), "fields": self.fields | fields}})

    def send(self, kind, args=None, **fields):
        return self.take(self.answer(kind, args, **fields))

    def enter(self, **fields):
        """One field after the other, as a reader does."""
        for name, value in fields.items():
            assert name in self.fields, name
            self.send("change", {"changed": name}, **{name: value})
        return self

    def press(self, words):
        button = next(button for button in self.buttons if words in button["label"])
        return self.send(button["action"], button["args"])

    def link(self, page):
        return next(block for block in self.blocks if page in block.get("address", "").partition("?")[0])

    def query(self, page):
        address = urlsplit(self.link(page)["address"])
        return dict(parse_qsl(f"{address.query}&{address.fragment}"))
