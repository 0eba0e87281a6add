import pytest

from kaarttafel import BadInput, thirty_one
from kaarttafel.core.options import Option
from kaarttafel.president import Rules


@pytest.mark.parametrize(
    ("typed", "settings"),
    [
        ("revolutie=ja", {"revolution": True}),
        ("PASS-ONCE = True", {"pass_once": True}),
        ("Eén keer passen", {"pass_once": True}),
        ("gelijke kaart=slaat over", {"equal": "skips"}),
        ("Equal=OVERSLAAN", {"equal": "skips"}),
        ("equal=false", {}),
        ("met jokers=2", {"jokers": 2}),
        ("ruilen=nee", {"exchange": 0}),
        ("preset=Klootzakken", {"telling": "klootzakken"}),
        ("first_lead=bedelaar", {}),
        ("decks=auto", {}),
        ("kaarten=32", {"pack": "piquet"}),
        ("wie begint=harten vrouw", {"opener": "queen_of_hearts"}),
        ("afsnijden=10", {"cut_rank": "T"}),
    ],
)
def test_a_rule_is_read_in_any_case_and_either_language(typed, settings):
    assert Rules.read([typed]).settings() == settings


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        ("revolusion=true", "Did you mean revolution"),
        ("equal=skps", "nearest value is skips"),
        ("equal=true", "nearest value is allowed"),
        ("jokers=9", "nearest value is 4"),
        ("exchange=-1", "nearest value is 0"),
        ("bomb=ture", "nearest value is true"),
        ("jokers", "needs a value"),
        ("deck=32", "Did you mean pack=piquet"),
        ("pack=2", "Did you mean decks=2"),
        ("cut_rank=true", "nearest value is T"),
    ],
)
def test_an_unknown_option_or_value_names_the_nearest(typed, named):
    with pytest.raises(BadInput, match=named):
        Rules.read([typed])


def test_a_number_may_have_a_gap_in_its_values():
    option = Option("president_rules", "jokers", 0, (0, *range(5, 27)), "pack", typical=8)
    assert [option.read(typed) for typed in (8, "26", "nee")] == [8, 26, 0]
    assert (str(option.choices), option.common_values) == ("0 or 5 to 26", (0, 8))
    with pytest.raises(BadInput, match="nearest value is 5"):
        option.read(4)


def test_true_is_no_number_of_jokers():
    with pytest.raises(BadInput, match="jokers cannot be"):
        Rules(jokers=True)


@pytest.mark.parametrize("rules", [Rules, thirty_one.Rules])
def test_every_name_that_we_show_reads_back_as_its_option_and_value(rules):
    for option in rules.options().values():
        for lang in ("en", "nl"):
            assert rules.find_option(option.title.text(lang)) == option
            assert option.rule.text(lang)
            for value in option.values[:20]:
                assert option.read(option.label(value).text(lang)) == value


def test_no_everyday_word_names_two_options():
    words = [word for option in Rules.options().values() for word in {option.name, *option.spellings()}]
    assert [word for word in words if words.count(word) > 1] == []


def test_a_rule_is_worded_for_the_pack_that_it_is_played_with():
    assert Rules(pack="piquet").worded("two_clears").title.text("nl") == "Een aas sluit de slag"
    assert "but jokers" not in str(Rules(twos_rank="above_jokers").worded("two_clears").rule)
    assert Rules(pack="piquet").worded("bomb").rule.key == Rules.options()["bomb"].rule.key
