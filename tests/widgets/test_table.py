import pytest

from kaarttafel.widgets import Table, kit
from kaarttafel.words import BadInput


def test_the_kernel_answers_a_move_under_the_number_it_was_asked_by(monkeypatch):
    table, sent = Table.lesson("follow-a-pair", "NL"), []
    monkeypatch.setattr(table, "send", sent.append)
    request = table.opening["request"] | {"state": table.opening["first"]["state"], "action": {"type": "hint"}}
    table._handle_custom_msg({"id": "7", "request": request}, [])
    assert (sent[0]["id"], sent[0]["answer"]["view"]["status"]["tone"]) == ("7", "hint")


@pytest.mark.parametrize(
    ("screen", "lang", "cause"), [("nowhere", "en", "no table called"), ("odds", "fr", "en or nl")]
)
def test_a_table_that_cannot_be_laid_says_why_at_once(screen, lang, cause):
    with pytest.raises(BadInput, match=cause):
        Table(screen, lang)


def test_a_dashboards_table_starts_again_only_when_its_setup_changes():
    def results(values):
        return kit.Result("", table=("thirty_one", {"rules": {"players": values["players"]}}))

    controls = [kit.Slider("players", "Players", 4, range(2, 9)), kit.Switch("other", "Other", False)]
    board = kit.Dashboard("try", "en", title="Try", intro="", controls=controls, results=results, query={})
    board.wait()
    table = board.children[1]
    opening = table.opening
    board.change({"other": True})
    board.wait()
    assert table.opening is opening
    board.change({"players": 5})
    board.wait()
    assert table.opening["request"]["setup"] == {"rules": {"players": 5}}
