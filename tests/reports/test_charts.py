import pytest

from kaarttafel.reports.charts import DIVERGING, SEQUENTIAL, Axes, Cells, Marks
from kaarttafel.widgets import charts


def lightness(colour):
    parts = [part / 255 for part in bytes.fromhex(colour[1:])]
    linear = [part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in parts]
    return sum(weight * part for weight, part in zip((0.2126, 0.7152, 0.0722), linear, strict=True))


@pytest.mark.parametrize("scale", [SEQUENTIAL, DIVERGING])
def test_the_figure_in_every_cell_of_a_heat_map_can_be_read(scale):
    chart = charts.heat_map("", "", "", Cells(["1"], ["1"], [[1]], [["1"]]), scale=scale)
    ink = lightness(chart.figure.data[0].textfont.color)
    assert min((lightness(colour) + 0.05) / (ink + 0.05) for _, colour in scale) >= 4.5


@pytest.mark.parametrize("draw", [charts.bars, charts.dots])
@pytest.mark.parametrize("sideways", [False, True])
def test_a_chart_is_a_valid_plotly_figure_with_its_intervals_and_its_figures_in_words(draw, sideways):
    marks = Marks(["a<br>b", "c"], [5, None], ["five", "–"], name="Ours", low=[3, None], high=[6, None])
    chart = draw("Finding", Axes("Names", "Values", sideways=sideways, mark=2), marks)
    whiskers = chart.figure.data[0]["error_x" if sideways else "error_y"]
    assert (whiskers.arrayminus, whiskers.array) == ((2, None), (1, None))
    assert (chart.figure.layout.title.text, chart.alt) == ("Finding", "Values, Names. Ours a b: five; c: –.")
