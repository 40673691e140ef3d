"""baselines.py METHOD TRAIN [TEST]: times a scikit-learn classifier, or skrebate's ReliefF, on scaled ARFF files."""

import sys

import numpy as np
from measure import measure_time, print_result
from sklearn.ensemble import RandomForestClassifier
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import MinMaxScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier
from skrebate import ReliefF


def read(path):
    table = np.loadtxt(path, delimiter=",", comments="@")
    return table[:, :-1], table[:, -1].astype(int)


def time_relieff(x, y):
    ms, fitted = measure_time(lambda _: ReliefF(n_neighbors=10, n_jobs=1).fit(x, y))
    print_result(ms, "best: " + ", ".join(map(str, fitted.top_features_[:5])), "skrebate")


def time_classifier(method, x, y, test_x, test_y):
    model = {
        "svm": SVC(kernel="linear"),
        "tree": DecisionTreeClassifier(criterion="entropy", min_samples_leaf=2, random_state=1),
        "nb": GaussianNB(),
        "knn": KNeighborsClassifier(1),
        "forest": RandomForestClassifier(criterion="entropy", max_features=x.shape[1].bit_length(), random_state=1),
    }[method]
    if method in ("svm", "knn"):  # Ours are timed with this step, and the reference without.
        ranges = MinMaxScaler().fit(x)
        x, test_x = ranges.transform(x), ranges.transform(test_x)
    ms, predicted = measure_time(lambda _: model.fit(x, y).predict(test_x))
    print_result(ms, f"{100 * np.mean(predicted == test_y):.1f}%", "scikit-learn")


if sys.argv[1] == "relieff":
    time_relieff(*read(sys.argv[2]))
else:
    time_classifier(sys.argv[1], *read(sys.argv[2]), *read(sys.argv[3]))
