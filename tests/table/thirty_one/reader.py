"""Sitting at a table of 31, as a browser does."""

import base64
import json

from kaarttafel.table import present


def every(blocks, kind):
    for block in blocks:
        yield from [block] if block["type"] == kind else every(block.get("blocks", []), kind)


class Reader:
    """Someone at a table, whose state goes through JSON as in a browser."""

    def __init__(self, screen="thirty_one", lang="en", seed=1, query=None, **setup):
        self.request = {"screen": screen, "lang": lang, "setup": setup, "visit": {"seed": seed, "query": query or {}}}
        self.state = None
        self.press("show")

    def ask(self, kind, **more):
        return json.loads(json.dumps(present(self.request | {"state": self.state, "action": {"type": kind, **more}})))

    def press(self, kind, **more):
        answer = self.ask(kind, **more)
        assert "error" not in answer, answer
        self.state, self.view = answer["state"], answer["view"]
        return self.view["status"]["text"]

    def confirm(self):
        return self.press("confirm", **self.buttons()[1]["args"])

    def open(self, record, encoding="utf-8"):
        return self.press("open", fields={"record": base64.b64encode(json.dumps(record).encode(encoding)).decode()})

    def sit_down(self, **fields):
        self.open({"format": 1, "game": "thirty-one", "you": 1, **fields})
        self.press("play_on")
        return self

    def blocks(self, kind):
        return list(every(self.view["blocks"], kind))

    def buttons(self):
        return [button for row in self.blocks("buttons") for button in row["buttons"] if button["enabled"]]

    def record(self):
        self.press("download")
        return json.loads(self.view["download"]["text"])

    def play_at_random(self, chance):
        if "confirm" in [button["action"] for button in self.buttons()]:
            return self.confirm()
        if self.view["auto"]:
            return self.press(chance.choice(["bot", "skip"]))
        moves = [button for button in self.buttons() if button["action"] in ("bet", "draw", "stand", "deal", "buy")]
        button, own = chance.choice(moves or [{"action": "new_game", "args": {}}]), self.blocks("hand")[0]["shown"]
        cards = [chance.choice(own)["card"]] if own else []
        answer = self.ask(button["action"], **button["args"], cards=cards, fields={"bet": "3"})
        self.state, self.view = answer.get("state", self.state), answer.get("view", self.view)
        return None
