#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cluster/model/analysis_results.hpp"
#include "data/table.hpp"

namespace formicarium {

struct Clustering;

/// The parameters of k centres, one row for each. Only the `CentreModel` that made them, and the methods
/// written for it, interpret them. A matrix that a model does not use is empty.
struct Centres {
  Matrix<int> modes;     ///< Discrete parameters, such as category codes.
  Matrix<double> means;  ///< Real parameters, such as encoded coordinates or probabilities.
  /// With the frequency dissimilarity, what a match with each entry of `modes` costs.
  Matrix<double> matchCosts;

  int count() const { return std::max(modes.rows, means.rows); }
  /// Sets centre `cluster` to the first centre of `source`.
  void setCentre(int cluster, const Centres& source);
  /// Returns the number of centres that differ from the one with the same index in `other`.
  int countDifferences(const Centres& other) const;
};

/// Positions along a map axis that shows one column.
struct ColumnProjection {
  std::vector<double> positions;
  std::vector<std::string> categories;  ///< For a categorical axis, the names of positions 0, 1, 2...
};

/// A kind of centre, bound to one encoded table. Runs, analyses and views use this interface and never ask
/// which kind it is. A distance is any per-row cost, so for a mixture it is a negative log-density.
class CentreModel {
 public:
  virtual ~CentreModel() = default;

  // The encoded table.
  virtual CentreDescription getDescription() const = 0;
  virtual int getColumnCount() const = 0;
  virtual std::string getColumnName(int column) const = 0;
  /// Returns the first of each set of equal rows. Their number is the largest possible k.
  virtual const std::vector<int>& getDistinctRows() const = 0;
  /// Returns what encoding did to the table, in sentences.
  virtual std::vector<std::string> getPreparationNotes() const { return {}; }
  /// Identifies the encoding parameters that distances depend on.
  virtual std::string getEncodingKey() const { return {}; }
  /// Returns the bytes of the encoded table, and of a run's working memory that depends on the encoding.
  virtual double estimateBytes(int k) const = 0;
  /// Returns the bytes of one chromosome's centres.
  virtual double estimateCentresBytes(int k) const { return 8.0 * k * getColumnCount(); }

  // Distance.
  /// Returns `rows` × clusters.
  virtual Matrix<double> computeDistances(const Centres& centres, std::span<const int> rows) const = 0;
  /// Returns `rows` × `targets`, with 0 for equal rows. The default puts a centre at each target.
  virtual Matrix<double> computeRowDistances(std::span<const int> rows, std::span<const int> targets) const {
    return computeDistances(makeCentresAtRows(targets), rows);
  }
  /// Returns clusters × clusters, with 0 for equal centres.
  virtual Matrix<double> computeCentreDistances(const Centres& centres) const = 0;
  /// Returns the distance within which another centre coincides with each centre. The default is 0.
  virtual std::vector<double> computeCoincidenceRadii(const Centres& centres, double alpha) const;
  /// Replaces one row's distances by unnormalised memberships, and returns their sum. The default is the
  /// fuzzy membership update.
  virtual double computeMembershipTerms(std::span<double> distances, double alpha) const;
  /// Returns rows × clusters: each term over its row's sum.
  Matrix<double> computeMemberships(Matrix<double> distances, double alpha) const;
  /// Returns each row's hard label. The default is the first of its largest memberships.
  virtual std::vector<int> computeLabels(const Clustering& clustering) const;
  /// Assigns the rows of another table, whose columns are matched by name.
  virtual AssignedRows assignRows(const Clustering& clustering, const Table& rows) const = 0;

  // Update.
  virtual Centres makeCentresAtRows(std::span<const int> rows) const = 0;
  /// Parses the setting `centres`. The default throws.
  virtual Centres parseCentres(std::string_view text) const;
  /// Returns the centres that minimise the cost for rows × clusters `memberships`.
  virtual Centres fitCentres(const Matrix<double>& memberships, double alpha) const = 0;
  /// True if an update from `before` to `after` proves convergence without another assignment.
  virtual bool isFixedPoint(const Centres& /*before*/, const Centres& /*after*/) const { return false; }

  // Decode.
  virtual NamedCentres decodeCentres(const Centres& centres) const = 0;
  /// Returns a distribution for each of the model's columns. The default returns none.
  virtual std::vector<CentreDistribution> decodeDistributions(const Centres& /*centres*/) const { return {}; }
  virtual std::string formatCentreEntry(const Centres& centres, int cluster, int column) const = 0;

  // Project. Rows and centres are embedded in one real vector space, where the map finds its components.
  virtual int getEmbeddingSize() const = 0;
  /// Adds `weight` times the embedding of `row` to `sums`.
  virtual void accumulateRow(int row, double weight, std::span<double> sums) const = 0;
  /// Returns the dot product of the embedding of `row` with `direction`.
  virtual double projectRow(int row, std::span<const double> direction) const = 0;
  virtual double projectCentre(const Centres& centres, int cluster,
                               std::span<const double> direction) const = 0;
  virtual ColumnProjection projectRowsOnColumn(std::span<const int> rows, int column) const = 0;
  virtual std::vector<double> projectCentresOnColumn(const Centres& centres, int column) const = 0;

  // Explain.
  /// Sets the `values` and `parts` of `arithmetic`, whose `parts` is already clusters × columns of 0.
  virtual void explainDistances(const Centres& centres, int row, RowArithmetic& arithmetic) const = 0;
  /// Returns sentences that derive a row's memberships from its distances. The default describes the fuzzy
  /// membership update.
  virtual std::vector<std::string> explainMemberships(const RowArithmetic& arithmetic, double alpha,
                                                      double termSum) const;
  /// Returns each cluster's candidate traits, unsorted. Those of an empty or all-inclusive cluster are
  /// unused.
  virtual std::vector<std::vector<ClusterTrait>> computeTraits(const Clustering& clustering) const = 0;
  /// The default tests for a distance of 0.
  virtual bool isCentreAtRow(const Centres& centres, int cluster, int row) const;
  /// Returns the category counts behind each entry of a centre. The default throws.
  virtual std::vector<ModeVote> computeVotes(const Clustering& clustering, int cluster) const;
  /// Sets the silhouette fields of `indices`. The default uses square roots of distances on a sample of rows.
  virtual void computeSilhouette(const Clustering& clustering, ClusterIndices& indices) const;
  /// Returns what to try when centres coincide.
  virtual std::string getCollapseAdvice(bool /*startsFromRandomMemberships*/) const {
    return "Try a smaller k.";
  }
};

/// Returns the index of the first largest value in each row of `memberships`.
std::vector<int> computeArgmaxLabels(const Matrix<double>& memberships);

}  // namespace formicarium
