"""Writes tests/fixtures/cluster/references.json. Run it from the project's root, in the references' Python."""

import csv
import json
from importlib.metadata import version

import numpy as np
from kmodes.kmodes import KModes
from scipy.spatial.distance import cdist
from skfuzzy import cmeans
from sklearn import metrics
from sklearn.cluster import KMeans


def load(name):
    with open(f"assets/data/{name}.csv", newline="") as file:
        cells = np.array(list(csv.reader(file))[1:])
    return cells[:, :-1], cells[:, -1]


def read_points(name, scale):
    cells, classes = load(name)
    x = cells.astype(float)
    mean, unit = x.mean(axis=0), np.where((x.std(axis=0) > 0) & (scale == "z"), x.std(axis=0), 1)
    return (x - mean) / unit, classes, lambda centres: (centres * unit + mean).round(7).tolist()


def read_codes(name):
    cells, classes = load(name)
    return np.column_stack([np.unique(column, return_inverse=True)[1] for column in cells.T]), classes


def compute_indices(x, classes, labels, metric):
    return {
        "labels": "".join(map(str, labels)),
        "ari": metrics.adjusted_rand_score(classes, labels),
        "nmi": metrics.normalized_mutual_info_score(classes, labels),
        "silhouette": metrics.silhouette_score(x, labels, metric=metric),
    }


def kmeans(name, scale, rows):
    x, classes, in_units = read_points(name, scale)
    fit = KMeans(len(rows), init=x[np.array(rows) - 1], n_init=1, tol=0).fit(x)
    answer = {"objective": fit.inertia_, "firstCentre": in_units(fit.cluster_centers_)[0]}
    return {"id": name, "scale": scale, "rows": rows, **answer, **compute_indices(x, classes, fit.labels_, "euclidean")}


def fcm(name, scale, rows, alpha):
    x, classes, in_units = read_points(name, scale)
    terms = np.fmax(cdist(x[np.array(rows) - 1], x), 1e-12) ** (-2 / (alpha - 1))
    centres, u, _, _, costs, _, coefficient = cmeans(x.T, len(rows), alpha, 1e-10, 2000, init=terms / terms.sum(axis=0))
    gaps = cdist(centres, centres, "sqeuclidean")[np.triu_indices(len(rows), 1)]
    return {
        "id": name, "scale": scale, "rows": rows, "alpha": alpha, "objective": costs[-1],
        "firstCentre": in_units(centres)[0], "firstMemberships": u.T[:5].round(7).tolist(),
        "partitionCoefficient": coefficient, "xieBeni": costs[-1] / len(x) / gaps.min(),
        **compute_indices(x, classes, u.argmax(axis=0), "euclidean"),
    }  # fmt: skip


def kmodes(name, k):
    x, _ = read_codes(name)
    return {"id": name, "k": k, "cost": KModes(k, init="Huang", n_init=10, random_state=1).fit(x).cost_}


def assign_nearest_rows(name, rows):
    """A partition that needs no search: each row goes to the first of its nearest `rows`."""
    x, classes = read_codes(name)
    labels = cdist(x, x[np.array(rows) - 1], "hamming").argmin(axis=1)
    return {"id": name, "rows": rows, **compute_indices(x, classes, labels, "hamming")}


answers = {
    "versions": {name: version(name) for name in ["scikit-learn", "scikit-fuzzy", "kmodes"]},
    "kmeans": [
        kmeans("iris", "none", [1, 51, 101]),
        kmeans("wine", "z", [1, 2, 3]),
        kmeans("wdbc", "z", [1, 20, 100, 200, 300, 400, 500]),
        kmeans("wdbc", "none", [5, 6]),
        kmeans("ionosphere", "z", [1, 2, 3, 4, 5]),
    ],
    "fcm": [fcm("iris", "none", [1, 51, 101], 2), fcm("wine", "z", [1, 70, 150], 2), fcm("wdbc", "z", [1, 20, 300], 1.5)],
    "kmodes": [kmodes("soybean-four", 4), kmodes("voting", 2), kmodes("zoo", 7), kmodes("breast-cancer-wisconsin", 2), kmodes("mushroom", 2)],
    "categorical": [assign_nearest_rows("voting", [1, 3, 100]), assign_nearest_rows("zoo", [1, 3, 12, 25, 26])],
}
with open("tests/fixtures/cluster/references.json", "w") as file:
    json.dump(answers, file)
