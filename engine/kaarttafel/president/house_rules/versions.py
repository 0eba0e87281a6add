"""Known versions: starting points, each one common way to play. Their words are in `catalog/versions.toml`."""

from dataclasses import dataclass

from kaarttafel.core.options import Settings, nearest, plain
from kaarttafel.president.scoring import POINTS, Scoring, per_player_beaten
from kaarttafel.words import LANGUAGES, BadInput, Sentence, Series, quoted, say


@dataclass(frozen=True)
class Version:
    """`rules` are written as in a command. The scoring is no part of a rule code."""

    name: str
    rules: str
    points: tuple[int, ...] = POINTS
    counts_players_beaten: bool = False
    target: int | None = None

    @property
    def title(self) -> Sentence:
        return Sentence(f"versions.{self.name}.name")

    @property
    def about(self) -> Sentence:
        return Sentence(f"versions.{self.name}.about")

    @property
    def settings(self) -> Settings:
        parts = (rule.partition("=") for rule in self.rules.split())
        return {name: int(value) if value.isdigit() else value or True for name, _, value in parts}

    def scoring(self, players: int) -> Scoring:
        return Scoring(self.points, per_player_beaten(players) if self.counts_players_beaten else (), self.target)


VERSIONS = {
    version.name: version
    for version in (
        Version("presidenten", ""),
        Version("klootzakken", "telling=klootzakken"),
        Version("piket", "pack=piquet opener=dealers_left blind_exchange"),
        Version("studenten", "opener=diamonds equal=allowed more_cards pass_once twos_rank=black_highest"),
        Version(
            "bomregel",
            "opener=spades open_with_card jokers=2 twos_rank=above_jokers equal=allowed two_clears four_clears chores",
        ),
        Version("english", "opener=dealers_left exchange=1 vice_exchange=0 first_lead=president reseat", target=11),
        Version("norsk", "opener=diamonds equal=allowed pass_once four_clears club_three"),
        Version("trou_du_cul", "even_deal opener=dealers_left", counts_players_beaten=True),
        Version(
            "tycoon", "jokers=2 wild_jokers eight_cuts revolution president_falls spade_three", (30, 20, 15, 10, 0)
        ),
    )
}


def find_version(typed: object) -> Version:
    """By its name, in any letter case and in either language."""
    names = {
        plain(word): version
        for name, version in VERSIONS.items()
        for lang in LANGUAGES
        for word in (name, version.title.text(lang), *say(f"versions.{name}.also", lang).split(","))
    }
    if (word := plain(str(typed))) not in names:
        meant = names[nearest(word, names)].name
        raise BadInput("president.unknown_version", typed=quoted(typed), nearest=meant, versions=Series(VERSIONS, "or"))
    return names[word]
