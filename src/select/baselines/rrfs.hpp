#pragma once

#include "select/model/base_selector.hpp"

namespace formicarium {

/// Relevance-redundancy feature selection, after Ferreira and Figueiredo (Pattern Recognition Letters 33,
/// 2012).
///
/// Our decisions: relevance is the Fisher score; similarity is the absolute correlation, since after softmax
/// scaling every cosine is high; its limit is 0.8; and a short list is topped up from the ranking.
SelectMethod makeRrfsMethod();

}  // namespace formicarium
