# The contents of both editions: each page has a twin under book/nl/.
# A caption is a key of the catalog, engine/kaarttafel/words/catalog/contents.toml.
format: jb-book
root: book/en/index
