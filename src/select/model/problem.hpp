#pragma once

#include <memory>
#include <string>
#include <vector>

#include "data/samples.hpp"
#include "select/graph/feature_graph.hpp"

namespace formicarium {

/// What is known of each feature by itself. Means and variances divide by the number of rows.
struct FeatureMoments {
  std::vector<int> classRows;           ///< By class. Empty without a class column.
  Matrix<double> classMeans;            ///< Features × classes; the overall mean for a class with no row.
  std::vector<double> means;            ///< By feature, like the rest.
  std::vector<double> variances;        ///< Exactly 0 for a constant feature.
  std::vector<double> withinVariances;  ///< About the mean of each row's own class.
};

/// The rows to choose features from, and what the runs on them share. The expensive parts are computed when
/// first requested, and cached.
class SelectionProblem {
 public:
  /// `names` and `sourceColumns` are by feature, and serve the notes of a result. Without them a feature is
  /// called by its number and counts as a column of its own.
  explicit SelectionProblem(Samples samples, std::vector<std::string> names = {},
                            std::vector<int> sourceColumns = {});

  const Samples& getSamples() const { return samples_; }
  int featureCount() const { return samples_.featureCount(); }
  const std::vector<std::string>& getNames() const { return names_; }
  const FeatureMoments& getMoments() const { return moments_; }

  /// The classes that have a row here.
  int presentClassCount() const;
  bool isConstant(int feature) const { return moments_.variances[feature] == 0; }

  /// Σ_c n_c (mean_c − mean)² / Σ_c n_c var_c, by feature. It is 0 for a constant feature or without classes.
  /// With zero within-class variance it is `infiniteFisherScore` plus a small offset, which ranks such
  /// features by between-class variance, then by name.
  const std::vector<double>& getFisherScores() const { return fisherScores_; }

  /// The features of each column that alone separates all classes almost exactly.
  std::vector<int> findLikelyLeaks() const;

  /// Throws InputError for a table so wide that its pairs would not fit in memory.
  std::shared_ptr<const Correlations> getCorrelations(const Progress& progress = {}) const;

  /// The graph at the edge threshold θ. The most recent one is cached.
  std::shared_ptr<const FeatureGraph> getGraph(double threshold = defaultThreshold,
                                               const Progress& progress = {}) const;

 private:
  Samples samples_;
  std::vector<std::string> names_;
  std::vector<int> sourceColumns_;
  FeatureMoments moments_;
  std::vector<double> fisherScores_;
  mutable std::shared_ptr<const Correlations> correlations_;
  mutable std::shared_ptr<const FeatureGraph> graph_;
};

struct Table;

/// The problem of all the rows of `table` that have a class.
std::shared_ptr<const SelectionProblem> makeSelectionProblem(const Table& table);

}  // namespace formicarium
