"""Bootstrap standard errors of a Kaplan-Meier curve (chapter 11)."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from statsmodels.duration.survfunc import SurvfuncRight

from isl_helpers import RRandom
from notebook_functions import load_notebook_function
from tables import build_folded_table, load_table

TITLE = "Kaplan-Meier bootstrap, Publication, 200 resamples"
SCALES = (1, 30)
TOLERANCE = 1e-4  # R merges nearly equal times
LABS_NOTE = "needs lifelines"
MONTHS = [6, 12, 24, 36, 48]

evaluate_steps = load_notebook_function("ch11_exercises", "evaluate_steps", np=np)


def build_table(scale: int) -> pd.DataFrame:
    table = build_folded_table(load_table("Publication", "time", ["status"]), scale)
    return table.assign(y=table["y"].abs())  # the noise can make a time negative


def run_isl(X: pd.DataFrame, y: pd.Series, folds: pd.Series) -> ArrayLike:
    table = X.assign(time=y)
    samples = (table.iloc[rows] for rows in RRandom(1).iterate_resamples(len(table), 200))
    curves = [SurvfuncRight(sample["time"], sample["status"]) for sample in samples]
    survival = [evaluate_steps(curve.surv_times, curve.surv_prob, MONTHS) for curve in curves]
    return np.std(survival, axis=0, ddof=1)
