"""`isl-notebooks flashcards`: export the review cards as an Anki package."""

import html
import io
import re
import sqlite3
import zipfile
import zlib
from contextlib import closing
from datetime import datetime
from pathlib import Path
from typing import Any

import genanki
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from isl_cli.card_history import FIRST_WORDING_TIMESTAMP, CardHistory
from isl_cli.errors import UserError
from isl_cli.files import read_notebook, write_atomically
from isl_cli.notebook.catalog import BUNDLE, CatalogEntry, find_notebooks
from isl_cli.notebook.structure import COMMENT, Card, get_title, parse_cards

# Anki matches an import to a learner's cards by this id and by each note's guid. Never change them.
MODEL = genanki.Model(
    1_861_445_101,
    "ISL Notebooks",
    fields=[{"name": "Question"}, {"name": "Answer"}],
    templates=[
        {"name": "Card", "qfmt": "{{Question}}", "afmt": '{{FrontSide}}<hr id="answer">{{Answer}}'}
    ],
    css=".card { font: 20px/1.5 sans-serif; max-width: 36em; margin: 1em auto; padding: 0 1em; }",
)
ARCHIVE_COMMENT = b"Exported by isl-notebooks"


class TimestampedNote(genanki.Note):
    """A note with its own modification time; genanki gives all notes the package's."""

    timestamp: int

    def write_to_db(self, cursor: sqlite3.Cursor, timestamp: float, *arguments: Any) -> None:
        super().write_to_db(cursor, self.timestamp, *arguments)


def export_flashcards(output_path: Path) -> None:
    if output_path.exists() and not output_path.read_bytes().endswith(ARCHIVE_COMMENT):
        raise UserError(f"{output_path} exists and is not an earlier export. Choose another name.")
    try:
        with closing(CardHistory(output_path)) as history:
            decks = [_build_deck(entry, history) for entry in find_notebooks(use_installed=True)]
            decks = [deck for deck in decks if deck.notes]
            if not decks:
                raise UserError("these notebooks have no review cards.")
            # The note type gets the package's timestamp, so an import keeps an edited template too.
            genanki.Package(decks).write_to_file(package := io.BytesIO(), FIRST_WORDING_TIMESTAMP)
            with zipfile.ZipFile(package, "a") as archive:
                archive.comment = ARCHIVE_COMMENT
            write_atomically(output_path, package.getvalue())
            history.commit()
    except (sqlite3.Error, zipfile.BadZipFile) as error:
        raise UserError(f"{output_path} could not be exported: {error}") from error
    card_count = sum(len(deck.notes) for deck in decks)
    print(f"Wrote {card_count} cards to {output_path}. In Anki, choose File, then Import.")


def _build_deck(entry: CatalogEntry, history: CardHistory) -> genanki.Deck:
    notebook = read_notebook(entry.path)
    # Anki sorts names as text. A no-break space puts chapter 10 last and renames no existing deck.
    title = re.sub(r"^Chapter (?=\d\d)", "Chapter\N{NO-BREAK SPACE}", get_title(notebook))
    deck = genanki.Deck(zlib.crc32(entry.name.encode()), f"ISL Notebooks::{title or entry.name}")
    cards = parse_cards(notebook)
    installed_path = BUNDLE / "notebooks" / entry.path.name
    is_installed = cards and installed_path.exists()
    installed_cards = parse_cards(read_notebook(installed_path)) if is_installed else []
    for card in cards:
        guid = genanki.guid_for("isl-notebooks", entry.name, card.id)
        if any(note.guid == guid for note in deck.notes):
            raise UserError(f"{entry.path} has two review cards with the id {card.id!r}.")
        if card not in installed_cards:
            revised = entry.path.stat().st_mtime
        elif card.revised:
            revised = datetime.fromisoformat(card.revised).timestamp()
        else:
            revised = FIRST_WORDING_TIMESTAMP
        tag = "_".join(entry.name.split())
        note = TimestampedNote(MODEL, render_fields(card), tags=[tag], guid=guid)
        note.timestamp = history.assign_timestamp(guid, note.fields, int(revised))
        deck.add_note(note)
    return deck


def _render_math(latex: str, options: dict) -> str:
    latex = html.escape(" ".join(latex.split()), quote=False)
    return rf"\[{latex}\]" if options["display_mode"] else rf"\({latex}\)"


_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
_MARKDOWN.use(dollarmath_plugin, renderer=_render_math, double_inline=True)


def render_fields(card: Card) -> list[str]:
    question = html.escape(html.unescape(card.question), quote=False)
    return [question, _MARKDOWN.render(COMMENT.sub("", card.answer))]
