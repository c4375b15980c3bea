"""What the site changes in Sphinx: anchors, links to absent notebooks, formulas and search."""

import html
import re
import shutil
from importlib.resources import files
from pathlib import Path

from docutils import nodes
from docutils.utils.math.latex2mathml import tex2mathml
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.transforms import SphinxTransform
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.util.typing import ExtensionMetadata
from sphinx.writers.html5 import HTML5Translator

MATHJAX_FILENAME = "tex-svg-full.js"
# docutils puts the subscript of an accented symbol below it, unless the symbol is in a group.
ACCENTED_SYMBOL = re.compile(r"\\(?:hat|bar|tilde)(?: ?\\[a-zA-Z]+| [a-zA-Z]|\{[^{}]+\})(?=[_^])")


class RegisterAnchorTargets(SphinxTransform):
    """Make each `<a id>` and `<details id>` a link target, and in a heading the section's id."""

    default_priority = 800  # before links are resolved and the contents are listed

    def apply(self, **kwargs: object) -> None:
        slugs = self.env.metadata[self.env.docname].setdefault("myst_slugs", {})
        for tag in list(self.document.findall(nodes.raw)):
            for name in re.findall(r'<(?:a|details)(?: [^<>]*)? id="([\w-]+)"', tag.astext()):
                slugs[name] = (tag.line, name, "")
                if isinstance(title := tag.parent, nodes.title):
                    title.parent["ids"] = list(dict.fromkeys([name, *title.parent["ids"]]))
                    index = title.index(tag)
                    del title[index : index + 2]


class FlattenFoldedSections(SphinxTransform):
    """Turn an exercise's subsections into rubrics, since a `<details>` cannot span sections."""

    default_priority = 801

    def apply(self, **kwargs: object) -> None:
        for tag in list(self.document.findall(nodes.raw)):
            if tag.astext().startswith('<details class="solution'):
                subsections = list(tag.parent.findall(nodes.section, include_self=False))
                for section in reversed(subsections):
                    title, *content = section.children
                    rubric = nodes.rubric("", "", *title.children, ids=section["ids"])
                    self.document.ids.update(dict.fromkeys(section["ids"], rubric))
                    section.parent.replace(section, [rubric, *content])


class RemoveUnavailableTargets(SphinxPostTransform):
    """Keep only the text of a link to an absent notebook, and the page of one to an older copy."""

    default_priority = 8  # before MyST resolves links and warns

    def run(self, **kwargs: object) -> None:
        for link in list(self.document.findall(addnodes.pending_xref)):
            target, anchor = link["reftarget"], link.get("reftargetid")
            if link["refdomain"] != "doc":
                if target.partition("#")[0].endswith(".ipynb"):
                    link.replace_self(link.children)
            elif anchor and target.startswith("notebooks/"):
                metadata = self.env.metadata[target]
                if "check_anchors" not in metadata and anchor not in metadata["myst_slugs"]:
                    link["reftargetid"] = None


def visit_formula(translator: HTML5Translator, node: nodes.math | nodes.math_block) -> None:
    """Write MathML, which needs no script. MathJax replaces it when it nears the viewport."""
    tex, is_block = node.astext().strip(), isinstance(node, nodes.math_block)
    try:
        content = tex2mathml(ACCENTED_SYMBOL.sub(r"{\g<0>{}}", tex), as_block=is_block)
    except Exception:
        # docutils parses a subset of TeX, and raises errors of several types outside it.
        content = html.escape(tex)
    if is_block and r"\\" in tex and not (node.get("no-wrap") or node.get("nowrap")):
        tex = rf"\begin{{split}}{tex}\end{{split}}"
    tag = "div" if is_block else "span"
    identifier = f' id="{node["ids"][0]}"' if node["ids"] else ""
    translator.body.append(
        f'<{tag} class="math"{identifier} data-tex="{html.escape(tex)}">{content}</{tag}>'
    )
    raise nodes.SkipNode


def disable_default_search(app: Sphinx) -> None:
    app.builder.search = False  # type: ignore[attr-defined]


def copy_mathjax(app: Sphinx, error: Exception | None) -> None:
    if not error:
        script = files("sphinx-mathjax-offline") / "static" / "mathjax" / MATHJAX_FILENAME
        shutil.copyfile(str(script), Path(app.outdir) / "_static" / MATHJAX_FILENAME)


def setup(app: Sphinx) -> ExtensionMetadata:
    app.add_transform(RegisterAnchorTargets)
    app.add_transform(FlattenFoldedSections)
    app.add_post_transform(RemoveUnavailableTargets)
    app.add_html_math_renderer("mathml", (visit_formula, None), (visit_formula, None))
    app.connect("builder-inited", disable_default_search)
    app.connect("build-finished", copy_mathjax)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
