#include "cluster/methods/fcm.hpp"

#include <algorithm>

#include "cluster/kernels/fuzzy_means.hpp"
#include "cluster/methods/alternating_run.hpp"
#include "cluster/methods/common_settings.hpp"

namespace formicarium {
namespace {

class FuzzyCMeans final : public Clonable<FuzzyCMeans, AlternatingRun> {
 public:
  explicit FuzzyCMeans(std::shared_ptr<const ClusterSetup> given)
      : Clonable(std::move(given)),
        kernel_(std::make_shared<FuzzyMeansKernel>(getSetup().alpha)),
        tolerance_(getSetup().settings.getReal("tolerance")) {}

  std::size_t byteCount() const override {
    return getAlternatingByteCount() + memberships_.size() * sizeof(float) + pass_.means.byteCount();
  }

 private:
  Assigned assign(const Centres& centres) override {
    pass_ = kernel_->assign(*getSpace().points, centres.means, memberships_);
    return {.cost = pass_.cost, .converged = getRound() > 1 && pass_.largestChange < tolerance_};
  }

  Updated update(const Centres& centres) override {
    Updated updated{centres, pass_.cost};
    for (int l = 0; l < clusterCount(); ++l) {
      if (pass_.totals[l] == 0) {
        updated.empty.push_back(l);
        continue;
      }
      for (int j = 0; j < centres.means.columns; ++j) {
        const double mean = updated.centres.means[l][j] = pass_.means[l][j];
        // Moving a centre to its weighted mean saves its total weight times the square of the move.
        updated.cost -= pass_.totals[l] * (mean - centres.means[l][j]) * (mean - centres.means[l][j]);
      }
    }
    updated.cost = std::max(updated.cost, 0.0);
    return updated;
  }

  std::shared_ptr<const FuzzyMeansKernel> kernel_;
  double tolerance_;
  std::vector<float> memberships_;
  FuzzyPass pass_;
};

}  // namespace

ClusterMethod makeFuzzyCMeansMethod() {
  using namespace clustering;
  const SettingSpec tolerance{.id = "tolerance",
                              .label = "Tolerance",
                              .help = "The run has converged when no membership moves by this much.",
                              .initial = "0.00001",
                              .valid = {0, 1},
                              .slider = Range{0, 0.01}};
  return {
      {.id = "fcm",
       .label = "Fuzzy c-means",
       .summary = "k-means with shared rows: each row belongs to every cluster by degrees, and centres are "
                  "weighted means.",
       .source = "Bezdek 1981",
       .settings = {makeKSetting(), makeAlphaSetting("2", 1.0001),
                    makeStartSetting({{"kmeans++", "k-means++"}, {"random", "Random rows"}}),
                    makeScaleSetting(), makeStartRowsSetting(), makeCentresSetting(), tolerance,
                    makeIterationsSetting("300"), makeSeedSetting()},
       .steps = {{"Start",
                  "The centres are k rows, spread out by k-means++. A distance d is a squared Euclidean one.",
                  fuzzyCostFormula},
                 {"Assign",
                  "Each row is shared among the centres: the nearer a centre, the larger its share.",
                  membershipFormula},
                 {"Update", "Each centre moves to the weighted mean of all rows.",
                  "z_{l} = Σ_{i} w_{li}^{α} x_{i} / Σ_{i} w_{li}^{α}"}},
       .traits = {.fuzzy = true, .alternating = true, .objective = "squared-distances"}},
      makeMeansSpace,
      startMethod<FuzzyCMeans>};
}

}  // namespace formicarium
