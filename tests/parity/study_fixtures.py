"""Writes SciPy's and scikit-learn's answers to tests/fixtures/study/statistics.json."""

import json
import pathlib
import warnings

import numpy as np
import scipy
import sklearn
from scipy import stats
from sklearn import metrics

warnings.simplefilter("ignore")  # Classes that are predicted but never occur are among the cases.
random = np.random.default_rng(6)


def make_friedman_case(data_sets, methods, levels):
    """Few levels make many ties."""
    scores = random.integers(0, levels, (data_sets, methods)) + np.arange(methods) // 2
    chi_square, p = stats.friedmanchisquare(*scores.T)
    f = (data_sets - 1) * chi_square / (data_sets * (methods - 1) - chi_square)
    q = stats.studentized_range.ppf(0.95, methods, np.inf) / np.sqrt(2)
    return {
        "scores": scores.tolist(),
        "meanRanks": stats.rankdata(-scores, axis=1).mean(axis=0).tolist(),
        "chiSquare": chi_square,
        "p": p,
        "imanDavenport": f,
        "imanDavenportP": stats.f.sf(f, methods - 1, (methods - 1) * (data_sets - 1)),
        "criticalDifference": q * np.sqrt(methods * (methods + 1) / (6 * data_sets)),
    }


def make_paired_case(splits, test_to_train, shift):
    first, second = random.integers(70, 80, (2, splits))
    first += shift
    t = stats.ttest_rel(first, second).statistic / np.sqrt(1 + splits * test_to_train)
    p = 2 * stats.t.sf(abs(t), splits - 1)
    return {"first": first.tolist(), "second": second.tolist(), "testToTrain": test_to_train, "t": t, "p": p}


def make_predictions_case(rows, classes):
    truth = random.integers(0, classes, rows)
    predicted = np.where(random.random(rows) < 0.5, truth, random.integers(0, classes, rows))
    return {
        "truth": truth.tolist(),
        "predicted": predicted.tolist(),
        "classes": classes,
        "accuracy": metrics.accuracy_score(truth, predicted),
        "balancedAccuracy": metrics.balanced_accuracy_score(truth, predicted),
        "macroF1": metrics.f1_score(truth, predicted, average="macro"),
    }


fixture = {
    "peers": f"SciPy {scipy.__version__}, scikit-learn {sklearn.__version__}",
    "friedman": [make_friedman_case(*shape) for shape in [(3, 3, 50), (5, 4, 2), (10, 8, 3), (8, 9, 100), (12, 3, 2), (4, 20, 6)]],
    "paired": [make_paired_case(*case) for case in [(2, 0.5, 3), (10, 0.5, 0), (10, 0.5, 6), (5, 0.25, -4), (30, 1 / 9, 9)]],
    "predictions": [make_predictions_case(*case) for case in [(20, 2), (30, 4), (12, 10), (9, 13)]],
}
path = pathlib.Path(__file__).parents[1] / "fixtures/study/statistics.json"
path.write_text(json.dumps(fixture) + "\n")
