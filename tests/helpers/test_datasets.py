import csv
import hashlib
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pandas as pd
import platformdirs
import pytest

from isl_helpers import DataUnavailableError, datasets, load

FAKE_ADVERTISING = pd.DataFrame(
    {"TV": [1.5, 2], "radio": [3, 4.0], "newspaper": 5.0, "sales": [7, 8.1]}
)


@pytest.mark.parametrize("name", [*datasets.ISLP_TABLES, *datasets.BUNDLED_TABLES])
def test_each_table_loads_fresh_from_any_directory(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    first = load(name)
    first.pop(column := first.columns[0])
    assert column in load(name)


def test_college_is_islps_table_with_names():
    from ISLP import load_data

    college = load("College")
    assert college.index[0] == "Abilene Christian University"
    pd.testing.assert_frame_equal(college.reset_index(drop=True), load_data("College"))


def test_unknown_name_lists_valid_names():
    with pytest.raises(ValueError, match="'auto'.*Advertising, Auto, .*mtcars"):
        load("auto")


@pytest.fixture
def served_csv_path(tmp_path, monkeypatch):
    """The path of the fake Advertising table on a loopback server. The cache starts empty."""
    (served := tmp_path / "served").mkdir()
    server = HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=served))
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    values = " ".join(f"{value:.6f}" for value in FAKE_ADVERTISING.to_numpy().flat)
    monkeypatch.setattr(datasets, "ADVERTISING_SHA256", hashlib.sha256(values.encode()).hexdigest())
    monkeypatch.setattr(datasets, "ADVERTISING_URL", f"http://127.0.0.1:{server.server_port}/a.csv")
    monkeypatch.setattr(platformdirs, "user_cache_path", lambda _: tmp_path / "cache")
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    monkeypatch.delenv("ISL_DATA", raising=False)
    yield served / "a.csv"
    server.shutdown()
    server.server_close()


@pytest.mark.parametrize("row_numbers", [True, False])
def test_advertising_is_downloaded_once(served_csv_path, row_numbers):
    FAKE_ADVERTISING.rename(columns={"radio": "Radio"}).to_csv(served_csv_path, index=row_numbers)
    pd.testing.assert_frame_equal(load("Advertising"), FAKE_ADVERTISING)
    served_csv_path.unlink()
    pd.testing.assert_frame_equal(load("Advertising"), FAKE_ADVERTISING)


@pytest.mark.parametrize("content", [None, "<html>Moved</html>", (FAKE_ADVERTISING + 1).to_csv()])
def test_a_failed_download_gives_instructions_and_is_not_cached(served_csv_path, content, tmp_path):
    if content:
        served_csv_path.write_text(content)
    with pytest.raises(DataUnavailableError, match="GET http.*failed.*put it in .*ISL_DATA"):
        load("Advertising")
    assert not list((tmp_path / "cache").iterdir())


def test_a_supplied_file_comes_first_and_is_checked(served_csv_path, tmp_path, monkeypatch):
    monkeypatch.setenv("ISL_DATA", str(tmp_path))
    FAKE_ADVERTISING.to_csv(tmp_path / "Advertising.csv")
    pd.testing.assert_frame_equal(load("Advertising"), FAKE_ADVERTISING)
    FAKE_ADVERTISING[::-1].to_csv(tmp_path / "Advertising.csv")
    with pytest.raises(ValueError, match="other values"):
        load("Advertising")


@pytest.mark.parametrize(
    "options",
    [
        {"sep": ";", "decimal": ","},
        {"sep": "\t", "index": False},
        {"sep": ";", "encoding": "utf-8-sig", "lineterminator": "\r\n", "index": False},
        {"header": ["tv", " RADIO", "Newspaper ", "Sales"]},
        {"columns": ["sales", "TV", "radio", "newspaper"], "quoting": csv.QUOTE_ALL},
    ],
)
def test_spreadsheet_formats_give_the_same_table(served_csv_path, options):
    FAKE_ADVERTISING.reindex([0, 1, 2]).to_csv(served_csv_path, **options)  # with an empty row
    pd.testing.assert_frame_equal(load("Advertising"), FAKE_ADVERTISING)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "not a UTF-8 table"),
        ("TV,radio".encode("utf-16"), "not a UTF-8 table"),
        (b"Budgets,,,\nTV,radio,newspaper,sales\n", "first line .* got .'Budgets'"),
        (b"TV,radio,newspaper,sales\n1,2,?,4\n", r"'newspaper' .* '\?' in data row 1"),
    ],
)
def test_unreadable_file_names_the_cause(served_csv_path, tmp_path, monkeypatch, content, message):
    monkeypatch.setenv("ISL_DATA", str(tmp_path))
    (tmp_path / "Advertising.csv").write_bytes(content)
    with pytest.raises(ValueError, match=message):
        load("Advertising")


@pytest.mark.parametrize(("name", "shape"), [("Khan", (83, 2310)), ("NCI60", (64, 6831))])
def test_gene_expression_tables_have_a_row_per_sample(name, shape):
    assert load(name).shape == shape
