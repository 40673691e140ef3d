#include "cluster/methods/kmodes.hpp"

#include <algorithm>
#include <cmath>

#include "cluster/methods/common_settings.hpp"
#include "cluster/methods/fkm.hpp"
#include "cluster/model/modes_model.hpp"

namespace formicarium {
namespace {

class KModes final : public Clonable<KModes, FuzzyKModes> {
 public:
  using Clonable::Clonable;
  bool hasAdaptiveDistance() const override {
    return getSetup().settings.getText("dissimilarity") == "frequency";
  }

 private:
  Updated initialise(const std::string& kind, Random random) override {
    const std::vector<int> rows = kind == "cao" ? selectCaoRows(getCategories(), clusterCount())
                                                : selectHuangRows(getCategories(), clusterCount(), random);
    return {getSpace().model->makeCentresAtRows(rows), INFINITY};
  }

  Assigned assign(const Centres& centres) override {
    return centres.matchCosts.rows == 0 ? FuzzyKModes::assign(centres)
                                        : acceptAssignment(assignByFrequency(centres));
  }

  Assignment assignByFrequency(const Centres& centres) const {
    const Matrix<double> distances = computeModeDistances(getCategories().patterns, centres);
    Assignment assignment;
    for (int i = 0; i < distances.rows; ++i) {
      const auto nearest = std::ranges::min_element(distances[i]);
      assignment.labels.push_back(static_cast<std::uint16_t>(nearest - distances[i].begin()));
      assignment.cost += getCategories().sampleWeights[i] * *nearest;
    }
    assignment.weights = CategoryWeights(getCategories(), clusterCount(), assignment.labels);
    return assignment;
  }

  Updated update(const Centres& centres) override {
    Updated updated = FuzzyKModes::update(centres);
    if (hasAdaptiveDistance()) computeMatchCosts(updated);
    return updated;
  }

  /// A match costs 1 less the category's share of the cluster.
  void computeMatchCosts(Updated& updated) const {
    const Modes& modes = updated.centres.modes;
    Matrix<double>& costs = updated.centres.matchCosts =
        Matrix<double>::makeFilled(clusterCount(), modes.columns);
    for (int l = 0; l < clusterCount(); ++l) {
      for (int j = 0; j < modes.columns && getCategoryWeights().getTotal(l) > 0; ++j) {
        const double matches = getCategoryWeights().getWeight(l, getCategories().firstSlot[j] + modes[l][j]);
        costs[l][j] = 1 - matches / getCategoryWeights().getTotal(l);
        updated.cost += matches * costs[l][j];
      }
    }
  }
};

}  // namespace

ClusterMethod makeKModesMethod() {
  using namespace clustering;
  const SettingSpec dissimilarity{
      .id = "dissimilarity",
      .label = "Dissimilarity",
      .help = "With frequencies, even a match costs something: 1 less the category's share of the cluster.",
      .kind = SettingKind::choice,
      .initial = "matching",
      .choices = {{"matching", "Count mismatches"}, {"frequency", "Weigh by frequency"}},
      .primary = true};
  return {
      {.id = "kmodes",
       .label = "k-modes",
       .summary = "k-means for categories: each row joins its nearest mode, and each mode takes its rows' "
                  "commonest categories.",
       .source = "Huang 1998",
       .settings = {makeKSetting(),
                    makeStartSetting({{"huang", "By frequency (Huang)"},
                                      {"cao", "By density (Cao)"},
                                      {"random", "Random rows"}}),
                    dissimilarity, makeStartRowsSetting(), makeIterationsSetting("300"), makeBinsSetting(),
                    makeSeedSetting()},
       .steps = {{"Start",
                  "The modes are k different rows. A distance is the number of attributes that differ.",
                  "F = Σ_{i} d(x_{i}, z_{label(i)})"},
                 {"Assign", "Each row joins its nearest mode.", "label(i) = argmin_{l} d(x_{i}, z_{l})"},
                 {"Update", "For each attribute, a mode takes the commonest category in its cluster.", ""}},
       .traits = {.alternating = true, .objective = "mismatches"}},
      makeModesSpace,
      startMethod<KModes>};
}

}  // namespace formicarium
