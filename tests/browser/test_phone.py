"""At 360×640, under the site's top bar, every game fits on one screen and no word on the cloth is cut."""

from kaarttafel.table import assets, present
from kaarttafel.table.lessons import all_lessons

PAGE = f"""<!doctype html><html lang="nl"><title>Table</title><link rel="icon" href="data:,">
<meta name="viewport" content="width=device-width">
<style>html {{ scroll-padding-top: 72px }} body {{ margin: 0 16px }} {assets.style()}</style>"""
MEASURE = """async (tables) => {
  const { mount } = await import("/table.js");
  const faults = [];
  for (const [name, request, first] of tables) {
    const element = document.body.appendChild(document.createElement("div"));
    const end = mount(element, { request, first, send: () => new Promise(() => {}) });
    const box = (selector) => element.querySelector(selector).getBoundingClientRect();
    const height = box("[data-action=undo]").bottom - box(".kt-felt").top;
    if (height > innerHeight - 72) faults.push(`${name}: ${height} high`);
    const fromGoal = box(".kt-buttons").bottom - element.getBoundingClientRect().top;
    if (request.screen === "lesson" && fromGoal > innerHeight - 56) faults.push(`${name}: ${fromGoal} from the goal`);
    if (document.documentElement.scrollWidth > innerWidth) faults.push(`${name}: too wide`);
    for (const word of element.querySelectorAll(".kt-title, .kt-badge"))
      if (word.scrollWidth > word.clientWidth) faults.push(`${name}: ${word.textContent} is cut`);
    end();
    element.remove();
  }
  return faults;
}"""
MATCHES = [
    {"players": 2},
    {"players": 3, "decks": 2, "jokers": 4, "call_last_card": True},
    {"players": 5, "telling": "klootzakken"},
    {"players": 9},
    {"players": 16, "pass_once": True},
]


def with_a_hint(request):
    answer = present(request)
    while answer["view"]["auto"]:
        answer = present(request | {"state": answer["state"], "action": {"type": "bot"}})
    return str(request["setup"]), request, present(request | {"state": answer["state"], "action": {"type": "hint"}})


def test_every_lesson_and_match_fits_a_phone(new_page):
    setups = [("lesson", {"id": name}) for name in all_lessons()]
    setups += [("match", {"rules": rules, "round": 2, "bots": "lowest"}) for rules in MATCHES]
    tables = [with_a_hint({"screen": screen, "lang": "nl", "setup": setup}) for screen, setup in setups]
    page, modules = new_page("http://127.0.0.1", viewport={"width": 360, "height": 640}), assets.modules()
    page.route("**/*", lambda route: route.fulfill(body=PAGE, content_type="text/html; charset=utf-8"))
    page.route(
        "**/*.js",
        lambda route: route.fulfill(body=modules[route.request.url.split("/")[-1]], content_type="text/javascript"),
    )
    page.goto("/")
    assert page.evaluate(MEASURE, tables) == []
