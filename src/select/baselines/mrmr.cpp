#include "select/baselines/mrmr.hpp"

#include "base/indices.hpp"
#include "select/baselines/information.hpp"
#include "select/baselines/ranking.hpp"

namespace formicarium {
namespace {

class Mrmr : public Clonable<Mrmr, BaseSelector> {
 public:
  Mrmr(const std::shared_ptr<const SelectionProblem>& problem, const Settings&, int size)
      : information_(std::make_shared<const Information>(*problem)),
        size_(size),
        candidates_(makeIndexRange(problem->featureCount())),
        redundancy_(problem->featureCount()),
        criterion_(information_->getGains()) {
    // A constant feature is redundant with nothing, so it would beat every feature with a negative criterion.
    std::erase_if(candidates_, [&](int feature) { return problem->isConstant(feature); });
    for (int f = 0; f < problem->featureCount(); ++f) {
      if (problem->isConstant(f)) criterion_[f] = -2;  // Three levels share less than 2 bits.
    }
  }

  /// One pick.
  void step() override {
    const auto best = std::ranges::max_element(candidates_, [&](int a, int b) {
      return criterion_[a] < criterion_[b] - 1e-12;  // Equal tables can round apart.
    });
    const int pick = chosen_.emplace_back(*best);
    candidates_.erase(best);
    for (const int f : candidates_) {
      redundancy_[f] += information_->computeMutualInformation(f, pick);
      criterion_[f] = information_->getGains()[f] - redundancy_[f] / getSize(chosen_);
    }
  }

  bool isDone() const override { return getSize(chosen_) == size_ || candidates_.empty(); }
  double getProgress() const override { return isDone() ? 1 : 1.0 * getSize(chosen_) / size_; }
  std::size_t byteCount() const override { return criterion_.size() * (2 * sizeof(double) + sizeof(int)); }

  Selection getSelection() const override {
    return makeSelection(chosen_, criterion_, "relevance less redundancy, in bits", size_);
  }

 private:
  std::shared_ptr<const Information> information_;
  int size_;
  std::vector<int> candidates_;
  std::vector<int> chosen_;
  std::vector<double> redundancy_;  ///< Σ I(f; chosen).
  std::vector<double> criterion_;
};

}  // namespace

SelectMethod makeMrmrMethod() {
  return {
      .spec = {.id = "mrmr",
               .label = "mRMR",
               .task = Task::select,
               .summary =
                   "Adds the feature that says most about the class and least about those already chosen.",
               .source = "Peng, Long and Ding 2005",
               .settings = {makeSizeSetting()},
               .steps = {{"Cut", "Cut each feature into low, middle and high.", "μ − σ, μ + σ"},
                         {"Pick", "Take the feature with the most relevance less redundancy, and repeat.",
                          "I(f; class) − Σ_{s∈S} I(f; s) / |S|"}}},
      .start = startRun<Mrmr>};
}

}  // namespace formicarium
