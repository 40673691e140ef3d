#include "cluster/model/prototypes_model.hpp"

#include <fmt/format.h>

#include <cmath>

#include "cluster/model/mixed_model.hpp"

namespace formicarium {
namespace {

double computeDefaultGamma(const MixedSpace& space) {
  double deviationSum = 0;
  int count = 0;
  for (int j = 0; j < space.variableCount(); ++j) {
    if (!space.variables[j].isContinuous()) continue;
    double scatter = 0;
    for (int row = 0; row < space.rowCount(); ++row)
      scatter += std::pow(space.values[row][j] - space.fillValues[j], 2);
    deviationSum += std::sqrt(scatter / space.rowCount());
    ++count;
  }
  return deviationSum > 0 ? deviationSum / count / 2 : 1;
}

class PrototypesModel final : public MixedModel {
 public:
  PrototypesModel(std::shared_ptr<const MixedSpace> space, double gamma)
      : MixedModel(std::move(space)), gamma_(gamma > 0 ? gamma : computeDefaultGamma(getSpace())) {
    for (int j = 0; j < getColumnCount(); ++j)
      (getSpace().variables[j].isContinuous() ? continuousColumns_ : nominalColumns_).push_back(j);
  }

  CentreDescription getDescription() const override {
    constexpr const char* updateRule =
        "takes its rows' mean in every numeric column and their commonest category in the others";
    return {.noun = "prototype",
            .title = "Prototypes",
            .help = "Each cluster's centre: a mean for every numeric column, and a category for every other.",
            .distanceTitle = fmt::format("Squared distances + {:.3g} × mismatches", gamma_),
            .profileHelp =
                "The columns whose distribution in the cluster differs most from that of the other rows.",
            .hardUpdateRule = updateRule,
            .fuzzyUpdateRule = updateRule,
            .plotsColumns = hasPlottableColumns()};
  }
  std::string getEncodingKey() const override {
    return fmt::format("{} {}", getSpace().encoding == NumberEncoding::raw ? "none" : "z", gamma_);
  }
  double estimateBytes(int k) const override {
    return 1.0 * getSpace().values.byteCount() + 8.0 * getSpace().slotCount * k;
  }

  Matrix<double> computeCentreDistances(const Centres& centres) const override {
    return computeValueDistances(centres, centres.means, makeIndexRange(centres.count()));
  }

  Centres makeCentresAtRows(std::span<const int> rows) const override {
    auto prototypes = Matrix<double>::makeFilled(getSize(rows), getColumnCount());
    for (int l = 0; l < prototypes.rows; ++l)
      std::ranges::copy(getSpace().values[rows[l]], prototypes[l].begin());
    return {.means = std::move(prototypes)};
  }

  Centres fitCentres(const Matrix<double>& memberships, double /*alpha*/) const override {
    const MixedSpace& space = getSpace();
    auto sums = Matrix<double>::makeFilled(memberships.columns, space.slotCount);
    const std::vector<int> labels = computeArgmaxLabels(memberships);
    for (int row = 0; row < memberships.rows; ++row) {
      const std::span<double> sum = sums[labels[row]];
      ++sum[0];
      for (const int j : continuousColumns_) sum[space.variables[j].firstSlot] += space.values[row][j];
      for (const int j : nominalColumns_)
        ++sum[space.variables[j].firstSlot + static_cast<int>(space.values[row][j])];
    }
    auto prototypes = Matrix<double>::makeFilled(sums.rows, getColumnCount());
    for (int l = 0; l < sums.rows; ++l) {
      for (const int j : continuousColumns_)
        prototypes[l][j] = sums[l][space.variables[j].firstSlot] / std::max(sums[l][0], 1.0);
      for (const int j : nominalColumns_) {
        const auto counts = sums[l].subspan(space.variables[j].firstSlot, space.variables[j].levelCount());
        prototypes[l][j] = static_cast<double>(std::ranges::max_element(counts) - counts.begin());
      }
    }
    return {.means = std::move(prototypes)};
  }

  std::string formatCentreEntry(const Centres& centres, int cluster, int column) const override {
    return getSpace().variables[column].formatValue(centres.means[cluster][column]);
  }

  void explainDistances(const Centres& centres, int row, RowArithmetic& arithmetic) const override {
    for (int j = 0; j < getColumnCount(); ++j) {
      const MixedVariable& variable = getSpace().variables[j];
      const double value = getSpace().values[row][j];
      arithmetic.values.push_back(variable.formatValue(value));
      for (int l = 0; l < centres.count(); ++l) {
        const double difference = value - centres.means[l][j];
        arithmetic.parts[l][j] =
            variable.isContinuous() ? difference * difference : gamma_ * (difference != 0);
      }
    }
  }

 private:
  Marginal getMarginal(const Centres& centres, int cluster, int column) const override {
    const MixedVariable& variable = getSpace().variables[column];
    if (variable.isContinuous()) return {.mean = centres.means[cluster][column]};
    Marginal marginal{.shares = std::vector<double>(variable.levelCount())};
    marginal.shares[static_cast<int>(centres.means[cluster][column])] = 1;
    return marginal;
  }

  Matrix<double> computeValueDistances(const Centres& centres, const Matrix<double>& values,
                                       std::span<const int> rows) const override {
    auto distances = Matrix<double>::makeFilled(getSize(rows), centres.count());
    for (int i = 0; i < distances.rows; ++i) {
      const std::span<const double> row = values[rows[i]];
      for (int l = 0; l < distances.columns; ++l) {
        const std::span<const double> prototype = centres.means[l];
        double squaredDistance = 0;
        int mismatchCount = 0;
        for (const int j : continuousColumns_)
          squaredDistance += (row[j] - prototype[j]) * (row[j] - prototype[j]);
        for (const int j : nominalColumns_) mismatchCount += row[j] != prototype[j];
        distances[i][l] = squaredDistance + gamma_ * mismatchCount;
      }
    }
    return distances;
  }

  double gamma_;
  std::vector<int> continuousColumns_;
  std::vector<int> nominalColumns_;
};

}  // namespace

std::shared_ptr<const CentreModel> makePrototypesModel(std::shared_ptr<const MixedSpace> space,
                                                       double gamma) {
  return std::make_shared<PrototypesModel>(std::move(space), gamma);
}

}  // namespace formicarium
