"""What the tests of the README do not try: other browsers, another host, a proxy, and a real spreadsheet.

`.ci/elsewhere` installs the programs and runs these. A missing program fails a test, and never skips it.
"""

from tests.browser.conftest import faults, new_page, page  # noqa: F401
from tests.browser.site.conftest import exported, gathered  # noqa: F401
