import pytest

from kaarttafel.words import brief, brief_percent, number, percent


def test_a_half_is_rounded_away_from_zero():
    assert [number(value, "en") for value in (0.5, 2.5, -2.5, 2.4999)] == ["1", "3", "−3", "2"]
    assert [percent(share, "en", 0) for share in (0.625, 0.145)] == ["63%", "15%"]
    assert number(2**32 - 1, "nl") == "4.294.967.295"


@pytest.mark.parametrize(("value", "shown"), [(1.47, "+1,5"), (-0.3, "−0,3"), (9.96, "+10"), (24.4, "+24")])
def test_a_brief_figure_under_ten_keeps_a_decimal(value, shown):
    assert brief(value, "nl", signed=True) == shown


def test_a_brief_chance_tells_unlikely_from_impossible():
    shares = (0, 0.003, 0.018, 0.625, 0.997, 1)
    assert [brief_percent(share, "en") for share in shares] == ["0%", "0.3%", "1.8%", "63%", "99.7%", "100%"]
