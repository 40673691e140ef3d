#include "cluster/analysis/explain.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "stats/validity.hpp"

namespace formicarium {
namespace {

std::vector<std::string> formatSentences(const Clustering& clustering, const RowArithmetic& sums,
                                         double total) {
  std::vector<std::string> lines = clustering.space.model->explainMemberships(sums, clustering.alpha, total);
  if (sums.tied) {
    lines.push_back(
        fmt::format("Its largest membership is shared. It is labelled {}, the {} of those clusters.",
                    sums.label + 1, clustering.ties == TieRule::similar ? "most similar" : "first"));
  }
  if (!std::ranges::equal(sums.computed, sums.memberships,
                          [](double a, double b) { return std::abs(a - b) < 1e-6; })) {
    lines.emplace_back(
        "The row holds other memberships for now, drawn at random or left from earlier centres.");
  }
  return lines;
}

}  // namespace

RowArithmetic computeRowArithmetic(const Clustering& clustering, int row) {
  if (row < 0 || row >= clustering.space.rowCount()) {
    throwInputError("rowOutOfRange", "There is no row {}. The rows are numbered from 0 to {}.", row,
                    clustering.space.rowCount() - 1);
  }
  const CentreModel& model = *clustering.space.model;
  RowArithmetic sums{.parts = Matrix<double>::makeFilled(clustering.clusterCount(), model.getColumnCount())};
  for (int j = 0; j < model.getColumnCount(); ++j) sums.columns.push_back(model.getColumnName(j));
  model.explainDistances(clustering.centres, row, sums);
  sums.terms = sums.distances = model.computeDistances(clustering.centres, {&row, 1}).values;
  const double total = model.computeMembershipTerms(sums.terms, clustering.alpha);
  for (const double term : sums.terms) sums.computed.push_back(term / total);
  if (clustering.labels.empty()) {
    sums.memberships = sums.computed;
    sums.label = static_cast<int>(std::ranges::max_element(sums.computed) - sums.computed.begin());
  } else {
    sums.memberships.assign(clustering.memberships[row].begin(), clustering.memberships[row].end());
    sums.label = clustering.labels[row];
    sums.tied = std::ranges::count(sums.memberships, sums.memberships[sums.label]) > 1;
  }
  sums.lines = formatSentences(clustering, sums, total);
  return sums;
}

AssignedRows assignNewRows(const Clustering& clustering, const Table& rows) {
  requireMemory(24.0 * rows.rows * clustering.clusterCount(), "Assigning these rows",
                "Assign fewer at a time.");
  return clustering.space.model->assignRows(clustering, rows);
}

ClusterIndices computeClusterIndices(const Clustering& clustering) {
  const CentreModel& model = *clustering.space.model;
  ClusterIndices indices{.partitionCoefficient = computePartitionCoefficient(clustering.memberships),
                         .xieBeni = computeXieBeni(clustering.objective, clustering.space.rowCount(),
                                                   model.computeCentreDistances(clustering.centres))};
  if (model.getDescription().probabilistic)
    indices.xieBeni.reset();  // It needs a cost that is a sum of distances.
  model.computeSilhouette(clustering, indices);
  return indices;
}

}  // namespace formicarium
