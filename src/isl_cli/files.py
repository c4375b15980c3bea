"""File reads and writes that never leave a partial file."""

import json
import os
import shutil
import stat
import uuid
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from isl_cli.errors import UserError


def read_notebook(path: Path) -> NotebookNode:
    try:
        text = path.read_text(encoding="utf-8-sig")
        nbformat.validate(json.loads(text))
        return nbformat.reads(text, as_version=4)
    except (ValueError, TypeError, KeyError, AttributeError, nbformat.ValidationError) as error:
        cause = str(error).partition("\n")[0]
        raise UserError(f"{path} is not a valid notebook: {cause}") from error


def serialize_notebook(notebook: NotebookNode) -> bytes:
    return (nbformat.writes(notebook) + "\n").encode()


def is_read_only(path: Path) -> bool:
    # os.access alone is always true for root.
    return path.exists() and not (path.stat().st_mode & stat.S_IWUSR and os.access(path, os.W_OK))


def check_writable(path: Path) -> None:
    if is_read_only(path):
        raise UserError(f"{path} is read-only and was not changed.")


def write_atomically(path: Path, content: bytes) -> None:
    """Write through a temporary file, so that an interruption leaves the old or the new content."""
    if path.exists() and path.read_bytes() == content:
        return
    check_writable(path)
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary_path = path.with_name(f".{uuid.uuid4().hex}.part")
    try:
        temporary_path.write_bytes(content)
        if path.exists():
            shutil.copymode(path, temporary_path)
        temporary_path.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
    finally:
        if temporary_path.exists():
            temporary_path.unlink()


def write_if_absent(path: Path, content: bytes) -> bool:
    """Write `content` unless `path` exists. Return whether `path` now has that content."""
    if path.exists():
        return path.read_bytes() == content
    write_atomically(path, content)
    return True
