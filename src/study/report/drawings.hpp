#pragma once

#include <string>
#include <vector>

#include "stats/significance.hpp"
#include "study/report/document.hpp"

namespace formicarium::study {

/// Methods by mean rank, best first. A bar joins each run of methods that Nemenyi's test cannot distinguish,
/// as in Demšar's (2006) diagram; ours has a row for each method, so that long names fit a narrow panel.
Drawing makeCriticalDifferenceDiagram(const std::vector<std::string>& methods, const FriedmanTest& test);

struct StripPlotRow {
  std::string label;
  int series = 0;
  std::vector<double> values;  ///< Not empty.
};

/// A row of dots for each strip, with a tick at its mean.
Drawing makeStripDrawing(const std::vector<StripPlotRow>& strips);

/// For a file, where no chart library draws it.
Drawing makePlotDrawing(const Plot& plot);

struct ScatterSeries {
  std::string label;  ///< Drawn at the mean of the points, unless it is empty.
  std::vector<double> x;
  std::vector<double> y;
};

/// A scatter plot in which a series' index is its colour. At least one series has a point.
Drawing makeScatterDrawing(const std::vector<ScatterSeries>& series, const std::string& xTitle,
                           const std::string& yTitle);

}  // namespace formicarium::study
