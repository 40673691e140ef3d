"""The reference implementations of the clustering benchmarks: cluster.py WORK CSV. The CSV's last column is the class."""

import csv
import sys

import numpy as np
from measure import measure_time, print_result


def read_cells(path):
    with open(path, newline="") as file:
        return np.array(list(csv.reader(file))[1:])[:, :-1]


def read_codes(path):
    columns = [np.unique(column, return_inverse=True)[1] for column in read_cells(path).T]
    return np.column_stack([column for column in columns if column.max() > 0])


def read_z_scores(path):
    x = read_cells(path).astype(float)
    return (x - x.mean(axis=0)) / x.std(axis=0)


def gfkm(x, k, seed, batch_size, size=20, generations=15, alpha=1.2, beta=0.1, mutation=0.01):
    """The published method's lowest cost. Both updates are matrix products with the category indicators, and
    the powers of distances come from a table. `batch_size` chromosomes share each product."""
    random = np.random.default_rng(seed)
    rows, attributes = x.shape
    counts = x.max(axis=0) + 1
    first = np.cumsum(counts) - counts
    indicators = np.zeros((counts.sum(), rows))
    indicators[x + first, np.arange(rows)[:, None]] = 1
    # Each attribute's slots, padded with repeats of its last.
    slots = first[:, None] + np.minimum(np.arange(counts.max()), counts[:, None] - 1)
    closeness = np.r_[1e200, np.arange(1.0, attributes + 1) ** (-1 / (alpha - 1))]
    fitness = beta * (1 - beta) ** np.arange(size)

    def draw_memberships(*shape, axis):
        w = random.random(shape)
        return w / w.sum(axis=axis, keepdims=True)

    def fit(w):
        weights = (w**alpha).reshape(-1, rows)
        tally = (weights @ indicators.T)[:, slots]
        cost = attributes * weights.sum(axis=1) - tally.max(axis=2).sum(axis=1)
        return (tally.argmax(axis=2) + first).reshape(-1, k, attributes), cost.reshape(-1, k).sum(axis=1)

    def make_offspring(modes):
        chosen = np.zeros((len(modes) * k, len(indicators)))
        np.put_along_axis(chosen, modes.reshape(-1, attributes), 1, axis=1)
        w = closeness[attributes - (chosen @ indicators).astype(int)].reshape(-1, k, rows)
        w /= w.sum(axis=1, keepdims=True)
        child, row = np.nonzero(random.random((len(modes), rows)) < mutation)
        w[child, :, row] = draw_memberships(len(row), k, axis=1)
        return fit(w)

    def map_batches(work, items):
        return map(np.concatenate, zip(*(work(items[i : i + batch_size]) for i in range(0, len(items), batch_size))))

    modes, costs = map_batches(fit, draw_memberships(size, k, rows, axis=1))
    for _ in range(generations):
        order = np.argsort(costs, kind="stable")
        parents = order[random.choice(size, size - 1, p=fitness / fitness.sum())]
        children, child_costs = map_batches(make_offspring, modes[parents])
        modes, costs = np.concatenate([modes[order[:1]], children]), np.r_[costs[order[0]], child_costs]
    return costs.min()


def main(work, path):
    if work.startswith("gfkm"):
        x, batch_size = read_codes(path), 20 if work == "gfkm-population" else 1
        package, run = "numpy", lambda repeat: gfkm(x, 2, repeat, batch_size)
    elif work == "kmodes":
        from kmodes.kmodes import KModes

        x = read_codes(path)
        package, run = "kmodes", lambda _: KModes(2, init="Huang", n_init=10, random_state=1).fit(x).cost_
    elif work == "kmeans":
        from sklearn.cluster import KMeans

        x = read_z_scores(path)
        package, run = "scikit-learn", lambda repeat: KMeans(8, n_init=10, random_state=repeat).fit(x).inertia_
    elif work == "indicators":
        from sklearn.cluster import KMeans

        x = np.hstack([np.eye(column.max() + 1, dtype=np.float32)[column] for column in read_codes(path).T])
        package, run = "scikit-learn", lambda repeat: KMeans(5, n_init=10, random_state=repeat).fit(x).inertia_
    elif work == "kprototypes":
        from kmodes.kprototypes import KPrototypes

        x = read_cells(path).astype(object)
        categorical = [j for j, cell in enumerate(x[0]) if cell[0].isalpha()]
        for j in set(range(x.shape[1])) - set(categorical):
            values = x[:, j].astype(float)
            x[:, j] = (values - values.mean()) / values.std()
        package, run = "kmodes", lambda _: KPrototypes(3, n_init=10, random_state=1).fit(x, categorical=categorical).cost_
    else:
        from skfuzzy import cmeans

        x = read_z_scores(path)
        package, run = "scikit-fuzzy", lambda _: cmeans(x.T, 8, 2, error=0, maxiter=100, seed=1)[4][-1]
    costs = []
    ms, _ = measure_time(lambda repeat: costs.append(run(repeat)))
    print_result(ms, f"median cost {np.median(costs):.1f}", package)


if __name__ == "__main__":
    main(*sys.argv[1:])
