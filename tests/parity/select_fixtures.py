"""Writes tests/fixtures/select/graphs.json. Run it from the project's root with the references' Python."""

import json
import random
import statistics
import sys

sys.path.insert(0, "tests/bench/references")
from gcaco import build_feature_graph, read, scale_features  # noqa: E402

random.seed(1)
graphs = {}
for name in ["wine", "wdbc", "ionosphere", "sonar", "spambase", "arrhythmia", "madelon-binned", "colon"]:
    x = scale_features(read(f"assets/data/{name}.csv")[0])
    tries = [build_feature_graph(x)[1:] for _ in range(5)]
    modularity = statistics.median(communities.modularity for _, communities in tries)
    graphs[name] = {"edges": tries[0][0], "modularity": round(modularity, 5)}
with open("tests/fixtures/select/graphs.json", "w") as file:
    json.dump(graphs, file, indent=2)
    file.write("\n")
