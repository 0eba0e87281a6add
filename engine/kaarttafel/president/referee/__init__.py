"""Settling an argument: may this be played here, and which house rule would change that?"""

from kaarttafel.president.referee.question import Question, read_question
from kaarttafel.president.referee.ruling import Ruling, rule_on
from kaarttafel.president.referee.switches import Switches, find_switches

__all__ = ["Question", "Ruling", "Switches", "find_switches", "read_question", "rule_on"]
