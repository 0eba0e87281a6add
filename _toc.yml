# The contents of both editions: each page has a twin under book/nl/.
# A caption is a key of the catalog, engine/kaarttafel/words/catalog/contents.toml.
format: jb-book
root: book/en/index
parts:
  - caption: contents.president
    chapters:
      - file: book/en/president/five-minutes
      - file: book/en/president/card-order
      - file: book/en/president/leading
      - file: book/en/president/following
      - file: book/en/president/tricks
      - file: book/en/president/going-out
      - file: book/en/president/exchange
      - file: book/en/president/whole-round
      - file: book/en/president/running-a-game
  - caption: contents.house_rules
    chapters:
      - file: book/en/president/house-rules
      - file: book/en/play/our-rules
      - file: book/en/play/versions
      - file: book/en/play/draw
  - caption: contents.thirty_one
    chapters:
      - file: book/en/thirty-one/start
      - file: book/en/thirty-one/counting
      - file: book/en/thirty-one/hand
      - file: book/en/thirty-one/between-hands
      - file: book/en/thirty-one/hiding
      - file: book/en/thirty-one/variants
      - file: book/en/thirty-one/summary
  - caption: contents.puzzles
    chapters:
      - file: book/en/president/puzzles
      - file: book/en/thirty-one/puzzles
      - file: book/en/play/own-hand
  - caption: contents.play
    chapters:
      - file: book/en/play/room
      - file: book/en/play/match
      - file: book/en/play/allowed
      - file: book/en/play/scorebook
      - file: book/en/play/records
      - file: book/en/play/thirty-one
      - file: book/en/play/odds
  - caption: contents.analysis
    chapters:
      - file: book/en/play/dashboards
      - file: book/en/analysis/odds
      - file: book/en/thirty-one/advice
      - file: book/en/analysis/exchange
      - file: book/en/analysis/hands
      - file: book/en/analysis/claims
      - file: book/en/analysis/habits
      - file: book/en/analysis/method
      - file: book/en/analysis/workbench
  - caption: contents.teachers
    chapters:
      - file: book/en/teachers/start
      - file: book/en/teachers/chance
      - file: book/en/teachers/chance-worksheet
      - file: book/en/teachers/sampling
      - file: book/en/teachers/sampling-worksheet
      - file: book/en/teachers/experiment
      - file: book/en/teachers/experiment-worksheet
      # Last, so that a worksheet's "Next" does not lead to its answers.
      - file: book/en/teachers/chance-answers
      - file: book/en/teachers/sampling-answers
      - file: book/en/teachers/experiment-answers
  - caption: contents.look_up
    chapters:
      - file: book/en/look-up/questions
      - file: book/en/look-up/glossary
      - file: book/en/look-up/sources
