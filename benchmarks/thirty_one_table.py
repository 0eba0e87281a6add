"""How fast the game of 31 is, and how long a tap at its table takes late in a long game.

Run `python benchmarks/thirty_one_table.py`. Times are CPU time, with the state going through JSON as on a server.
"""

import base64
import json
import random
import time
from collections import deque
from itertools import islice
from typing import Any

from kaarttafel.table import present
from kaarttafel.thirty_one import Game, Rules, bots

LONG_GAME = 300
TAPS = 1000


def after(hands: int, rules: Rules, bot: bots.Bot) -> Game:
    return deque(islice(bots.play_hands(Game.start(rules, seed=1), [bot] * rules.players), hands), maxlen=1)[0]


def tap(screen: str, state: Any, action: dict[str, Any]) -> tuple[dict[str, Any], float]:
    request = json.dumps({"screen": screen, "state": state, "action": action})
    began = time.process_time()
    answer = json.dumps(present(json.loads(request)))
    return json.loads(answer), time.process_time() - began


def tap_times(screen: str, answer: dict[str, Any]) -> list[float]:
    """A reader who presses any button of play, and so makes every kind of mistake."""
    chance, times = random.Random(1), []
    for _ in range(TAPS):
        view = answer["view"]
        rows = [block["buttons"] for block in view["blocks"] if block["type"] == "buttons"]
        buttons = [b for row in rows for b in row if b["enabled"] and b["action"] not in ("set_up", "restart", "undo")]
        own = next(block["shown"] for block in view["blocks"] if block["type"] == "hand")
        button = chance.choice(buttons)
        action = {"type": button["action"], **button["args"], "cards": [card["card"] for card in own[:1]]}
        following, seconds = tap(screen, answer["state"], view["auto"]["action"] if view["auto"] else action)
        if following.get("view", {}).get("scene") == "question":
            following, seconds = tap(screen, answer["state"], {"type": "confirm", "asked": action})
        answer = following if "view" in following else answer
        times.append(seconds)
    return sorted(times)


def report(name: str, times: list[float]) -> None:
    middle, high, most = (1000 * times[int(share * (len(times) - 1))] for share in (0.5, 0.99, 1))
    print(f"{name}: median {middle:.1f} ms, 99% within {high:.0f} ms, slowest {most:.0f} ms")


def main() -> None:
    for bot, hands in ((bots.Steady(), 3000), (bots.Careful(), 300)):
        began = time.process_time()
        after(hands, Rules(chips=10_000), bot)
        print(f"Four {type(bot).__name__} bots: {hands / (time.process_time() - began):,.0f} hands a second")
    for players in (4, 16):
        record = after(LONG_GAME, Rules(players=players, chips=10_000), bots.Steady()).record()
        upload = {"record": base64.b64encode(json.dumps(record).encode()).decode()}
        opened, _ = tap("thirty_one", None, {"type": "open", "fields": upload})
        late, _ = tap("thirty_one", opened["state"], {"type": "to_end"})
        report(f"A tap with {players} players, after {len(record['moves']):,} moves", tap_times("thirty_one", late))
    report("A tap in the drill", tap_times("drill", tap("drill", None, {"type": "show"})[0]))


if __name__ == "__main__":
    main()
