#pragma once

#include <memory>

#include "cluster/kernels/mixed_space.hpp"
#include "cluster/model/clustering.hpp"

namespace formicarium {

/// What prototypes and mixture components share: a `MixedSpace`, its embedding, and distances that are sums
/// over its variables.
class MixedModel : public CentreModel {
 public:
  explicit MixedModel(std::shared_ptr<const MixedSpace> space) : space_(std::move(space)) {}

  int getColumnCount() const final { return space_->variableCount(); }
  std::string getColumnName(int column) const final { return space_->variables[column].name; }
  const std::vector<int>& getDistinctRows() const final { return space_->distinctRows; }
  std::vector<std::string> getPreparationNotes() const final { return space_->describeEncoding(); }

  Matrix<double> computeDistances(const Centres& centres, std::span<const int> rows) const final {
    return computeValueDistances(centres, space_->values, rows);
  }
  AssignedRows assignRows(const Clustering& clustering, const Table& rows) const final;

  NamedCentres decodeCentres(const Centres& centres) const final;
  std::vector<CentreDistribution> decodeDistributions(const Centres& centres) const final;

  int getEmbeddingSize() const final { return space_->dimensionCount; }
  void accumulateRow(int row, double weight, std::span<double> sums) const final;
  double projectRow(int row, std::span<const double> direction) const final;
  double projectCentre(const Centres& centres, int cluster, std::span<const double> direction) const final;
  ColumnProjection projectRowsOnColumn(std::span<const int> rows, int column) const final;
  std::vector<double> projectCentresOnColumn(const Centres& centres, int column) const final;

  std::vector<std::vector<ClusterTrait>> computeTraits(const Clustering& clustering) const final;

 protected:
  /// A centre's distribution over one variable, in encoded values.
  struct Marginal {
    std::vector<double> shares;  ///< Of a discrete variable's levels.
    double mean = 0;             ///< Of a continuous variable, as is `deviation`.
    double deviation = 0;

    int findMode() const { return static_cast<int>(std::ranges::max_element(shares) - shares.begin()); }
    /// Returns the encoded mean or mode.
    double getTypicalValue() const { return shares.empty() ? mean : findMode(); }
  };

  virtual Marginal getMarginal(const Centres& centres, int cluster, int column) const = 0;
  /// Returns `rows` of the encoded `values` × clusters.
  virtual Matrix<double> computeValueDistances(const Centres& centres, const Matrix<double>& values,
                                               std::span<const int> rows) const = 0;

  const MixedSpace& getSpace() const { return *space_; }
  /// Returns the mean of a numeric variable in the table's units. For normal scores it is the median.
  double decodeMean(const Marginal& marginal, int column) const;
  /// True if the map can plot the table's own columns.
  bool hasPlottableColumns() const;

 private:
  template <class Visit>
  void forEachCoordinate(int row, Visit visit) const;

  std::shared_ptr<const MixedSpace> space_;
};

}  // namespace formicarium
