from playwright.sync_api import expect

from kaarttafel.core.folders import sources


def test_a_dashboard_leads_to_a_page_in_the_contents_that_lists_them_all(page):
    page.goto("/dashboards/hand?lang=nl&class=4B")
    expect(page.locator("#rendered_cells h1")).to_be_visible()
    page.get_by_role("link", name="Alle dashboards").click()
    expect(page.locator("#contents [aria-current]")).to_have_text("Dashboards")
    expect(page.locator(".class-notice")).to_contain_text("4B")
    listed = page.locator("a.dashboard-link").evaluate_all("links => links.map(a => a.pathname.split('/').pop())")
    assert sorted(listed) == sorted(path.stem for path in (sources() / "notebooks").glob("*.ipynb"))
