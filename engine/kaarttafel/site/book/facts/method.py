"""The chapter on how we measure."""

from kaarttafel.analysis.president import book_figures, samples
from kaarttafel.analysis.president.simulator.experiment import MIXED
from kaarttafel.analysis.president.statistics import wording
from kaarttafel.analysis.president.statistics.measures import measure
from kaarttafel.site.book.facts import effects
from kaarttafel.site.book.facts.checks import require
from kaarttafel.site.book.facts.effects import STAYS, settled, value
from kaarttafel.words import brief, brief_percent, number, percent


def facts(lang: str) -> dict[str, object]:
    skill = {size: settled(book_figures.table_size(size, MIXED).estimate("skill")) for size in range(3, 9)}
    require(all(low > 0.5 for _, low, _ in skill.values()), "the strong bot beats the weak one at each table")
    require(skill[8][2] < skill[4][1], "its lead shrinks at a full table")
    large = book_figures.rule_effect("exchange", "lowest")
    _, low, high = settled(large.estimate(STAYS))
    shares = (samples.second_rounds()["place"] == 1).groupby(samples.second_rounds()["group"]).mean()
    holding = sum(abs(share - value(large, STAYS)) <= samples.margin(share, samples.SIZE) for share in shares)
    require(holding >= 0.8 * len(shares) and shares.max() - shares.min() > 0.1, "samples scatter, most intervals hold")
    revolution = effects.by_bots("revolution", 3)
    weak, strong = (settled(outcome.difference(STAYS)) for outcome in revolution.values())
    require(strong[2] < weak[1] and weak[2] < 0, "revolution does more with strong bots than with weak ones")
    return {
        "skill": brief_percent(skill[4][0], lang),
        "samples": samples.SAMPLES,
        "size": samples.SIZE,
        "least": brief_percent(shares.min(), lang),
        "most": brief_percent(shares.max(), lang),
        "real": percent(value(large, STAYS), lang),
        "large_matches": number(large.matches, lang),
        "large_rounds": large.experiment.rounds,
        "large_margin": number(100 * (high - low) / 2, lang, 1),
        "large_sample": wording.sample_words(large).text(lang),
        "slight": number(100 * measure(STAYS).margin, lang),
        "revolution_weak": brief(-100 * weak[0], lang),
        "revolution_strong": brief(-100 * strong[0], lang),
    }
