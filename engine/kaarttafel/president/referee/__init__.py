"""Settling an argument: may this be played here, and which house rule would change that?"""

from kaarttafel.president.referee.deciding_rules import Switches, find_switches
from kaarttafel.president.referee.question import Question, read_question
from kaarttafel.president.referee.ruling import Ruling, rule_on

__all__ = ["Question", "Ruling", "Switches", "find_switches", "read_question", "rule_on"]
