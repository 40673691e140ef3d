"""Writes tests/fixtures/cluster/mixtures.json. Run it from the project's root, in the references' Python, with
the path of an Rscript that has poLCA: `bash web/tools/setup.sh peers polca` installs both."""

import csv
import json
import subprocess
import sys
from importlib.metadata import version

import numpy as np
from kmodes.kprototypes import KPrototypes


def fit_latent_classes(name, k):
    command = [sys.argv[1], "tests/bench/references/polca.R", f"assets/data/{name}.csv", str(k), "50"]
    fit = json.loads(subprocess.check_output(command))
    return {"id": name, "k": k, **{key: fit[key] for key in ["logLikelihood", "bic", "version"]}}


def fit_prototypes(path, k, scale):
    with open(path, newline="") as file:
        x = np.array(list(csv.reader(file))[1:], dtype=object)[:, :-1]
    categorical = [j for j, cell in enumerate(x[0]) if cell[0].isalpha()]
    for j in set(range(x.shape[1])) - set(categorical):
        values = x[:, j].astype(float)
        x[:, j] = (values - values.mean()) / values.std() if scale == "z" else values
    fit = KPrototypes(k, init="Huang", n_init=20, random_state=1).fit(x, categorical=categorical)
    return {"file": path, "k": k, "scale": scale, "cost": fit.cost_, "version": version("kmodes")}


MIXED = "tests/fixtures/cluster/mixed.csv"
answers = {
    "lca": [fit_latent_classes(*case) for case in [("voting", 2), ("voting", 3), ("soybean-four", 4), ("breast-cancer-wisconsin", 2)]],
    "kprototypes": [fit_prototypes(MIXED, k, scale) for k in [3, 4] for scale in ["none", "z"]],
}
with open("tests/fixtures/cluster/mixtures.json", "w") as file:
    json.dump(answers, file, indent=1)
