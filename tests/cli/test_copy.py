from concurrent.futures import ThreadPoolExecutor

from isl_cli.notebook.catalog import list_notebooks
from notebook_builders import ROOT


def read_notebook_bytes(project):
    return {entry.name: entry.path.read_bytes() for entry in list_notebooks(project)}


def test_copy_keeps_edits_and_restores_missing_files(run_cli, tmp_path):
    assert run_cli("copy", "mes études", cwd=tmp_path).returncode == 0
    assert read_notebook_bytes(tmp_path / "mes études") == read_notebook_bytes(ROOT)
    edited, deleted, *_ = (entry.path for entry in list_notebooks(tmp_path / "mes études"))
    edited.write_text("user content")
    deleted.unlink()
    assert edited.name in run_cli("copy", "mes études", cwd=tmp_path).stdout
    assert edited.read_text() == "user content"
    assert deleted.exists()


def test_concurrent_copies_all_succeed(run_cli, tmp_path):
    with ThreadPoolExecutor(4) as executor:
        results = list(executor.map(lambda _: run_cli("copy", ".", cwd=tmp_path), range(4)))
    assert [result.stderr for result in results] == [""] * 4
    assert read_notebook_bytes(tmp_path) == read_notebook_bytes(ROOT)
    assert not list(tmp_path.rglob("*.part"))
