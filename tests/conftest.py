import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytest.register_assert_rewrite("notebook_builders")
COMMAND_TIMEOUT = 300


@pytest.fixture(scope="session")
def cli_executable():
    return shutil.which("isl-notebooks", path=Path(sys.executable).parent) or "isl-notebooks"


@pytest.fixture(scope="session")
def cli_environment(tmp_path_factory):
    """Keeps notebook signatures and the card history out of the developer's own directories."""
    data_directory = str(tmp_path_factory.mktemp("user-data"))
    names = ["JUPYTER_DATA_DIR", "XDG_DATA_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"]
    return os.environ | dict.fromkeys(names, data_directory) | {"PYTHONUTF8": "1"}


@pytest.fixture(scope="session")
def run_cli(cli_executable, cli_environment):
    """Runs `isl-notebooks` as a user would."""

    def run_command(*arguments, cwd, **environment):
        return subprocess.run(
            [cli_executable, *map(str, arguments)],
            cwd=cwd,
            env=cli_environment | environment,
            capture_output=True,
            encoding="utf-8",
            timeout=COMMAND_TIMEOUT,
        )

    return run_command
