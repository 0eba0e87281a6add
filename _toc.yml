# The contents of both editions: each page has a twin under book/nl/.
# A caption is a key of the catalog, engine/kaarttafel/words/catalog/contents.toml.
format: jb-book
root: book/en/index
parts:
  - caption: contents.president
    chapters:
      - file: book/en/president/card-order
      - file: book/en/president/leading
      - file: book/en/president/following
      - file: book/en/president/tricks
      - file: book/en/president/going-out
      - file: book/en/president/exchange
      - file: book/en/president/whole-round
      - file: book/en/president/titles
      - file: book/en/president/dealing
      - file: book/en/president/seating
      - file: book/en/president/points
      - file: book/en/president/players
  - caption: contents.play
    chapters:
      - file: book/en/play/match
      - file: book/en/play/allowed
      - file: book/en/play/our-rules
      - file: book/en/play/draw
      - file: book/en/play/records
