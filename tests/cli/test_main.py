"""Behaviour that all commands share."""

import subprocess
import sys

import pytest

from notebook_builders import ROOT, assert_one_line_error, read_tree, write_notebook


def test_help_imports_no_large_library():
    script = "import sys, isl_cli.main as m; m.build_parser().format_help(); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True, timeout=60).split()
    assert not {"numpy", "nbformat", "sphinx"} & set(modules)


@pytest.mark.parametrize(
    ("arguments", "expected_text"),
    [
        (["run", "ch99"], "Choose from: ch02_statistical_learning"),
        (["run", "{}/ch04_exercises.ipynb"], "no such file"),
        (["practice", "ch99", "{}/out"], "Choose from"),
        (["practice", "ch0", "{}/out"], "matches several problem sets"),
        (["practice", "ch03_lin", "{}/out"], "has no exercises"),
        (["practice", "ch03:99", "{}/out"], "has no exercise 99"),
        (["practice", "ch03:x", "{}/out"], "expected NAME or NAME:NUMBERS"),
        (["practice", "ch03:8", "ch03:9", "{}/out"], "given twice"),
        (["practice", "ch03:8", "ch06:9"], "must be the output directory"),
        (["practice", "hw05", "{}/file/out"], "file"),
        (["copy", "{}/file/out"], "file"),
        (["flashcards", "{}/file/out"], "file"),
        (["flashcards", "{}/file"], "Choose another name"),
        (["flashcards", "{}"], "isl-notebooks: "),
    ],
)
def test_invalid_argument_gives_one_line(run_cli, tmp_path, arguments, expected_text):
    (tmp_path / "file").write_text("user content")
    result = run_cli(*(argument.format(tmp_path) for argument in arguments), cwd=ROOT)
    assert_one_line_error(result, expected_text)
    assert read_tree(tmp_path) == {tmp_path / "file": b"user content"}


@pytest.mark.parametrize("content", [b"", b"[]", b"\xff\xfe", b'{"nbformat": 4, "cells": 3}'])
def test_invalid_notebook_gives_one_line(run_cli, tmp_path, content):
    write_notebook(tmp_path, "invalid").write_bytes(content)
    result = run_cli("flashcards", "out", cwd=tmp_path)
    assert_one_line_error(result, "invalid.ipynb is not a valid notebook")
