#include "cluster/model/means_model.hpp"

#include <fmt/format.h>

#include <cmath>

#include "cluster/kernels/point_simd.hpp"
#include "cluster/kernels/precise_means.hpp"
#include "cluster/model/split_fields.hpp"
#include "data/columns.hpp"

namespace formicarium {
namespace {

/// A power of two that keeps sums of values near the largest double finite.
constexpr double sumScale = 0x1p-32;

/// Returns clusters × axes: the sum of each cluster's values times `sumScale`, from the table's own cells.
Matrix<double> sumValuesByCluster(const PointSpace& space, const Clustering& clustering) {
  auto sums = Matrix<double>::makeFilled(clustering.clusterCount(), space.axisCount());
  for (int j = 0; j < space.axisCount(); ++j) {
    const PointAxis& axis = space.encoding.axes[j];
    const std::vector<double> values = axis.getValues(*clustering.space.table);
    for (int row = 0; row < space.rowCount(); ++row)
      sums[clustering.labels[row]][j] += (std::isnan(values[row]) ? axis.mean : values[row]) * sumScale;
  }
  return sums;
}

std::vector<ClusterTrait> computeMeanTraits(const PointSpace& space, const Matrix<double>& sums, int cluster,
                                            int size) {
  std::vector<ClusterTrait> traits;
  for (int j = 0; j < space.axisCount(); ++j) {
    const PointAxis& axis = space.encoding.axes[j];
    if (axis.deviation == 0) continue;
    // Subtracting the cluster from the grand total instead would cancel if the cluster holds an outlier.
    double otherSum = 0;
    for (int l = 0; l < sums.rows; ++l) otherSum += l == cluster ? 0 : sums[l][j];
    const double inside = sums[cluster][j] / size / sumScale;
    const double outside = otherSum / (space.rowCount() - size) / sumScale;
    traits.push_back({axis.name, std::nullopt, inside, outside, std::abs(inside - outside) / axis.deviation});
  }
  return traits;
}

Matrix<double> computeFloatDistances(const Matrix<float>& points, std::span<const int> rows,
                                     const Centres& centres) {
  auto distances = Matrix<double>::makeFilled(getSize(rows), centres.count());
  forEachDistanceBlock(points, rows, toPoints(centres.means),
                       [&](int first, auto block, const Matrix<float>& blockDistances) {
                         for (int i = 0; i < getSize(block); ++i) {
                           for (int l = 0; l < distances.columns; ++l)
                             distances[first + i][l] = blockDistances[l][i];
                         }
                       });
  return distances;
}

class MeansModel final : public CentreModel {
 public:
  MeansModel(std::shared_ptr<const Table> table, std::shared_ptr<const PointSpace> space)
      : table_(std::move(table)), space_(std::move(space)), embeddingOrigin_(space_->axisCount()) {
    // Precise points are not centred. A median of three rows is near the bulk even if one row is an outlier.
    for (int j = 0; j < space_->axisCount() && space_->isPrecise(); ++j) {
      const auto [low, high] =
          std::minmax({space_->getCoordinate(0, j), space_->getCoordinate(space_->rowCount() - 1, j)});
      embeddingOrigin_[j] = std::clamp(space_->getCoordinate(space_->rowCount() / 2, j), low, high);
    }
  }

  CentreDescription getDescription() const override {
    return {.noun = "centre",
            .title = "Means",
            .help = "Each cluster's centre, in the table's units.",
            .distanceTitle = "Squared distances",
            .profileHelp = "The columns whose mean in the cluster is furthest from that of the other rows.",
            .hardUpdateRule = "goes to the mean of its rows",
            .fuzzyUpdateRule = "goes to the mean of the rows, weighted by membership",
            .plotsColumns = space_->axisCount() <= 2};
  }
  int getColumnCount() const override { return space_->axisCount(); }
  std::string getColumnName(int column) const override { return getAxis(column).name; }
  const std::vector<int>& getDistinctRows() const override { return space_->firstRow; }
  std::vector<std::string> getPreparationNotes() const override { return space_->encoding.getNotes(); }
  std::string getEncodingKey() const override { return space_->encoding.scaled ? "z" : "none"; }
  double estimateBytes(int k) const override {
    return 1.0 * space_->points.byteCount() + space_->precisePoints.byteCount() +
           32.0 * space_->axisCount() * k;
  }

  Matrix<double> computeDistances(const Centres& centres, std::span<const int> rows) const override {
    if (space_->isPrecise()) return computeSquaredDistances(space_->precisePoints, rows, centres.means);
    return computeFloatDistances(space_->points, rows, centres);
  }

  Matrix<double> computeCentreDistances(const Centres& centres) const override {
    return computeSquaredDistances(centres.means, makeIndexRange(centres.count()), centres.means);
  }

  /// Fuzzy means only approach each other. They coincide once their gap is 1/100 of the distance to any row.
  std::vector<double> computeCoincidenceRadii(const Centres& centres, double alpha) const override {
    if (alpha == 1) return CentreModel::computeCoincidenceRadii(centres, alpha);
    std::vector<double> radii(centres.count(), INFINITY);
    const Matrix<double> distances = computeDistances(centres, getDistinctRows());
    for (int i = 0; i < distances.rows; ++i) {
      for (int l = 0; l < distances.columns; ++l)
        radii[l] = std::min(radii[l], distances[i][l] / (100 * 100));
    }
    return radii;
  }

  AssignedRows assignRows(const Clustering& clustering, const Table& rows) const override {
    AssignedRows assigned;
    assigned.distances =
        computeNewRowDistances(space_->encoding.encode(rows, assigned.unseen), clustering.centres);
    assigned.memberships = computeMemberships(assigned.distances, clustering.alpha);
    assigned.labels = computeArgmaxLabels(assigned.memberships);
    return assigned;
  }

  Centres makeCentresAtRows(std::span<const int> rows) const override {
    auto means = Matrix<double>::makeFilled(getSize(rows), space_->axisCount());
    for (int l = 0; l < means.rows; ++l) {
      for (int j = 0; j < means.columns; ++j) means[l][j] = space_->getCoordinate(rows[l], j);
    }
    return {.means = std::move(means)};
  }

  Centres parseCentres(std::string_view text) const override {
    Centres centres{.means = {.columns = space_->axisCount()}};
    for (const std::string_view centre : splitFields(text, ';')) {
      const std::vector<std::string_view> fields = splitFields(centre, ',');
      if (getSize(fields) != space_->axisCount()) {
        throwInputError(
            "centreLengthMismatch",
            "Each centre needs {}, one for each column, but \"{}\" has {}. Put semicolons between centres.",
            formatCount(space_->axisCount(), "number"), centre, fields.size());
      }
      for (int j = 0; j < space_->axisCount(); ++j) {
        const double coordinate = space_->encoding.axes[j].encode(parsePlainNumber(fields[j]).value_or(NAN));
        if (!(std::abs(coordinate) < (space_->isPrecise() ? maxCoordinate : maxFloatCoordinate))) {
          throwInputError("invalidCentreValue",
                          "centres must hold numbers near those of the table, not \"{}\".", fields[j]);
        }
        centres.means.values.push_back(coordinate);
      }
      ++centres.means.rows;
    }
    return centres;
  }

  Centres fitCentres(const Matrix<double>& memberships, double alpha) const override {
    auto means = Matrix<double>::makeFilled(memberships.columns, space_->axisCount());
    std::vector<MeanAccumulator> accumulators(means.rows, MeanAccumulator(embeddingOrigin_));
    for (int row = 0; row < memberships.rows; ++row) {
      const Centres point = makeCentresAtRows({&row, 1});
      for (int l = 0; l < means.rows; ++l)
        accumulators[l].addPoint(point.means[0], std::pow(memberships[row][l], alpha));
    }
    for (int l = 0; l < means.rows; ++l) accumulators[l].writeMean(means[l]);
    return {.means = std::move(means)};
  }

  NamedCentres decodeCentres(const Centres& centres) const override {
    NamedCentres named{.means = centres.means};
    for (int j = 0; j < space_->axisCount(); ++j) {
      for (int l = 0; l < centres.count(); ++l) named.means[l][j] = getAxis(j).decode(centres.means[l][j]);
      named.columns.push_back(getAxis(j).name);
    }
    return named;
  }

  std::string formatCentreEntry(const Centres& centres, int cluster, int column) const override {
    return fmt::format("{:.4g}", getAxis(column).decode(centres.means[cluster][column]));
  }

  int getEmbeddingSize() const override { return space_->axisCount(); }
  void accumulateRow(int row, double weight, std::span<double> sums) const override {
    const auto addPoint = [&](auto point) {
      for (int j = 0; j < getSize(sums); ++j) sums[j] += weight * (point[j] - embeddingOrigin_[j]);
    };
    space_->isPrecise() ? addPoint(space_->precisePoints[row]) : addPoint(space_->points[row]);
  }
  double projectRow(int row, std::span<const double> direction) const override {
    return space_->isPrecise() ? projectPoint(space_->precisePoints[row], direction)
                               : projectPoint(space_->points[row], direction);
  }
  double projectCentre(const Centres& centres, int cluster,
                       std::span<const double> direction) const override {
    return projectPoint(centres.means[cluster], direction);
  }

  ColumnProjection projectRowsOnColumn(std::span<const int> rows, int column) const override {
    ColumnProjection projection;
    for (const int row : rows)
      projection.positions.push_back(getAxis(column).decode(space_->getCoordinate(row, column)));
    return projection;
  }

  std::vector<double> projectCentresOnColumn(const Centres& centres, int column) const override {
    std::vector<double> positions(centres.count());
    for (int l = 0; l < centres.count(); ++l) positions[l] = getAxis(column).decode(centres.means[l][column]);
    return positions;
  }

  void explainDistances(const Centres& centres, int row, RowArithmetic& arithmetic) const override {
    for (int j = 0; j < space_->axisCount(); ++j) {
      const PointAxis& axis = getAxis(j);
      const Column& column = table_->columns[axis.column];
      const double value = axis.category < 0 ? column.numbers[row] : getIndicator(column, row, axis.category);
      arithmetic.values.push_back(std::isnan(value) ? fmt::format("{:.4g} (filled)", axis.mean)
                                                    : fmt::format("{}", value));
      for (int l = 0; l < centres.count(); ++l)
        arithmetic.parts[l][j] = std::pow(space_->getCoordinate(row, j) - centres.means[l][j], 2);
    }
  }

  std::vector<std::vector<ClusterTrait>> computeTraits(const Clustering& clustering) const override {
    const Matrix<double> sums = sumValuesByCluster(*space_, clustering);
    std::vector<std::vector<ClusterTrait>> traits;
    for (const int size : computeClusterSizes(clustering))
      traits.push_back(computeMeanTraits(*space_, sums, getSize(traits), size));
    return traits;
  }

  std::string getCollapseAdvice(bool /*startsFromRandomMemberships*/) const override {
    return "Try a fuzziness α nearer to 1, a smaller k, or kmeans.";
  }

 private:
  const PointAxis& getAxis(int column) const { return space_->encoding.axes[column]; }

  /// Points within the clustered table's range take the run's own kernel, so that its rows get their
  /// memberships back exactly. Points beyond that range are measured in doubles.
  Matrix<double> computeNewRowDistances(const Matrix<double>& points, const Centres& centres) const {
    const std::vector<int> rows = makeIndexRange(points.rows);
    if (space_->isPrecise()) return computeSquaredDistances(points, rows, centres.means);
    Matrix<double> distances = computeFloatDistances(toPoints(points), rows, centres);
    for (const int row : rows) {
      if (std::ranges::none_of(points[row], [&](double x) { return x * x > 2 * space_->sumOfSquares; }))
        continue;
      for (int l = 0; l < centres.count(); ++l)
        distances[row][l] = computeSquaredDistance(points[row], centres.means[l]);
    }
    return distances;
  }

  template <class Real>
  double projectPoint(std::span<const Real> point, std::span<const double> direction) const {
    double sum = 0;
    for (int j = 0; j < getSize(direction); ++j) sum += (point[j] - embeddingOrigin_[j]) * direction[j];
    return sum;
  }

  std::shared_ptr<const Table> table_;
  std::shared_ptr<const PointSpace> space_;
  std::vector<double> embeddingOrigin_;
};

}  // namespace

std::shared_ptr<const CentreModel> makeMeansModel(std::shared_ptr<const Table> table,
                                                  std::shared_ptr<const PointSpace> space) {
  return std::make_shared<MeansModel>(std::move(table), std::move(space));
}

}  // namespace formicarium
