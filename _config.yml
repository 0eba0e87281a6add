# `kaarttafel build` makes both editions from these settings. Plain `jupyter-book build .` makes the English one.
title: Kaarttafel
author: The Kaarttafel project

execute:
  # Jupyter's cache knows only a page's own code, so it would keep figures that the engine no longer gives.
  execute_notebooks: force
  timeout: 600
  stderr_output: warn
  run_in_temp: true

latex:
  use_jupyterbook_latex: false

sphinx:
  config:
    # Thebe, comments and the stock theme are left out: they ask other hosts, or cost a phone megabytes of script.
    extensions: [myst_nb, jupyter_book, sphinx_external_toc, sphinx_design, kaarttafel.site.book.extension]
    include_patterns: [book/en/**]
    html_theme: kaarttafel
    html_theme_options: {}
    html_copy_source: false
    html_use_index: false
    html_domain_indices: false
    html_permalinks_icon: "#"
    myst_enable_extensions: [attrs_block, attrs_inline, colon_fence, deflist, substitution]
    myst_heading_anchors: 3
    nb_execution_raise_on_error: true
    nb_execution_show_tb: true
    nb_ipywidgets_js: {}
    nb_render_markdown_format: myst
    numfig: false
    pygments_style: github-light-high-contrast
