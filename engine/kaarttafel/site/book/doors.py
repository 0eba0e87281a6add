"""`{door}`: a way into a part of the site, with a picture."""

from docutils import nodes
from sphinx.util.docutils import SphinxDirective

from kaarttafel.site import frame
from kaarttafel.site.book.addresses import root_from
from kaarttafel.site.book.directives import raw


class Door(SphinxDirective):
    """`{door} PICTURE [PAGE]`, with a picture of `theme/pictures.html`. The body's first paragraph is its title.

    Given a page of the edition, such as `dashboards/debate`, the whole door leads there.
    """

    required_arguments = 1
    optional_arguments = 1
    has_content = True

    def run(self) -> list[nodes.Node]:
        self.assert_has_content()
        lang, (name, *page) = self.config.language, self.arguments
        picture = frame.render("pictures.html", lang, name=name)
        title, *rest = self.parse_content_to_nodes()
        words = title.children
        if page:
            address = f"{root_from(self.env.app, self.env.docname)}{lang}/{page[0]}.html"
            words = [nodes.reference("", "", *words, refuri=address)]
        heading = nodes.paragraph("", "", *words, classes=["door-title"])
        text = nodes.container("", heading, *rest, classes=["door-text"])
        return [nodes.container("", raw(picture), text, classes=["door"])]
