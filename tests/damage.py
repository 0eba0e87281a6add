"""Seeded damage to JSON, for fuzzing what reads it."""

import copy

ODD_VALUES = [
    None,
    True,
    -1,
    0,
    3,
    99,
    2**70,
    1.5,
    "",
    "pass",
    "X=",
    "3C 3C",
    "<b>",
    "\ud800",
    [],
    [0],
    [[]],
    ["3C"],
    {},
    {"a": 1},
]


def damaged(value, dice):
    """A copy in which one part, at any depth, is replaced or left out."""
    root = node = copy.deepcopy(value)
    while True:
        key = dice.choice(list(node) if isinstance(node, dict) else range(len(node)))
        if node[key] and isinstance(node[key], dict | list) and dice.random() < 0.8:
            node = node[key]
        elif dice.random() < 0.2:
            del node[key]
            return root
        else:
            node[key] = dice.choice(ODD_VALUES)
            return root
