"""Made-up names, such as Brave Panda."""

from collections.abc import Iterable

from kaarttafel.president.scorebook.evening import person
from kaarttafel.table.screen import Context
from kaarttafel.words import say


def made_up_name(taken: Iterable[str], context: Context) -> str:
    """While there are enough animals, no two members have the same one."""
    qualities, animals = (say(f"rooms.names.{part}", context.lang).split() for part in ("qualities", "animals"))
    used = set(map(person, taken))
    used_animals = {name.rpartition(" ")[2] for name in used}
    animals = [animal for animal in animals if person(animal) not in used_animals] or animals
    names = (f"{quality} {animal}" for quality in qualities for animal in animals)
    free = [name for name in names if person(name) not in used]
    return free[context.host.random_bits(32) % len(free)]
