#include "cluster/model/mixed_model.hpp"

#include <fmt/format.h>

#include <numeric>

#include "cluster/model/column_profiles.hpp"

namespace formicarium {
namespace {

constexpr double missingValue = MixedVariable::missingValue;

double computeDotProduct(std::span<const double> weights, const double* values) {
  return std::inner_product(weights.begin(), weights.end(), values, 0.0);
}

/// Returns a value's position on an axis of the variable itself.
double getAxisPosition(const MixedVariable& variable, double value) {
  if (variable.isContinuous()) return variable.decode(value == missingValue ? 0 : value);
  return value == missingValue ? variable.levelCount() : value;
}

}  // namespace

AssignedRows MixedModel::assignRows(const Clustering& clustering, const Table& rows) const {
  AssignedRows assigned;
  assigned.distances = computeValueDistances(clustering.centres, space_->encodeRows(rows, assigned.unseen),
                                             makeIndexRange(rows.rows));
  assigned.memberships = computeMemberships(assigned.distances, clustering.alpha);
  assigned.labels = computeArgmaxLabels(assigned.memberships);
  return assigned;
}

double MixedModel::decodeMean(const Marginal& marginal, int column) const {
  const MixedVariable& variable = space_->variables[column];
  return variable.isContinuous() ? variable.decode(marginal.mean)
                                 : computeDotProduct(variable.levelMeans, marginal.shares.data());
}

bool MixedModel::hasPlottableColumns() const {
  return getColumnCount() <= 2 && std::ranges::all_of(space_->variables, &MixedVariable::isNumeric);
}

NamedCentres MixedModel::decodeCentres(const Centres& centres) const {
  NamedCentres named;
  for (const MixedVariable& variable : space_->variables) named.columns.push_back(variable.name);
  named.means = Matrix<double>::makeFilled(centres.count(), getColumnCount(), NAN);
  const bool isNumeric = std::ranges::all_of(space_->variables, &MixedVariable::isNumeric);
  if (!isNumeric) named.modes = Matrix<std::string>::makeFilled(centres.count(), getColumnCount());
  for (int l = 0; l < centres.count(); ++l) {
    for (int j = 0; j < getColumnCount(); ++j) {
      const MixedVariable& variable = space_->variables[j];
      const Marginal marginal = getMarginal(centres, l, j);
      if (variable.isNumeric) named.means[l][j] = decodeMean(marginal, j);
      if (isNumeric) continue;
      named.modes[l][j] = variable.isNumeric ? fmt::format("{:.6g}", named.means[l][j])
                                             : variable.formatValue(marginal.getTypicalValue());
    }
  }
  if (!isNumeric) named.means = {};
  return named;
}

std::vector<CentreDistribution> MixedModel::decodeDistributions(const Centres& centres) const {
  constexpr double normalQuartile = 0.6745;
  std::vector<CentreDistribution> distributions;
  for (int j = 0; j < getColumnCount(); ++j) {
    const MixedVariable& variable = space_->variables[j];
    CentreDistribution& distribution = distributions.emplace_back(
        CentreDistribution{.column = variable.name, .ordered = variable.kind != VariableKind::nominal});
    const int width = variable.isContinuous() && variable.isNumeric ? 0 : variable.levelCount();
    Matrix<double>& output = width > 0 ? distribution.shares : distribution.quartiles;
    output = Matrix<double>::makeFilled(centres.count(), width > 0 ? width : 3);
    distribution.levels = variable.levels;
    for (int l = 0; l < centres.count(); ++l) {
      const Marginal marginal = getMarginal(centres, l, j);
      if (!variable.isContinuous()) {
        std::ranges::copy(marginal.shares, output[l].begin());
      } else if (width > 0) {  // The mean rank of an ordinal column lies between two levels.
        for (int c = 0; c < width; ++c)
          output[l][c] = std::max(1 - std::abs(decodeMean(marginal, j) - c), 0.0);
      } else {
        for (int q = 0; q < 3; ++q)
          output[l][q] = variable.decode(marginal.mean + (q - 1) * normalQuartile * marginal.deviation);
      }
    }
  }
  return distributions;
}

/// Calls `visit(dimension, coordinate)`. A missing value is at the table's mean.
template <class Visit>
void MixedModel::forEachCoordinate(int row, Visit visit) const {
  for (int j = 0; j < getColumnCount(); ++j) {
    const MixedVariable& variable = space_->variables[j];
    const double value = space_->values[row][j];
    if (value == missingValue) {
      for (int c = 0; variable.kind == VariableKind::nominal && c < variable.levelCount(); ++c)
        visit(variable.firstDimension + c, variable.shares[c]);
    } else if (variable.kind == VariableKind::nominal) {
      visit(variable.firstDimension + static_cast<int>(value), 1);
    } else {
      visit(variable.firstDimension,
            MixedSpace::coordinateWeight *
                (variable.isContinuous() ? value : variable.scores[static_cast<int>(value)]));
    }
  }
}

void MixedModel::accumulateRow(int row, double weight, std::span<double> sums) const {
  forEachCoordinate(row, [&](int dimension, double coordinate) { sums[dimension] += weight * coordinate; });
}

double MixedModel::projectRow(int row, std::span<const double> direction) const {
  double sum = 0;
  forEachCoordinate(row, [&](int dimension, double coordinate) { sum += direction[dimension] * coordinate; });
  return sum;
}

double MixedModel::projectCentre(const Centres& centres, int cluster,
                                 std::span<const double> direction) const {
  double sum = 0;
  for (int j = 0; j < getColumnCount(); ++j) {
    const MixedVariable& variable = space_->variables[j];
    const Marginal marginal = getMarginal(centres, cluster, j);
    if (variable.kind == VariableKind::nominal) {
      sum += computeDotProduct(marginal.shares, &direction[variable.firstDimension]);
    } else {
      sum += direction[variable.firstDimension] * MixedSpace::coordinateWeight *
             (marginal.mean + computeDotProduct(marginal.shares, variable.scores.data()));
    }
  }
  return sum;
}

ColumnProjection MixedModel::projectRowsOnColumn(std::span<const int> rows, int column) const {
  const MixedVariable& variable = space_->variables[column];
  ColumnProjection projection{.categories = variable.levels};
  for (const int row : rows)
    projection.positions.push_back(getAxisPosition(variable, space_->values[row][column]));
  if (!variable.isContinuous() && std::ranges::count(projection.positions, variable.levelCount()) > 0)
    projection.categories.emplace_back("?");
  return projection;
}

std::vector<double> MixedModel::projectCentresOnColumn(const Centres& centres, int column) const {
  const MixedVariable& variable = space_->variables[column];
  std::vector<double> positions(centres.count());
  for (int l = 0; l < centres.count(); ++l) {
    const Marginal marginal = getMarginal(centres, l, column);
    if (variable.kind == VariableKind::ordinal) {
      for (int c = 0; c < variable.levelCount(); ++c) positions[l] += c * marginal.shares[c];
    } else {
      positions[l] = getAxisPosition(variable, marginal.getTypicalValue());
    }
  }
  return positions;
}

std::vector<std::vector<ClusterTrait>> MixedModel::computeTraits(const Clustering& clustering) const {
  std::vector<std::vector<ClusterTrait>> traits(clustering.clusterCount());
  for (const ColumnProfile& profile : computeColumnProfiles(clustering).columns) {
    for (int l = 0; l < getSize(traits) && !profile.descriptive; ++l) traits[l].push_back(profile.traits[l]);
  }
  return traits;
}

}  // namespace formicarium
