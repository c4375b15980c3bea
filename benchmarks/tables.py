"""The jobs' input tables: numeric predictors, the response `y` and each row's `fold`."""

from pathlib import Path

import numpy as np
import pandas as pd

from isl_helpers import RRandom, load

SEED = 20270108
NOISE_FRACTION = 0.2  # of each column's standard deviation


def load_table(name: str, response: str, predictors: list[str] | None = None) -> pd.DataFrame:
    """The complete rows of data set `name`, dummy-coded. `predictors` defaults to every column."""
    source = load(name)
    source = source[[*predictors, response]] if predictors else source
    source = source.dropna().reset_index(drop=True)
    X = pd.get_dummies(source.drop(columns=response), drop_first=True, dtype=float)
    y = pd.get_dummies(source[[response]], drop_first=True, dtype=float).squeeze(axis=1)
    return X.assign(y=y).astype(float)


def resample_with_noise(table: pd.DataFrame, scale: int) -> pd.DataFrame:
    """`scale` times the rows, drawn with replacement, with noise in the non-binary columns."""
    if scale == 1:
        return table
    rng = np.random.default_rng([SEED, scale, len(table)])
    sample = table.iloc[rng.integers(len(table), size=scale * len(table))]
    noise_sd = NOISE_FRACTION * table.std() * (table.nunique() > 2)
    return sample.reset_index(drop=True) + rng.normal(size=sample.shape) * noise_sd.to_numpy()


def build_folded_table(table: pd.DataFrame, scale: int) -> pd.DataFrame:
    """`table` at `scale`, in the 10 folds that R's `cv.glm` draws after `set.seed(1)`."""
    table = resample_with_noise(table, scale)
    return table.assign(fold=RRandom(1).folds(len(table), 10))


def build_split_table(table: pd.DataFrame, scale: int, training_count: int) -> pd.DataFrame:
    """The first `training_count` rows as fold 0 and the rest as fold 1, resampled separately."""
    parts = table.iloc[:training_count], table.iloc[training_count:]
    return pd.concat(
        resample_with_noise(part, scale).assign(fold=fold) for fold, part in enumerate(parts)
    )


def build_salary_table(scale: int) -> pd.DataFrame:
    """The homework's split of Hitters, with log salary as the response."""
    table = load_table("Hitters", "Salary")
    return build_split_table(table.assign(y=np.log(table["y"])), scale, training_count=200)


def split_table(X: pd.DataFrame, y: pd.Series, folds: pd.Series) -> tuple:
    """`X_train, X_test, y_train, y_test` of a table from `build_split_table`."""
    is_training = folds == 0
    return X[is_training], X[~is_training], y[is_training], y[~is_training]


def write_table(table: pd.DataFrame, path: Path) -> None:
    """Write a line of tab-separated column names, then little-endian doubles by column."""
    header = "\t".join(table.columns) + "\n"
    path.write_bytes(header.encode() + table.to_numpy("<f8").tobytes(order="F"))


def read_table(path: Path) -> pd.DataFrame:
    with path.open("rb") as file:
        columns = file.readline().decode().rstrip("\n").split("\t")
        values = np.frombuffer(file.read(), "<f8")
    return pd.DataFrame(values.reshape(-1, len(columns), order="F"), columns=columns)
