"""Modification times for Anki notes.

An import replaces a learner's note whenever the imported one is newer. A note's timestamp must
therefore advance when its text changes, and at no other time.
"""

import sqlite3
import time
import zipfile
from contextlib import closing
from pathlib import Path

import platformdirs

from isl_cli.notebook.structure import COMMENT

FIRST_WORDING_TIMESTAMP = 1_767_225_600  # 2026-01-01, before any export
FIELD_SEPARATOR = "\x1f"  # Anki's


class CardHistory:
    """The text and timestamp with which this user last exported each note."""

    def __init__(self, export_path: Path) -> None:
        # Release 0.1.0 kept no history, so the file being replaced is the only record of its text.
        self._replaced_texts = read_note_texts(export_path) if export_path.exists() else {}
        directory = platformdirs.user_data_path("isl-notebooks", ensure_exists=True)
        self._database = sqlite3.connect(directory / "cards.sqlite", timeout=30)
        self._database.execute(
            "create table if not exists notes (guid text primary key, text text, timestamp integer)"
        )

    def assign_timestamp(self, guid: str, fields: list[str], default: int) -> int:
        """The timestamp for a note with these fields; `default` if it has no recorded change."""
        text = normalize_note_text(FIELD_SEPARATOR.join(fields))
        row = self._database.execute("select text, timestamp from notes where guid = ?", [guid])
        last_text, timestamp = row.fetchone() or (self._replaced_texts.get(guid, text), default)
        if text != last_text:
            timestamp = max(int(time.time()), timestamp) + 1
        self._database.execute("replace into notes values (?, ?, ?)", [guid, text, timestamp])
        return timestamp

    def commit(self) -> None:
        self._database.commit()

    def close(self) -> None:
        self._database.close()


def normalize_note_text(text: str) -> str:
    """Remove comments and white space, which do not count as a change."""
    return "".join(COMMENT.sub("", text).split())


def read_note_texts(export_path: Path) -> dict[str, str]:
    with zipfile.ZipFile(export_path) as archive, closing(sqlite3.connect(":memory:")) as database:
        database.deserialize(archive.read("collection.anki2"))
        notes = database.execute("select guid, flds from notes")
        return {guid: normalize_note_text(fields) for guid, fields in notes}
