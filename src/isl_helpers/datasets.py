"""The book's data sets, in R's row order."""

import csv
import hashlib
import os
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
lazy import platformdirs
lazy import requests
lazy from ISLP import load_data

_PACKAGE = Path(__file__).parent
# A wheel carries the CSV files in the package; a checkout has them at its top.
DATA_DIRECTORY = _PACKAGE / "csv" if (_PACKAGE / "csv").is_dir() else _PACKAGE.parents[1] / "data"

ISLP_TABLES = [
    "Auto", "Bikeshare", "Boston", "BrainCancer", "Caravan", "Carseats", "Credit", "Default",
    "Fund", "Hitters", "NYSE", "OJ", "Portfolio", "Publication", "Smarket", "Wage", "Weekly",
]  # fmt: skip
BUNDLED_TABLES: dict[str, dict] = {
    "Boston_MASS": {},
    "College": {"index_col": "name", "dtype": {"Private": "category"}},
    "mtcars": {"index_col": "model"},
    "USArrests": {"index_col": "state"},
}
GENE_EXPRESSION_TABLES = ["Khan", "NCI60"]

ADVERTISING_URL = "https://www.statlearning.com/s/Advertising.csv"
ADVERTISING_COLUMNS = ["TV", "radio", "newspaper", "sales"]
# Of the values rather than the bytes: published copies differ in quoting and row numbers.
ADVERTISING_SHA256 = "ec47aecbb7071895a7834c4a59bbdd210d2fa3ea4515296ae10a3d3056e4ebf0"


class DataUnavailableError(RuntimeError):
    """A data set that is not distributed with the project could not be fetched."""


def load(name: str) -> pd.DataFrame:
    """A fresh copy of the named data set."""
    if name in ISLP_TABLES:
        return load_data(name)
    if name in GENE_EXPRESSION_TABLES:
        return _load_gene_expression(name)
    if name == "Advertising":
        return _read_advertising(_find_advertising())
    if name in BUNDLED_TABLES:
        return pd.read_csv(data_path(name), **BUNDLED_TABLES[name])
    names = ", ".join(
        sorted([*ISLP_TABLES, *GENE_EXPRESSION_TABLES, *BUNDLED_TABLES, "Advertising"])
    )
    raise ValueError(f"There is no data set called {name!r}. Choose from: {names}")


def data_path(name: str) -> Path:
    """The CSV file of a data set that comes with the project."""
    if name not in BUNDLED_TABLES:
        raise ValueError(f"No CSV file for {name!r}. Choose from: {', '.join(BUNDLED_TABLES)}")
    return DATA_DIRECTORY / f"{name}.csv"


def _load_gene_expression(name: str) -> pd.DataFrame:
    """Join ISLP's dictionary of arrays into one table: a row per sample, labels before genes."""
    parts = load_data(name)
    if name == "Khan":
        expression = np.vstack([parts["xtrain"], parts["xtest"]])
        labels = {
            "tumor_type": np.concatenate([parts["ytrain"], parts["ytest"]]),
            "is_training": np.arange(len(expression)) < len(parts["xtrain"]),
        }
    else:
        expression, labels = parts["data"], {"cancer_type": parts["labels"]["label"]}
    genes = [f"gene_{number}" for number in range(1, expression.shape[1] + 1)]
    return pd.concat([pd.DataFrame(labels), pd.DataFrame(expression, columns=genes)], axis=1)


def _read_advertising(path: Path) -> pd.DataFrame:
    remedy = f"Replace it with the file at {ADVERTISING_URL}"
    try:
        cells = pd.read_csv(path, sep=None, engine="python", dtype=str, encoding="utf-8-sig")
    except (ValueError, csv.Error) as error:
        raise ValueError(
            f"{path} is not a UTF-8 table with its header on the first line: {error}. {remedy}"
        ) from error
    header = cells.columns.str.strip().str.lower().tolist()
    if any(header.count(name.lower()) != 1 for name in ADVERTISING_COLUMNS):
        raise ValueError(
            f"The first line of {path} must name each of {ADVERTISING_COLUMNS} once, "
            f"got {cells.columns.tolist()}. {remedy}"
        )
    cells = cells.iloc[:, [header.index(name.lower()) for name in ADVERTISING_COLUMNS]]
    cells = cells.set_axis(ADVERTISING_COLUMNS, axis=1).dropna(how="all")
    # The checksum would reject a comma that is not a decimal separator.
    table = cells.apply(lambda text: pd.to_numeric(text.str.replace(",", "."), errors="coerce"))
    for row, column in np.argwhere(table.isna()):
        raise ValueError(
            f"Column {ADVERTISING_COLUMNS[column]!r} of {path} has {cells.iat[row, column]!r} in "
            f"data row {row + 1}, which is not a number. {remedy}"
        )
    values = " ".join(f"{value:.6f}" for value in table.to_numpy().flat)
    if hashlib.sha256(values.encode()).hexdigest() != ADVERTISING_SHA256:
        raise ValueError(
            f"{path} has other values or another row order than the book's Advertising table "
            f"(found {len(table)} rows, expected 200). {remedy}"
        )
    return table.astype(float).reset_index(drop=True)


def _find_advertising() -> Path:
    cached = platformdirs.user_cache_path("isl-notebooks") / "Advertising.csv"
    data_directory = os.environ.get("ISL_DATA")
    if data_directory and (supplied := Path(data_directory) / cached.name).is_file():
        return supplied
    if cached.is_file():
        return cached
    try:
        cached.parent.mkdir(parents=True, exist_ok=True)
        # Validated before the rename, so that an invalid download is never cached.
        with TemporaryDirectory(dir=cached.parent) as temporary_directory:
            download = Path(temporary_directory) / cached.name
            response = requests.get(ADVERTISING_URL, timeout=20)
            response.raise_for_status()
            download.write_bytes(response.content)
            _read_advertising(download)
            download.replace(cached)
    except (OSError, ValueError) as error:
        raise DataUnavailableError(
            f"GET {ADVERTISING_URL} failed: {error}. Download the file and put it in "
            f"{cached.parent}, or in the directory named by the ISL_DATA environment variable."
        ) from error
    return cached
