"""Load a function from a notebook's cells, so that a job times the code that ships."""

import ast
import json
from collections.abc import Callable
from pathlib import Path

NOTEBOOK_DIRECTORY = Path(__file__).parents[1] / "notebooks"


def load_notebook_function(notebook_name: str, function_name: str, **namespace: object) -> Callable:
    """The notebook's first definition of `function_name`, with `namespace` as its globals."""
    path = NOTEBOOK_DIRECTORY / f"{notebook_name}.ipynb"
    for cell in json.loads(path.read_bytes())["cells"]:
        source = "".join(cell["source"])
        if cell["cell_type"] != "code" or f"def {function_name}(" not in source:
            continue
        for node in ast.parse(source).body:
            if isinstance(node, ast.FunctionDef) and node.name == function_name:
                exec(compile(ast.Module([node]), path.name, "exec"), namespace)
                return namespace[function_name]
    raise LookupError(f"{path.name} defines no function named {function_name!r}")
