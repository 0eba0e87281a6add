"""Every page of a release keeps its address."""

from tests.released.seeing import samples


def test_every_released_page_still_has_its_address(built):
    pages = {page for _, page in samples("stored", "pages")}
    assert [page for page in pages for lang in ("en", "nl") if not (built / lang / page).exists()] == []
