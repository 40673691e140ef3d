"""indicators.py CSV...: prints, for each file, the corrected Rand index of k-means with ten starts on 0/1 indicators
and 0.7 × z-scores, as the mean over five seeds. The last column is the class, and gives k."""

import csv
import json
import sys

import numpy as np
from sklearn.cluster import KMeans
from sklearn.metrics import adjusted_rand_score


def encode_column(cells):
    """A numeric column with at most 10 distinct values is categorical, and "missing" is a category."""
    levels, codes = np.unique(cells, return_inverse=True)
    try:
        numbers = np.where(cells == "?", "nan", cells).astype(float)
    except ValueError:
        numbers = None
    if numbers is None or np.sum(levels != "?") <= 10:
        return np.eye(len(levels))[codes]
    return 0.7 * np.nan_to_num((numbers - np.nanmean(numbers)) / np.nanstd(numbers))[:, None]


def measure_agreement(path):
    with open(path, newline="") as file:
        cells = np.array(list(csv.reader(file))[1:])
    x, classes = np.hstack([encode_column(column) for column in cells.T[:-1]]), cells[:, -1]
    fits = (KMeans(len(set(classes)), n_init=10, random_state=seed).fit(x) for seed in range(5))
    return np.mean([adjusted_rand_score(classes, fit.labels_) for fit in fits])


print(json.dumps([measure_agreement(path) for path in sys.argv[1:]]))
