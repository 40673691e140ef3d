"""filters.py ARFF PICKS: the Fisher, Laplacian and mRMR scores, from their textbook forms, as JSON."""

import json
import sys

import numpy as np
from scipy.sparse.csgraph import laplacian
from scipy.spatial.distance import cdist
from sklearn.feature_selection import f_classif
from sklearn.metrics import mutual_info_score


def fisher(x, y):
    """The Fisher score is the F statistic of a one-way analysis of variance, without its degrees of freedom."""
    classes = len(set(y))
    return f_classif(x, y)[0] * (classes - 1) / (len(y) - classes)


def laplacian_score(x):
    squared = cdist(x, x, "sqeuclidean")
    np.fill_diagonal(squared, np.inf)
    linked = np.zeros(squared.shape, bool)
    np.put_along_axis(linked, np.argsort(squared, kind="stable")[:, :5], True, axis=1)
    linked |= linked.T
    similarity = linked * np.exp(-squared / squared[linked].mean())
    matrix, degrees = laplacian(similarity, return_diag=True)
    g = x - degrees @ x / degrees.sum()
    return np.sum(g * (matrix @ g), axis=0) / (degrees @ g**2)


def mrmr(x, y, picks):
    """Each pick, and its criterion in bits."""
    levels = ((x > x.mean(0) + x.std(0)).astype(int) - (x < x.mean(0) - x.std(0))).T

    def compute_mutual_information(other):
        return np.array([mutual_info_score(feature, other) for feature in levels]) / np.log(2)

    relevance, shared, chosen = compute_mutual_information(y), [], {}
    while len(chosen) < picks:
        criterion = relevance - (np.mean(shared, axis=0) if shared else 0)
        criterion[list(chosen)] = -np.inf
        best = int(np.argmax(criterion.round(12)))
        chosen[best] = criterion[best]
        shared.append(compute_mutual_information(levels[best]))
    return chosen


def main():
    table = np.loadtxt(sys.argv[1], delimiter=",", comments="@")
    varying = np.flatnonzero(np.ptp(table[:, :-1], axis=0))
    x, y = table[:, varying], table[:, -1].astype(int)
    scores = {
        "fisher": enumerate(fisher(x, y)),
        "laplacian": enumerate(laplacian_score(x)),
        "mrmr": mrmr(x, y, int(sys.argv[2])).items(),
    }
    print(json.dumps({name: [[int(varying[f]), score] for f, score in pairs] for name, pairs in scores.items()}))


main()
