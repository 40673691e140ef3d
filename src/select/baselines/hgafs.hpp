#pragma once

#include "select/model/base_selector.hpp"

namespace formicarium {

/// A hybrid genetic algorithm, after Kabir, Shahjahan and Murase (Neurocomputing 74, 2011).
///
/// Departures: the size is given, not drawn; fitness is the accuracy of any of our classifiers, not of a
/// neural network; parents are drawn by rank and the best goes through unchanged; and the local search adds
/// and drops random features of each half.
SelectMethod makeHgafsMethod();

}  // namespace formicarium
