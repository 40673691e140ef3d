#pragma once

#include "classify/classifier.hpp"

namespace formicarium {

/// C4.5 (Quinlan, C4.5: Programs for Machine Learning, 1993, with the correction for numeric cuts of JAIR 4,
/// 1996), at the defaults of Weka's J48.
///
/// Every feature is numeric here, so every split is in two. One departure: J48 will not cut between values
/// closer than 1e-5, and we cut between any that differ, since scaling can press a feature's values together.
Classifier makeTreeClassifier();

}  // namespace formicarium
