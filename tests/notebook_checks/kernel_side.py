"""Runs inside a notebook's kernel, and passes values to the test process through a file."""

import json
import runpy
from functools import cache
from pathlib import Path
from types import SimpleNamespace

from notebook_checks.answer_key import convert_to_json


@cache
def load_answers(path):
    return SimpleNamespace(**runpy.run_path(path)) if Path(path).exists() else None


def save_result(expression, variables, answers_path, result_path):
    names = {"nb": SimpleNamespace(**variables), "answers": load_answers(answers_path)}
    result = convert_to_json(eval(expression, variables | names))
    # float() converts SymPy numbers, fractions and tensors.
    Path(result_path).write_text(json.dumps(result, default=float), encoding="utf-8")
