// The rows in a plane, coloured by cluster.
#include <fmt/format.h>

#include "report/formatting.hpp"
#include "scene/data_map.hpp"
#include "study/report/drawings.hpp"

namespace formicarium::report {

ReportSection makeMapSection(const ClusterAnalysis& analysis) {
  const DataProjector projector(analysis.setup.space);
  const DataMap map = projector.makeMap({});
  const std::vector<int>& rows = projector.getRows();
  const int k = analysis.setup.k;

  std::vector<study::ScatterSeries> series(k);
  for (int index = 0; index < getSize(rows); ++index) {
    study::ScatterSeries& points = series[analysis.clustering.labels[rows[index]]];
    points.x.push_back(map.x.values[index]);
    points.y.push_back(map.y.values[index]);
  }
  ReportBlock block{.title = "Rows by cluster"};
  if (k > 1) {
    block.help = "A number marks the mean position of its cluster's dots." + describeShownClusters(analysis);
    if (k > maxShownClusters) block.help += " Colours repeat.";
    block.table = ReportTable{.headings = {"Cluster", "Dots"}};
    for (const int cluster : selectShownClusters(analysis)) {
      series[cluster].label = std::to_string(cluster + 1);
      block.table->rows.push_back(
          {makeClusterCell(analysis, cluster), {formatInteger(getSize(series[cluster].x))}});
    }
  }
  block.drawing = study::makeScatterDrawing(series, truncateText(map.x.title), truncateText(map.y.title));

  std::string text = "Each dot is a row";
  if (getSize(rows) < analysis.getTable().rows)
    text += fmt::format(" in a random sample of {}", formatInteger(getSize(rows)));
  text += ", and equal rows coincide.";
  if (map.columns.x < 0) {
    text += " The axes are the first two principal components, the directions in which the rows vary most.";
    if (k > 1) text += " Clusters that overlap here may differ in other directions.";
  }
  return {.name = "Map", .verdict = text, .blocks = {std::move(block)}};
}

}  // namespace formicarium::report
