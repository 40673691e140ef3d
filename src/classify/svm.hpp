#pragma once

#include "classify/classifier.hpp"

namespace formicarium {

/// A linear support vector machine (Cortes and Vapnik, Machine Learning 20, 1995), one class against one, at
/// the defaults of Weka's SMO.
///
/// It solves SMO's problem, in which the bias is not penalised, to SMO's tolerance, but by a faster
/// algorithm: see hyperplane.hpp. A class with no training row is never predicted, and a tied vote goes to
/// the first.
Classifier makeSvmClassifier();

}  // namespace formicarium
