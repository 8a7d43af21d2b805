site_name: wargym
site_description: Four tabletop wargames as compiled reinforcement-learning environments
theme:
  name: readthedocs
  highlightjs: false
hooks: [tools/pages.py]
extra_css: [tables.css]
markdown_extensions:
  - codehilite: { noclasses: true, guess_lang: false }
validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn
nav:
  - Overview: index.md
  - Getting started: getting-started.md
  - Games:
      - games/trench.md
      - games/fortitude.md
      - games/commandos.md
      - games/ardennes.md
  - Using it:
      - adapters.md
      - training.md
      - agents.md
      - language-models.md
      - benchmarking.md
      - research.md
      - server.md
      - front-ends.md
      - data.md
      - export.md
  - Extending it:
      - scenarios.md
      - adding-a-game.md
      - architecture.md
  - Reference:
      - strength.md
      - speed.md
      - limits.md
      - api.md
