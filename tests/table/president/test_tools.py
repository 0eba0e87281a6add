"""The referee, the rule sheet and the deck of rules, driven through the presenter."""

import json
import random

import pytest

from kaarttafel import documents
from kaarttafel.president import Rules
from kaarttafel.president.codes import read_code, write_code
from kaarttafel.president.house_rules.idle import chosen, companions
from kaarttafel.president.house_rules.interplay import interplay
from kaarttafel.president.house_rules.rule_deck import drawable
from kaarttafel.table import present
from kaarttafel.table.president.rule_words import setting_name
from kaarttafel.table.president.screens.referee.case import EXAMPLES
from tests.damage import ODD_VALUES, damaged
from tests.president.mixes import random_rules
from tests.table.president.test_match import Screen
from tests.table.tools import EVERYTHING, Tool

PUBLIC = "https://cards.example/school/"


@pytest.mark.parametrize("lang", ["en", "nl"])
@pytest.mark.parametrize("name", EXAMPLES)
def test_one_tap_on_the_first_switch_changes_the_verdict_of_each_example(name, lang):
    tool = Tool("allowed", lang=lang).send("example", {"name": name})
    before = tool.view["status"]["tone"]
    tool.send("switch", next(button for button in tool.buttons if button["action"] == "switch")["args"])
    assert {before, tool.view["status"]["tone"]} in ({"good", "bad"}, {"good", "hint"})


def test_the_referee_says_what_happens_by_which_rule_and_what_is_our_ruling():
    tool = Tool("allowed").enter(rule_revolution=True).press("A bomb on locked hearts")
    assert tool.status.startswith("Yes")
    for words in ("Revolution! Low now beats high.", "Bomb. A set of four", "Our ruling: A bomb ignores a suit lock."):
        assert words in tool.text


def test_a_trick_can_be_built_by_playing_on():
    tool = Tool("allowed").send("change", trick="5H", play="7H", rule_suit_lock=True).press("Play it").press("+ Pass")
    assert tool.send("change", play="9S").status.endswith("must have ♥ too.")
    assert tool.fields["trick"] == "5H / 7H / pass /"


def test_a_revolution_brings_its_rule_and_survives_switching_that_off_and_on():
    tool = Tool("allowed").send("change", trick="9", play="5", reversed=True)
    assert tool.status.startswith("Yes")
    assert tool.press("“Revolution” off").status.startswith("No")
    assert tool.press("“Revolution” on").status.startswith("Yes")
    assert (
        Tool("allowed").send("change", trick="9", play="5").press("A revolution in progress").status.startswith("Yes")
    )


def test_a_revolution_is_no_remedy_while_one_is_in_progress():
    tool = Tool("allowed").enter(rule_revolution=True, trick="7 7 7 7", play="9 9 9 9")
    assert tool.status.startswith("No")
    assert "revolution" not in [button["action"] for button in tool.buttons]


def test_a_hand_shows_its_legal_moves_and_each_can_be_tried():
    tool = Tool("allowed").send("change", trick="7C 7D", hand="3C KH KS")
    assert [button["args"]["move"] for button in tool.buttons if button["action"] == "try"] == ["KH KS", "pass"]
    assert tool.press("K♥ K♠").status.startswith("Yes")


def test_what_is_best_asks_for_the_hand_and_then_weighs_its_legal_moves():
    tool = Tool("allowed").enter(rule_players="2", trick="9C", play="KH").press("What is best?")
    assert "depends on your whole hand" in tool.text
    tool.enter(hand="4D KH 2S", others_hold="2").press("What is best?")
    grid = next(block for block in tool.blocks if block["type"] == "grid")
    assert {row[0].removesuffix(" ✓") for row in grid["rows"]} == {"K♥", "2♠", "pass"}
    assert (tool.status[:3], "each of the others holds 2 cards" in tool.text) == ("Yes", True)
    assert "grid" not in [block["type"] for block in tool.enter(trick="AC").blocks]
    assert "it is your turn" in tool.enter(player="1").press("What is best?").text


def test_a_half_typed_card_is_kept_and_leaves_no_old_verdict_standing():
    tool = Tool("allowed").send("change", trick="5H", play="7H").send("change", play="hart")
    assert (tool.fields["play"], "What happens" in tool.text) == ("hart", False)
    assert "hart" in tool.status


def test_a_link_reopens_the_position_whatever_the_browser_had_kept():
    facts = {"trick": "4 / pass / 6", "play": "2", "player": "4", "left": "0", "president_in": True}
    sent = Tool("allowed").send("change", rule_president_falls=True, **facts)
    assert "The president falls" in sent.text
    kept = Tool("allowed").press("A 7 on a 7").state
    assert Tool("allowed", sent.query("allowed"), kept).status == sent.status


def test_a_link_of_format_1_opens_for_ever():
    token = (
        "1eNoNyrEKgCAUBdBfkTu7BC691Yb2vkDrFVKmPG2I8N9zPHA-7Emiq6BB43CRQcj"
        "CJWx8V2jIc3EBffApelCVh5tGlbCefY5WjXNf-XJvp7HKTMrMyixoPy2CG1A"
    )
    tool = Tool("allowed", {"position": token})
    assert tool.status == "Yes, that is allowed. A bomb goes on anything, so also on a pair of 9s."


@pytest.mark.parametrize("lang", ["en", "nl"])
def test_the_sheet_states_every_chosen_rule_and_every_meeting(lang):
    tool = Tool("our_rules", {"rules": write_code(EVERYTHING)}, lang=lang)
    for name in chosen(EVERYTHING):
        assert setting_name(name, getattr(EVERYTHING, name), under=EVERYTHING).text(lang) in tool.text
    assert all(meeting.ruling.text(lang) in tool.text for meeting in interplay(EVERYTHING))
    assert write_code(EVERYTHING) in tool.text


def test_the_sheet_itself_warns_and_tells_the_exchange_as_it_is_played():
    tool = Tool("our_rules").send(
        "change", rule_wild_jokers=True, rule_players="3", rule_exchange="1", title_beggar="Kees"
    )
    sheet = json.dumps(next(block for block in tool.blocks if block.get("style") == "sheet"))
    assert "does nothing here" in sheet
    assert "The Kees gives the president their highest card. As many come back" in sheet


@pytest.mark.parametrize(
    ("rules", "told"),
    [
        ({"pack": "piquet"}, ["high: 7 8 9 10 J Q K A.", "whoever holds 7♣ leads, with any play"]),
        ({"pack": "ace_high", "two_clears": True, "jokers": 2}, ["high: 2 3 4", "An ace clears.", "than the ace"]),
        ({"players": 5, "even_deal": True, "opener": "queen_of_hearts"}, ["Deal 10 cards each", "Q♥", "If nobody"]),
        ({"opener": "spades", "open_with_card": True}, ["whoever holds 3♠ leads, and must play it"]),
        ({"opener": "dealer", "players": 2}, ["Deal 15 cards each. In the first round, the dealer leads."]),
        ({"players": 6, "third_exchange": 1}, ["The third-last gives the third their highest card."]),
    ],
)
def test_the_sheet_tells_the_base_game_as_this_table_plays_it(rules, told):
    text = Tool("our_rules", {"rules": write_code(Rules(**rules))}).text.replace("\u00a0", " ")
    assert [words for words in told if words not in text] == []


def test_every_house_rule_can_come_out_of_the_deck():
    tables = [Rules(players=6, jokers=2, decks=2), Rules(players=2), Rules(players=9, decks=1)]
    tables += [Rules.read(companions(name)) for name in Rules.options()]
    cards = {card.name for rules in tables for card in drawable(rules)}
    assert cards == {name for name, option in Rules.options().items() if option.group != "table"}
    assert not {"opener", "open_with_card"} & {card.name for card in drawable(Rules(), later_round=True)}


def test_the_qr_code_opens_a_match_under_the_rules_and_titles_of_the_sheet():
    tool = Tool("our_rules", public_url=PUBLIC).send(
        "change", rule_bomb=True, title_president="<b>Baas", sheet_lang="nl"
    )
    link, query = tool.link("match"), tool.query("match")
    assert link["qr"] == [link["address"]]
    assert link["address"].startswith(f"{PUBLIC}nl/play/match.html?")
    assert "Onze regels" in tool.text
    match = Tool("match", query)
    assert (match.fields["rule_bomb"], "<b>Baas" in match.fields.values()) == (True, True)


def test_a_link_that_is_too_long_to_scan_leaves_the_qr_code_with_the_rules():
    dice = random.Random(2)
    notes = {f"note_{at}": "".join(chr(dice.randrange(0x4E00, 0x9000)) for _ in range(120)) for at in range(5)}
    link = Tool("our_rules", public_url=PUBLIC).send("change", **notes).link("match")
    assert link["qr"] == [f"{PUBLIC}en/play/match.html?rules={write_code(Rules())}"]


@pytest.mark.parametrize(
    "root", ["", "http://127.0.0.1:8866/", "http://localhost/", "http://[::1]:80/", "http://0.0.0.0/"]
)
def test_a_loopback_address_never_gets_a_qr_code(root):
    tool = Tool("our_rules", public_url=root)
    assert tool.link("match")["qr"] == []
    assert tool.link("match")["address"].startswith("en/play/")
    assert ("no QR code" in tool.text, "--" in tool.text) == (True, False)


def test_settling_an_argument_leads_to_a_debate_that_starts_from_the_sheet():
    tool = Tool("our_rules", lang="nl").enter(rule_bomb=True)
    assert tool.query("dashboards/debate") == {"lang": "nl", "rules": write_code(Rules(bomb=True))}


@pytest.mark.parametrize("screen", ["allowed", "our_rules", "draw"])
def test_a_code_can_be_typed_in_or_come_in_a_link(screen):
    code, tool = write_code(Rules(players=6, bomb=True)), Tool(screen)
    assert "typing error" in tool.answer("code", code="AKRVQ-K7CHA")["error"]
    assert tool.send("code", code=code.lower()).fields["rule_bomb"]
    assert Tool(screen, {"rules": code}).fields["rule_players"] == "6"


@pytest.mark.parametrize("lang", ["en", "nl"])
def test_a_classroom_sees_no_toast_and_no_coarse_word(lang):
    query = {"class": "5b", "rules": write_code(EVERYTHING), "titles": documents.pack_link({"beggar": "klootzak"})}
    tools = [Tool(screen, query, lang=lang) for screen in ("allowed", "our_rules", "versions")]
    views = [tools[0].send("change", play="2C", left="0").view, tools[1].view, tools[2].view]
    deck = Tool("draw", {"class": "5b"}, lang=lang)
    views += [deck.send("draw").view for _ in drawable(Rules(), classroom=True)]
    assert not any(word in json.dumps(views).lower() for word in ("klootzak", "toast", "proost", "trou du cul"))
    assert tools[1].query("match")["class"] == "5b"


def test_no_rule_comes_twice_until_the_deck_is_through():
    tool, cards = Tool("draw").send("change", party=False), drawable(Rules(), party=False)
    seen = [tool.send("draw").state["up"] for _ in cards]
    assert sorted(seen) == sorted(card.key for card in cards)
    assert "last card" in tool.status
    assert tool.send("draw").state["up"] != seen[-1]
    assert "shuffled" in tool.status


def test_a_drawn_rule_holds_for_one_round_unless_the_group_keeps_it():
    tool = Tool("draw").send("draw")
    drawn = Rules.read([tool.state["up"]])
    assert (read_code(tool.query("match")["rules"]), tool.group.rules) == (drawn, Rules())
    assert tool.press("Keep it").group.rules == drawn


def test_the_play_link_deals_only_the_first_round_under_a_drawn_rule():
    deck = Tool("draw").enter(rule_players="3", rule_bomb=True).send("draw")
    own, this_round = deck.group, deck.group.rules.replace(**Rules.read_settings([deck.state["up"]]))
    form = deck.open("match", deck.query("match")).open("match")
    assert (form.group, "For the first round only" in form.text) == (own, True)
    table = Screen(state=form.send("start").state)
    assert (form.group, table.match.rules, table.match.round.rules) == (own, own.rules, this_round)
    assert table.finish_round().send("deal").match.round.rules == own.rules != this_round
    without = deck.open("match", deck.query("match")).press("without this rule").send("start").press("Yes")
    assert Screen(state=without.state).match.round.rules == own.rules


def test_a_drawn_rule_that_needs_titles_is_not_offered_for_a_first_round():
    deck, withheld = Tool("draw"), set()
    for _ in drawable(Rules()):
        deck.send("draw")
        has_link = any("match" in block.get("address", "") for block in deck.blocks)
        assert has_link != ("nobody has a title yet" in deck.text)
        withheld |= set() if has_link else {deck.state["up"].partition("=")[0]}
    about_the_exchange = {"exchange", "vice_exchange", "blind_exchange", "uprising", "return_lowest"}
    assert withheld == about_the_exchange | {"president_falls", "reseat", "first_lead"}
    link = {"rules": write_code(Rules(blind_exchange=True)), "drawn": "blind_exchange=true"}
    form = Tool("match", link)
    assert (form.group.rules, "For the first round only" in form.text) == (Rules(), False)


def test_a_group_that_plays_everything_is_told_so():
    typical = {name: option.typical for name, option in Rules.options().items() if option.group != "table"}
    rules = EVERYTHING.replace(**typical)
    tool = Tool("draw", {"rules": write_code(rules)})
    assert tool.answer("draw")["error"] == tool.status


@pytest.mark.parametrize("screen", ["allowed", "our_rules", "draw"])
def test_damaged_states_actions_and_links_give_a_view_or_a_refusal(screen):
    dice, tool = random.Random(8), Tool(screen)
    first = {"allowed": ("example", {"name": "after_pass"}), "our_rules": ("change", {}), "draw": ("draw", {})}[screen]
    tool.send(*first, name="Club", title_beggar="Kees")
    actions = [{"type": b["action"], **b["args"], "fields": tool.fields} for b in tool.buttons] + [{"type": "show"}]
    refused = 0
    for _ in range(200):
        token = documents.pack_link(dice.choice([damaged(tool.state, dice), dice.choice(ODD_VALUES)]))
        query = {dice.choice(["position", "titles", "rules", "name", "group"]): token[: dice.choice([9, None, None])]}
        damage = dice.choice(
            [
                {"state": damaged(tool.state, dice)},
                {"action": damaged(dice.choice(actions), dice)},
                {"visit": {"query": query}, "action": {"type": "show"}},
            ]
        )
        answer = present(tool.request | {"state": tool.state, "action": dice.choice(actions)} | damage)
        refused += "error" in answer
        assert answer["error"].isprintable() if "error" in answer else Tool(screen, state=answer["state"]).blocks
    assert 0 < refused < 200


def test_whatever_is_typed_at_the_referee_gets_an_answer():
    dice = random.Random(9)
    words = [
        "5H",
        "5",
        "5",
        "6H",
        "7H",
        "8",
        "2D",
        "2",
        "K",
        "X",
        "X=7H",
        "x=",
        "pass",
        "/",
        "/",
        "!",
        ",",
        "harten",
        "?",
    ]
    for _ in range(150):
        typed = {
            name: " ".join(dice.choices(words[: dice.choice([10, 19])], k=dice.randint(0, 3)))
            for name in ("trick", "play", "hand")
        }
        case = {
            "format": 1,
            "game": "president",
            "rules": random_rules(dice).settings(),
            "player": dice.choice([0, 0, 2]),
        }
        assert Tool("allowed", state=case | typed | {"left": dice.randint(0, 2)}, lang="nl").status
