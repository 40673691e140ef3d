#pragma once

#include "classify/classifier.hpp"

namespace formicarium {

/// Naive Bayes with one normal for each class and feature (John and Langley, UAI 1995), rounding values as
/// Weka's NaiveBayes does.
///
/// Departures: a class with no training row is never predicted; a constant feature is left out; and the mass
/// far above a mean is as exact as that far below it, where Weka's rounds to zero.
Classifier makeNaiveBayesClassifier();

}  // namespace formicarium
