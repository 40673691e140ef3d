"""GCACO in NumPy with igraph, as a careful user would write it. Given a CSV file, it prints its timing."""

import random
import sys

import igraph
import numpy as np
from measure import measure_time, print_result


def read(path):
    """The numbers and the classes of a CSV file with a header, the class last and ? for missing."""
    cells = np.loadtxt(path, dtype=str, delimiter=",", skiprows=1, comments=None)
    numbers = np.where(cells[:, :-1] == "?", "nan", cells[:, :-1]).astype(float)
    return numbers, np.unique(cells[:, -1], return_inverse=True)[1]


def softmax(values, mean, deviation):
    return 1 / (1 + np.exp((mean - values) / np.where(deviation > 0, deviation, np.inf)))


def scale_features(numbers):
    mean = np.nanmean(numbers, axis=0)
    filled = np.where(np.isnan(numbers), mean, numbers)
    return softmax(filled, mean, filled.std(axis=0))


def build_feature_graph(x, theta=0.6):
    """All weights, the number of edges kept, and Louvain's clustering."""
    centred = x - x.mean(axis=0)
    length = np.linalg.norm(centred, axis=0)
    unit = (centred / np.where(length > 0, length, np.inf)).astype(np.float32)
    strength = np.abs(unit.T @ unit)
    upper = np.triu(np.ones(strength.shape, bool), 1)
    pairs = strength[upper]
    weights = softmax(strength, pairs.mean(), pairs.std())
    kept = upper & (weights >= theta)
    graph = igraph.Graph(n=len(weights), edges=np.argwhere(kept))
    return weights, graph.ecount(), graph.community_multilevel(weights=weights[kept].tolist())


def gcaco(numbers, y, seed, iterations=50, ants=100):
    """The chosen features, and the mean separability in the last iteration."""
    random.seed(seed)
    x = scale_features(numbers)
    weights, _, communities = build_feature_graph(x)
    groups = [np.array(members) for members in communities if len(members) > 1]
    if lone := [members[0] for members in communities if len(members) == 1]:
        groups.append(np.array(lone))

    class_means = np.array([x[y == c].mean(axis=0) for c in range(y.max() + 1)])
    offsets = (class_means - x.mean(axis=0)).T
    residuals = x - class_means[y]
    within = residuals.T @ residuals / len(y)
    fisher = offsets**2 @ np.bincount(y) / len(y) / np.maximum(within.diagonal(), 1e-300)
    relevance = softmax(fisher, fisher.mean(), fisher.std())
    pheromone = np.full(len(fisher), 0.2)

    def walk():
        picks, weight_sums = [], np.zeros(len(fisher), np.float32)
        for group in random.sample(groups, len(groups)):
            trail, own = pheromone[group], relevance[group]
            for _ in group:
                worth = trail * np.maximum(own - weight_sums[group] / max(len(picks), 1), 1e-6)
                if random.random() <= 0.7:
                    position = worth.argmax()
                else:
                    wheel = worth.cumsum()
                    position = wheel.searchsorted(random.random() * wheel[-1], side="right")
                trail[position] = 0
                picks.append(group[position])
                weight_sums += weights[picks[-1]]
                if random.random() < 0.4:
                    break
        return np.array(picks)

    def compute_separability(picks):
        scatter, directions = within[picks[:, None], picks], offsets[picks]
        scatter.flat[:: len(picks) + 1] += 1e-6 * scatter.trace() / len(picks)
        return np.vdot(directions, np.linalg.solve(scatter, directions))

    for _ in range(iterations):
        walks = [walk() for _ in range(ants)]
        scores = [compute_separability(picks) for picks in walks]
        pheromone *= 0.1
        for picks, score in zip(walks, scores):
            pheromone[picks] += score
    return np.lexsort((-fisher, -pheromone))[: 4 * len(groups)], np.mean(scores)


if __name__ == "__main__":
    table = read(sys.argv[1])
    ms, (features, quality) = measure_time(lambda repeat: gcaco(*table, seed=1))
    print_result(ms, f"{len(features)} features, mean separability {quality:.2f}", "igraph")
