"""A dashboard's kernel, from the cap to its end."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.dashboards import verdict
from tests.rig import serving

CHART = ".js-plotly-plot .main-svg"


@pytest.mark.slow
def test_kernels_are_capped_culled_and_missed(new_page, faults, built):
    with serving("--no-build", "--output", built, "--kernels", "1") as server:
        first, second = new_page(server.url), new_page(server.url)
        first.goto("/dashboards/hand?lang=en")
        expect(first.locator(CHART).first).to_be_visible()

        second.goto("/dashboards/hand?lang=nl&hand=9+9")
        expect(second).to_have_url(re.compile(r"/nl/dashboards/hand\.html\?lang=nl&hand=9\+9"))
        expect(verdict(second)).to_contain_text("Koop op 18")
        first.close()
        while ".html" in second.url:
            second.goto("/dashboards/hand?lang=nl&hand=9+9")
        expect(second.locator("#rendered_cells [data-verdict]")).to_be_visible()
        assert faults == []

        (kernel,) = server.kernels()
        kernel.kill()
        expect(second.locator("#stopped")).to_be_visible()
        expect(verdict(second)).to_have_attribute("data-verdict", "failed")
        expect(second.locator("#stopped a")).to_have_attribute("href", "/nl/dashboards/hand.html")
        second.get_by_role("button", name="Laad opnieuw").click()
        expect(second.locator(CHART).first).to_be_visible()
        expect(second.get_by_role("textbox", name="Jouw kaarten")).to_have_value("9 9")
        second.close()
    # Voilà's front end logs the loss of its kernel too.
    faults.clear()
