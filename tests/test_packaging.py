"""The pinned versions and the wheel."""

import os
import shutil
import subprocess
import sys
import tomllib
import zipfile

import yaml
from hatchling.builders.wheel import WheelBuilder

from isl_cli.notebook.catalog import list_notebooks
from notebook_builders import ROOT

PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
IGNORED_FILES = ["data/Advertising.csv", "notebooks/.ipynb_checkpoints/a-checkpoint.ipynb"]


def test_conda_and_uv_pin_the_same_versions():
    *conda, pip = yaml.safe_load((ROOT / "environment.yml").read_text())["dependencies"]
    assert f"python={(ROOT / '.python-version').read_text().strip()}" in conda
    # ISLP is left to the installer, because pip cannot resolve its pinned version.
    expected = {
        pin
        for pin in PYPROJECT["tool"]["uv"]["constraint-dependencies"]
        if not pin.startswith(("ISLP", "timm", "torch"))
    }
    assert {requirement for requirement in pip["pip"] if "==" in requirement} == expected


def test_wheel_omits_ignored_files_and_works_without_the_checkout(tmp_path):
    project = tmp_path / "project"
    shutil.copytree(ROOT, project, ignore=shutil.ignore_patterns(".*", "figures", "_site"))
    shutil.copy(ROOT / ".gitignore", project)
    for name in IGNORED_FILES:
        (project / name).parent.mkdir(exist_ok=True)
        (project / name).write_text("ignored")
    (wheel,) = WheelBuilder(str(project)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        assert [name for name in archive.namelist() if archive.read(name) == b"ignored"] == []
        archive.extractall(tmp_path / "installed")
    script = (
        "import isl_cli.main, isl_cli.notebook.catalog as c, isl_helpers as h; isl_cli.main.main();"
        "assert 'installed' in h.data_path('mtcars').parts and len(h.load('mtcars')) == 32;"
        "assert 'installed' in c.BUNDLE.parts"
    )
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "installed")}
    command = [sys.executable, "-c", script, "copy", "copied"]
    subprocess.run(command, cwd=tmp_path, env=environment, check=True, timeout=120)
    copied_names = [entry.name for entry in list_notebooks(tmp_path / "copied")]
    assert copied_names == [entry.name for entry in list_notebooks(ROOT)]
