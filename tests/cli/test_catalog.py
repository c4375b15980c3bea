from isl_cli.notebook.catalog import list_notebooks, read_entry, resolve_notebooks
from notebook_builders import write_notebook


def test_notebooks_are_ordered_by_chapter_and_kind(tmp_path):
    write_notebook(tmp_path, "a")
    write_notebook(tmp_path, "b", chapter=10, kind="lesson")
    write_notebook(tmp_path, "c", chapter=2, kind="exercises")
    write_notebook(tmp_path, "d", chapter=2, kind="lesson")
    assert [entry.name for entry in list_notebooks(tmp_path)] == ["d", "c", "b", "a"]


def test_copy_without_metadata_takes_that_of_the_installed_notebook(tmp_path):
    entry = read_entry(write_notebook(tmp_path, "ch04_exercises"))
    assert (entry.chapter, entry.kind) == (4, "exercises")


def test_prefix_selects_every_match_and_a_full_name_only_itself(tmp_path, monkeypatch):
    for name in ["ch04", "ch04_a", "ch04_b", "ch05_a"]:
        write_notebook(tmp_path, name)
    monkeypatch.chdir(tmp_path)
    assert [entry.name for entry in resolve_notebooks("ch04_")] == ["ch04_a", "ch04_b"]
    assert [entry.name for entry in resolve_notebooks("ch04")] == ["ch04"]
