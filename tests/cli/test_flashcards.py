"""`isl-notebooks flashcards`, with its packages imported by Anki's own library."""

import time

import pytest
from anki.collection import Collection, ImportAnkiPackageRequest

from isl_cli.card_history import normalize_note_text, read_note_texts
from isl_cli.files import read_notebook
from isl_cli.notebook.catalog import list_notebooks
from isl_cli.notebook.structure import parse_cards
from notebook_builders import ROOT, assert_one_line_error, markdown, write_notebook

RELEASED_PACKAGE = ROOT / "tests/cli/release_0_1/isl.apkg"


@pytest.fixture
def collection(tmp_path):
    collection = Collection(str(tmp_path / "learner.anki2"))
    yield collection
    collection.close()


@pytest.fixture
def export_and_import(run_cli, collection, tmp_path):
    def export_and_import(project):
        path, data_directory = tmp_path / "isl.apkg", str(tmp_path / "data")
        assert run_cli("flashcards", path, cwd=project, XDG_DATA_HOME=data_directory).stderr == ""
        return import_package(collection, path)

    return export_and_import


def import_package(collection, path):
    collection.import_anki_package(ImportAnkiPackageRequest(package_path=str(path)))
    return {note.guid: note for note in map(collection.get_note, collection.find_notes(""))}


def write_lesson(project, name="lesson", **questions):
    cards = [
        f'<details id="{card_id}">\n<summary>{question}</summary>\n\nIs $a_i < b_i$?\n\n</details>'
        for card_id, question in questions.items()
    ]
    write_notebook(project, name, markdown("# Lesson"), *map(markdown, cards))


def test_package_has_every_card_in_chapter_order(export_and_import, collection):
    notes = export_and_import(ROOT).values()
    cards = [card for e in list_notebooks(ROOT) for card in parse_cards(read_notebook(e.path))]
    assert len(notes) == len(cards)
    assert not any("$" in note.joined_fields() for note in notes)
    (parent,) = [deck for deck in collection.decks.deck_tree().children if deck.children]
    titles = [deck.name.split() for deck in parent.children]
    chapters = [int(words[1].rstrip(":")) for words in titles if words[0] == "Chapter"]
    assert chapters == sorted(chapters)
    assert set(chapters) == set(range(2, 14))


def test_collection_from_release_0_1_keeps_its_notes_and_gets_the_reworded_ones(
    export_and_import, collection, tmp_path
):
    released_notes = import_package(collection, RELEASED_PACKAGE)
    notes = export_and_import(ROOT)
    exported_texts = read_note_texts(tmp_path / "isl.apkg")
    assert notes.keys() == exported_texts.keys()
    assert all(notes[guid].id == note.id for guid, note in released_notes.items())
    # A failure here means that a reworded card lacks `data-revised`; see CONTRIBUTING.md.
    assert {g: normalize_note_text(n.joined_fields()) for g, n in notes.items()} == exported_texts


def test_import_updates_a_changed_card_and_keeps_edits_to_the_others(
    export_and_import, collection, tmp_path
):
    write_lesson(tmp_path, bias="What is bias?", variance="What is variance?")
    notes = export_and_import(tmp_path)
    changed = notes.pop("sx+Z~:q1/}")  # the guid that release 0.1.0 gave this card
    assert changed.mid == 1861445101
    (edited,) = notes.values()
    edited["Answer"] = "The learner's wording."
    collection.update_note(edited)
    time.sleep(1.1)  # Anki's timestamps are whole seconds

    write_lesson(tmp_path, bias="Define bias.", variance="What is variance?")
    notes = export_and_import(tmp_path)
    assert len(notes) == 2
    assert notes[changed.guid]["Question"] == "Define bias."
    assert notes[edited.guid]["Answer"] == "The learner's wording."


def test_card_text_is_escaped_and_a_notebook_name_may_have_spaces(export_and_import, tmp_path):
    write_lesson(tmp_path, "my lesson", size="Is p<n and n>k?")
    (note,) = export_and_import(tmp_path).values()
    assert note["Question"] == "Is p&lt;n and n&gt;k?"
    assert r"\(a_i &lt; b_i\)" in note["Answer"]
    assert note.tags == ["my_lesson"]


def test_read_only_package_is_kept(export_and_import, run_cli, tmp_path):
    write_lesson(tmp_path, bias="What is bias?")
    export_and_import(tmp_path)
    (tmp_path / "isl.apkg").chmod(0o444)
    write_lesson(tmp_path, bias="Define bias.")
    assert_one_line_error(run_cli("flashcards", "isl.apkg", cwd=tmp_path), "is read-only")
