#pragma once

#include "classify/classifier.hpp"

namespace formicarium {

/// Random forest (Breiman, Machine Learning 45, 2001), as Weka's RandomForest grows it: cuts are chosen by
/// information gain, a node draws more features until one gains something, and leaves vote with their class
/// shares.
Classifier makeForestClassifier();

}  // namespace formicarium
