"""Sphinx settings for `isl-notebooks site`, which lays out the pages and runs the build."""

project = html_title = "ISL Notebooks"
author = "the ISL Notebooks authors"
extensions = ["myst_nb", "isl_cli.site.sphinx_extension", "sphinx.ext.githubpages"]
exclude_patterns = ["docs/site"]
templates_path = ["templates"]

nb_execution_mode = "off"
nb_render_markdown_format = "myst"
nb_ipywidgets_js = {}
myst_enable_extensions = ["amsmath", "dollarmath"]
myst_heading_anchors = 3
myst_update_mathjax = False

html_theme = "sphinx_book_theme"
html_math_renderer = "mathml"
html_static_path = ["static"]
html_css_files = ["book.css"]
# Classic scripts, because browsers block modules on a file: URL.
html_js_files = [
    (f"{name}.js", {"defer": "defer"})
    for name in ["payloads", "formulas", "figures", "folding", "search"]
]
html_additional_pages = {"search": "search.html"}
html_copy_source = False
html_show_copyright = False
html_use_index = False
html_theme_options = {
    "article_header_end": ["solution-switch.html", "article-header-buttons.html"],
    "navbar_persistent": [],
    "use_download_button": False,
    "use_fullscreen_button": False,
}
