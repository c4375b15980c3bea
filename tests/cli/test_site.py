"""`isl-notebooks site` among a user's files. tests/browser covers the pages."""

import lxml.html
import pytest
from nbformat.v4 import new_output

from isl_cli.site.output_directory import (
    BUILD_MARKER_FILENAME,
    THEME_SIGNATURE,
    synchronize_output_directory,
)
from notebook_builders import assert_one_line_error, code, markdown, read_tree, write_notebook
from site_builders import create_figure_cell, encode_png


def write_files(directory, contents):
    for name, text in contents.items():
        (directory / name).parent.mkdir(parents=True, exist_ok=True)
        (directory / name).write_text(text, encoding="utf-8")
    return directory


def read_files(directory):
    return {
        path.relative_to(directory).as_posix(): content.decode()
        for path, content in read_tree(directory).items()
        if path.name != BUILD_MARKER_FILENAME
    }


def parse_article(project, name):
    return lxml.html.parse(project / "_site" / "notebooks" / f"{name}.html").find(".//article")


def test_site_takes_any_subset_of_notebooks_and_forgets_deleted_ones(run_cli, tmp_path):
    links = "[absent](ch05_resampling.ipynb#loocv) [older](ch04_exercises.ipynb#new-anchor)"
    lesson_cell = markdown(f"# Chapter 4 lesson: classification\n\n{links}")
    write_notebook(tmp_path, "ch04_lesson", lesson_cell, chapter=4, kind="lesson")
    # Release 0.1.0 wrote no metadata.
    write_notebook(tmp_path, "ch04_exercises", markdown("# Chapter 4 exercises: classification"))
    write_notebook(tmp_path, "Untitled", code(""))
    write_notebook(tmp_path, "_no cells_")
    (tmp_path / "notebooks/empty.ipynb").touch()
    error = new_output("error", ename="NameError", evalue="x", traceback=["NameError: x"])
    deleted_path = write_notebook(
        tmp_path,
        "private",
        markdown("### Confidential\n\n[Broken](#nowhere)"),
        markdown("![](attachment:a.png)", attachments={"a.png": {"image/png": encode_png("red")}}),
        code("%time x?", outputs=[error]),
        create_figure_cell("blue"),
    )
    notebook_files = read_tree(tmp_path / "notebooks")

    result = run_cli("site", cwd=tmp_path)
    assert result.returncode == 0, result.stderr
    assert "empty.ipynb is not a valid notebook" in result.stderr
    assert "private.ipynb: WARNING" in result.stderr
    assert read_tree(tmp_path / "notebooks") == notebook_files
    paragraph = parse_article(tmp_path, "ch04_lesson").find(".//section/p")
    assert paragraph.text_content() == "absent older"
    assert paragraph.xpath("a/@href") == ["ch04_exercises.html"]
    assert parse_article(tmp_path, "Untitled").find(".//h1").text == "Untitled"
    assert parse_article(tmp_path, "_no cells_").find(".//h1").text == "_no cells_"
    assert len(parse_article(tmp_path, "private").findall(".//img")) == 2

    deleted_path.unlink()
    write_files(tmp_path / "_site", {"CNAME": "mine", "notebooks/Untitled.html": "edited"})
    result = run_cli("site", cwd=tmp_path)
    assert result.returncode == 0, result.stderr
    assert "Untitled.html: it is not the file that an earlier build wrote" in result.stderr
    site_files = read_tree(tmp_path / "_site")
    assert site_files[tmp_path / "_site/CNAME"] == b"mine"
    assert site_files[tmp_path / "_site/notebooks/Untitled.html"] == b"edited"
    assert [path for path in site_files if "private" in path.name or path.match("_images/*")] == []
    assert [path for path, content in site_files.items() if b"Confidential" in content] == []


def test_warning_in_a_notebook_of_the_collection_stops_the_build(run_cli, tmp_path):
    cell = markdown("# Title\n\n[Lost](#nowhere) [Lost](ch04_lesson.ipynb#no-anchor)")
    write_notebook(tmp_path, "ch04_lesson", cell, chapter=4, kind="lesson")
    result = run_cli("site", cwd=tmp_path)
    assert result.returncode != 0
    assert "nowhere" in result.stderr
    assert "no-anchor" in result.stderr
    assert not (tmp_path / "_site").exists()


@pytest.mark.parametrize(
    ("argument", "message"), [("mine", "holds other files"), ("mine/index.html", "index.html")]
)
def test_output_path_with_other_files_is_refused(run_cli, tmp_path, argument, message):
    write_files(tmp_path, {"mine/index.html": "mine"})
    assert_one_line_error(run_cli("site", argument, cwd=tmp_path), message)
    assert read_files(tmp_path) == {"mine/index.html": "mine"}


def test_update_changes_only_unmodified_generated_files(tmp_path):
    site = tmp_path / "site"
    first = dict.fromkeys(["updated", "edited", "a/removed", "a/edited and removed"], "first")
    synchronize_output_directory(write_files(tmp_path / "first", first), site)
    user_files = dict.fromkeys(["edited", "a/edited and removed", "a/added", "collision"], "mine")
    write_files(site, user_files)

    second = dict.fromkeys(["updated", "edited", "collision", "new"], "second")
    for _ in range(2):
        conflicts = synchronize_output_directory(write_files(tmp_path / "second", second), site)
        assert conflicts == [site / "collision", site / "edited"]
        assert read_files(site) == second | user_files


def test_update_of_a_first_release_site_keeps_user_files(tmp_path):
    page = THEME_SIGNATURE.decode()
    user_files = dict.fromkeys(["notebooks/mine.html", "_static/a.png", "docs/new.html"], "mine")
    user_files["index copy.html"] = page
    generated_files = {
        BUILD_MARKER_FILENAME: "",
        "index.html": page,
        "notebooks/deleted.html": page,
        "_sources/notebooks/deleted.ipynb": "first",
        f"_images/{'0' * 64}.png": "first",
        "_static/book.css": "first",
        "searchindex.js": "first",
    }
    site = write_files(tmp_path / "site", generated_files | user_files)
    build = dict.fromkeys(["index.html", "_static/book.css", "docs/new.html"], "second")
    conflicts = synchronize_output_directory(write_files(tmp_path / "build", build), site)
    assert conflicts == [site / "docs/new.html"]
    assert read_files(site) == build | user_files
