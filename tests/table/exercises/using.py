"""The page for own hands, used by its buttons and fields."""

from urllib.parse import parse_qsl, urlsplit

from tests.table.tools import Tool

ENDING = {"format": 1, "game": "president", "hands": ["4C 9C AS", "5D KD"], "moves": []}
ASKED = {"question": "What do you lead?", "explanation": "Keep the ace.", "win": {"place": 1}, "against": "best"}


class Page(Tool):
    """It lets the solver and the bots finish, as a browser does."""

    def __init__(self, link="", storage=None, lang="en"):
        query = dict(parse_qsl(urlsplit(link).fragment))
        super().__init__("exercises", query, lang=lang, public_url="https://school.example/", storage=storage)

    def take(self, answer):
        super().take(answer)
        auto = self.view["auto"]
        return self.take(self.ask({"state": self.state, "action": auto["action"]})) if auto else self

    def play(self, move):
        return self.send("pass") if move == "pass" else self.send("play", {"cards": move.split()})

    def confirm(self):
        return self.send("confirm", next(button["args"] for button in self.buttons if button["action"] == "confirm"))

    @property
    def address(self):
        return self.link("own-hand")["address"]

    @property
    def charts(self):
        bars = (block["bars"] for block in self.blocks if block["type"] == "bars")
        return [[[f"{bar['label']} {bar['note']}".strip(), bar["figure"]] for bar in chart] for chart in bars]

    @property
    def grids(self):
        return [block["rows"] for block in self.blocks if block["type"] == "grid"]


def author(**fields):
    """The editor with the ending above in it."""
    typed = {"rule_players": "2", "hand_0": "4♣ 9♣ A♠", "hand_1": "5♦ K♦"}
    return Page().enter(**typed | {key: ASKED[key] for key in ("question", "explanation")} | fields)
