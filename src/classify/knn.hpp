#pragma once

#include "classify/classifier.hpp"

namespace formicarium {

/// Nearest neighbours (Aha, Kibler and Albert, Machine Learning 6, 1991), at the defaults of Weka's IBk. Rows
/// that tie with the k-th all vote, and a tied vote goes to the first class.
///
/// One departure: IBk widens the ranges with each test row that it sees. Ours are the training rows' alone,
/// so that a prediction does not depend on the other test rows.
Classifier makeKnnClassifier();

}  // namespace formicarium
