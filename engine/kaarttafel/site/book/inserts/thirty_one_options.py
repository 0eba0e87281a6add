"""`{thirty-one-options}`: every option of 31 with its usual value, from their declaration."""

from kaarttafel.thirty_one import Rules


def markdown(argument: str, lang: str) -> str:
    return "\n\n".join(
        f"{option.title.text(lang)}: {option.label(option.default).text(lang)}\n: {option.rule.text(lang)}"
        for option in Rules.options().values()
    )
