#include "cluster/model/mixture_model.hpp"

#include <fmt/format.h>

#include <cmath>

#include "cluster/model/mixed_model.hpp"
#include "cluster/model/mixture_em.hpp"

namespace formicarium {
namespace {

constexpr double missingValue = MixedVariable::missingValue;

/// Returns −ln of the probability or density of `value`, given one cluster's `costs`.
double computeValueCost(const MixedVariable& variable, double value, std::span<const double> costs) {
  if (value == missingValue) return 0;
  const double* const cost = &costs[variable.firstSlot];
  if (!variable.isContinuous()) return cost[static_cast<int>(value)];
  return cost[1] * (value - cost[0]) * (value - cost[0]) + cost[2];
}

class MixtureModel final : public MixedModel {
 public:
  MixtureModel(std::shared_ptr<const MixedSpace> space, MixturePrior prior)
      : MixedModel(std::move(space)), prior_(prior) {}

  CentreDescription getDescription() const override {
    constexpr const char* updateRule =
        "takes the distribution of the rows in every column, weighted by membership";
    return {.noun = "centre",
            .title = "Distributions",
            .help = "Each cluster's centre is a probability distribution over every column.",
            .distanceTitle = "Negative log-probabilities",
            .profileHelp =
                "The columns whose distribution in the cluster differs most from that of the other rows.",
            .hardUpdateRule = updateRule,
            .fuzzyUpdateRule = updateRule,
            .plotsColumns = hasPlottableColumns(),
            .probabilistic = true};
  }
  std::string getEncodingKey() const override {
    return fmt::format("{} {}", prior_.pseudoRowCount, prior_.isAdaptive);
  }
  double estimateBytes(int k) const override {
    return 2.5 * getSpace().values.byteCount() + 8 * estimateCentresBytes(k);
  }
  /// The parameters, and their expected counts.
  double estimateCentresBytes(int k) const override { return 16.0 * getSpace().slotCount * k; }

  /// The squared Euclidean distance between the parameters, without the weights.
  Matrix<double> computeCentreDistances(const Centres& centres) const override {
    return computeComponentDistances(centres.means, centres.means);
  }

  Matrix<double> computeRowDistances(std::span<const int> rows, std::span<const int> targets) const override {
    auto distances = Matrix<double>::makeFilled(getSize(rows), getSize(targets));
    for (int i = 0; i < distances.rows; ++i) {
      for (int t = 0; t < distances.columns; ++t)
        distances[i][t] = computeRowDistance(getSpace(), rows[i], targets[t]);
    }
    return distances;
  }

  double computeMembershipTerms(std::span<double> distances, double /*alpha*/) const override {
    const double minimum = std::ranges::min(distances);
    double sum = 0;
    for (double& distance : distances) sum += distance = std::exp(minimum - distance);
    return sum;
  }

  /// Each component is halfway from the whole table to its row, so that no value is impossible.
  Centres makeCentresAtRows(std::span<const int> rows) const override {
    std::vector<double> component = makeTableComponent(getSpace());
    component[0] = 1.0 / getSize(rows);
    auto parameters = Matrix<double>::makeFilled(getSize(rows), getSpace().slotCount);
    for (int l = 0; l < parameters.rows; ++l) {
      std::ranges::copy(component, parameters[l].begin());
      moveTowardRow(getSpace(), rows[l], 0.5, parameters[l]);
    }
    return {.means = std::move(parameters)};
  }

  Centres fitCentres(const Matrix<double>& memberships, double /*alpha*/) const override {
    auto sums = Matrix<double>::makeFilled(memberships.columns, getSpace().slotCount);
    for (int row = 0; row < memberships.rows; ++row) {
      for (int l = 0; l < sums.rows; ++l) accumulateStatistics(row, memberships[row][l], sums[l]);
    }
    return {.means = fitMixture(getSpace(), sums, prior_).parameters};
  }

  std::string formatCentreEntry(const Centres& centres, int cluster, int column) const override {
    const MixedVariable& variable = getSpace().variables[column];
    const Marginal marginal = getMarginal(centres, cluster, column);
    if (variable.isNumeric) return fmt::format("{:.4g}", decodeMean(marginal, column));
    const int mode = marginal.findMode();
    return fmt::format("{} ({:.0f}%)", variable.levels[mode], 100 * marginal.shares[mode]);
  }

  /// Appends one more column, for the cluster's weight.
  void explainDistances(const Centres& centres, int row, RowArithmetic& arithmetic) const override {
    const Matrix<double> costs = makeLikelihoodCosts(getSpace(), centres.means);
    arithmetic.parts = Matrix<double>::makeFilled(centres.count(), getColumnCount() + 1);
    for (int j = 0; j < getColumnCount(); ++j) {
      const MixedVariable& variable = getSpace().variables[j];
      const double value = getSpace().values[row][j];
      arithmetic.values.push_back(variable.formatValue(value));
      for (int l = 0; l < costs.rows; ++l)
        arithmetic.parts[l][j] = computeValueCost(variable, value, costs[l]);
    }
    arithmetic.columns.emplace_back("cluster weight");
    arithmetic.values.emplace_back();
    for (int l = 0; l < costs.rows; ++l) arithmetic.parts[l].back() = costs[l][0];
  }

  std::vector<std::string> explainMemberships(const RowArithmetic& arithmetic, double /*alpha*/,
                                              double termSum) const override {
    const double minimum = std::ranges::min(arithmetic.distances);
    std::vector<std::string> lines;
    for (int l = 0; l < getSize(arithmetic.distances); ++l) {
      lines.push_back(fmt::format(
          "Cluster {0}: distance {1:.4g}, term exp({2:.4g} − {1:.4g}) = {3:.4g}, membership {3:.4g} / "
          "{4:.4g} = {5:.3f}.",
          l + 1, arithmetic.distances[l], minimum, arithmetic.terms[l], termSum, arithmetic.computed[l]));
    }
    lines.emplace_back(
        "A distance is −ln of the cluster's weight times its probability of the row's values.");
    return lines;
  }

  bool isCentreAtRow(const Centres& /*centres*/, int /*cluster*/, int /*row*/) const override {
    return false;
  }

 private:
  Marginal getMarginal(const Centres& centres, int cluster, int column) const override {
    const MixedVariable& variable = getSpace().variables[column];
    const double* const parameters = &centres.means[cluster][variable.firstSlot];
    if (variable.isContinuous()) return {.mean = parameters[0], .deviation = std::sqrt(parameters[1])};
    return {.shares = {parameters, parameters + variable.levelCount()}};
  }

  Matrix<double> computeValueDistances(const Centres& centres, const Matrix<double>& values,
                                       std::span<const int> rows) const override {
    const Matrix<double> costs = makeLikelihoodCosts(getSpace(), centres.means);
    auto distances = Matrix<double>::makeFilled(getSize(rows), costs.rows);
    for (int i = 0; i < distances.rows; ++i) {
      const std::span<const double> row = values[rows[i]];
      for (int l = 0; l < costs.rows; ++l) {
        double distance = costs[l][0];
        for (int j = 0; j < getSize(row); ++j)
          distance += computeValueCost(getSpace().variables[j], row[j], costs[l]);
        distances[i][l] = distance;
      }
    }
    return distances;
  }

  void accumulateStatistics(int row, double weight, std::span<double> sums) const {
    sums[0] += weight;
    for (int j = 0; j < getColumnCount(); ++j) {
      const MixedVariable& variable = getSpace().variables[j];
      const double value = getSpace().values[row][j];
      if (value == missingValue) continue;
      sums[variable.firstSlot + (variable.isContinuous() ? 0 : static_cast<int>(value))] += weight;
      if (!variable.isContinuous()) continue;
      sums[variable.firstSlot + 1] += weight * value;
      sums[variable.firstSlot + 2] += weight * value * value;
    }
  }

  MixturePrior prior_;
};

}  // namespace

std::shared_ptr<const CentreModel> makeMixtureModel(std::shared_ptr<const MixedSpace> space,
                                                    MixturePrior prior) {
  return std::make_shared<MixtureModel>(std::move(space), prior);
}

}  // namespace formicarium
