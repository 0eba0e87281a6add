"""The presenter: what every live table shows, and how it answers an action."""

from kaarttafel.table import json_forms
from kaarttafel.table.host import Host
from kaarttafel.table.presenter import present

__all__ = ["Host", "json_forms", "present"]
