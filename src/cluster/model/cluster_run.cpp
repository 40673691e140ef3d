#include "cluster/model/cluster_run.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace formicarium {

void ClusterRun::step() {
  if (phaseComplete_) {
    phaseIndex_ = (phaseIndex_ + 1) % getSize(getPhaseCycle());
    if (phaseIndex_ == 0) ++round_;
    firstEvent_ = notes_.size();
  }
  stepWork_ = 0;
  phaseComplete_ = advance();
}

void ClusterRun::addEvaluations(double evaluations) {
  evaluations_ += evaluations;
  addStepWork(evaluations);
}

bool ClusterRun::isStepBudgetExhausted() const {
  constexpr double cellsPerStep = 5e7;  // Some tens of milliseconds.
  constexpr int rowOverhead = 16;
  const int columns = getSpace().model->getColumnCount();
  return stepWork_ * getSpace().rowCount() * (columns + rowOverhead) * std::max(clusterCount(), 4) >=
         cellsPerStep;
}

bool ClusterRun::recordCostIfLower(double cost) {
  if (!records_.empty() && !isCostImprovement(cost, records_.back().cost)) return false;
  records_.push_back({round_, evaluations_, cost});
  return true;
}

void ClusterRun::checkCollapse(const Centres& centres) {
  if (std::ranges::count(notes_, ClusterNoteKind::collapsed, &ClusterNote::kind) > 0) return;
  if (auto note = makeCollapseNote(*setup_, centres)) addEvent(std::move(*note));
}

Clustering ClusterRun::makeClustering(Centres centres, Matrix<double> memberships, double cost) const {
  Clustering clustering{getSpace(), setup_->alpha, setup_->ties, std::move(centres), std::move(memberships),
                        {},         cost};
  clustering.labels = getSpace().model->computeLabels(clustering);
  return clustering;
}

std::size_t ClusterRun::getBaseByteCount() const {
  return 1024 + records_.size() * sizeof(CostRecord) + notes_.size() * 4 * sizeof(ClusterNote);
}

std::string ClusterRun::getObjectiveKey() const {
  return fmt::format("{} {} {} {} {}", setup_->traits.objective, clusterCount(), setup_->alpha,
                     getSpace().model->getEncodingKey(), hasAdaptiveDistance());
}

std::optional<ClusterNote> makeCollapseNote(const ClusterSetup& setup, const Centres& centres) {
  const auto groups = findCoincidingCentres(setup.space, centres, setup.alpha);
  if (groups.empty()) return std::nullopt;
  ClusterNote note{.kind = ClusterNoteKind::collapsed};
  int different = setup.k;
  for (const std::vector<int>& group : groups) {
    note.clusters.insert(note.clusters.end(), group.begin(), group.end());
    different -= getSize(group) - 1;
  }
  const CentreModel& model = *setup.space.model;
  const bool startsFromRandomMemberships =
      setup.traits.chromosome == ChromosomeEncoding::memberships ||
      (setup.settings.contains("start") && setup.settings.getText("start") == "memberships");
  note.text = fmt::format("The {} {}s have collapsed onto {}. {}", setup.k, model.getDescription().noun,
                          different == 1 ? "one" : fmt::format("{} different ones", different),
                          model.getCollapseAdvice(startsFromRandomMemberships));
  return note;
}

}  // namespace formicarium
