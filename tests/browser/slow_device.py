"""Loading a dashboard as a slow phone does, for a test and a benchmark."""

from playwright.sync_api import Page, TimeoutError

SLOWDOWN = 6
PATIENCE_MS = 240_000
WITH_A_TABLE = ("debate", "exchange")
MISSING = """([isVoila, hasTable]) => {
  const shown = (selector) => [...document.querySelectorAll(selector)].filter((node) => node.checkVisibility());
  const all = (selector, inside) => shown(selector).length > 0 && shown(selector).every((n) => n.querySelector(inside));
  const parts = {
    verdict: shown("[data-verdict=done]").length === 1,
    charts: all(".kt-plot", ".main-svg"),
    "example table": !hasTable || all(".kt-example", "[data-card], [data-shown]"),
    controls: all(isVoila ? ".kt-control" : ".kt-controls", ".kt-field, .kt-fold"),
    "stock controls": !isVoila || shown(".kt-controls .jupyter-widgets").length > 0,
  };
  return Object.keys(parts).filter((name) => !parts[name]);
}"""


def missing_parts(page: Page, address: str, name: str) -> list[str]:
    """Load a dashboard, and give the parts that have still not come when patience ends."""
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    page.goto(address, wait_until="commit")
    expected = [".html" not in address, name in WITH_A_TABLE]
    try:
        page.wait_for_function(f"(it) => !({MISSING})(it).length", arg=expected, timeout=PATIENCE_MS, polling=500)
    except TimeoutError:
        return list(page.evaluate(MISSING, expected))
    return []
