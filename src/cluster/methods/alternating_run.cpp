#include "cluster/methods/alternating_run.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "base/text_format.hpp"

namespace formicarium {

AlternatingRun::AlternatingRun(std::shared_ptr<const ClusterSetup> given)
    : ClusterRun(std::move(given)), iterations_(getSetup().settings.getInteger("iterations")) {}

std::span<const ClusterPhase> AlternatingRun::getPhaseCycle() const {
  static constexpr std::array phases{ClusterPhase::assign, ClusterPhase::update};
  return phases;
}

double AlternatingRun::getProgress() const {
  constexpr double typicalRounds = 10;
  return isDone() ? 1 : std::max(getRound() / (getRound() + typicalRounds), getRound() / (iterations_ + 2.0));
}

bool AlternatingRun::advance() {
  if (getPhase() == ClusterPhase::start) return begin();
  if (getPhase() == ClusterPhase::assign) {
    assignRows();
  } else {
    updateCentres();
  }
  if (isDone()) checkCollapse(centres_);
  return true;
}

bool AlternatingRun::begin() {
  const std::string& kind = getSetup().settings.getText("start");
  Random random(getSetup().seed);
  if (getSetup().givenStart) {
    centres_ = *getSetup().givenStart;
  } else if (kind == "random") {
    centres_ = getSpace().model->makeCentresAtRows(drawDistinctRows(getSpace(), clusterCount(), random));
  } else if (kind == "kmeans++") {
    if (!kMeansPlusPlus_) kMeansPlusPlus_.emplace(random, 2 + static_cast<int>(std::log(clusterCount())));
    while (getSize(kMeansPlusPlus_->getRows()) < clusterCount()) {
      if (isStepBudgetExhausted()) return false;
      addEvaluations((kMeansPlusPlus_->getRows().empty() ? 1.0 : kMeansPlusPlus_->trialCount()) /
                     clusterCount());
      kMeansPlusPlus_->addRow(getSpace());
    }
    centres_ = getSpace().model->makeCentresAtRows(kMeansPlusPlus_->getRows());
    kMeansPlusPlus_.reset();
  } else {
    Updated first = initialise(kind, random);
    centres_ = std::move(first.centres);
    addEvaluations(1);
    if (std::isfinite(first.cost)) recordCost(first.cost);
  }
  return true;
}

void AlternatingRun::assignRows() {
  const Assigned assigned = assign(centres_);
  assignedTo_ = centres_;
  moved_ = assigned.moved;
  addEvaluations(1);
  recordCost(assigned.cost);
  converged_ = assigned.converged && !reseeded_;
  if (converged_ || getRound() > iterations_) stop();
}

void AlternatingRun::updateCentres() {
  Updated updated = update(centres_);
  if (getRound() == 1 && getSetup().givenStart) {
    // Equal fuzzy centres share their rows, so neither is empty, but they would never part.
    for (const std::vector<int>& equal : findCoincidingCentres(getSpace(), centres_, 1)) {
      for (const int cluster : std::span(equal).subspan(1)) {
        if (std::ranges::count(updated.empty, cluster) == 0) updated.empty.push_back(cluster);
      }
    }
  }
  reseeded_ = !updated.empty.empty();
  for (ClusterNote& note : reseedCentres(getSpace(), updated.centres, updated.empty))
    addEvent(std::move(note));
  converged_ = !reseeded_ && getSpace().model->isFixedPoint(centres_, updated.centres);
  centres_ = std::move(updated.centres);
  recordCost(updated.cost);
  if (converged_) stop();
}

void AlternatingRun::recordCost(double cost) {
  cost_ = cost;
  recordCostIfLower(cost);
}

Matrix<double> AlternatingRun::computeMemberships(const Centres& assignedTo) const {
  return getSpace().model->computeMemberships(
      getSpace().model->computeDistances(assignedTo, makeIndexRange(getSpace().rowCount())),
      getSetup().alpha);
}

Clustering AlternatingRun::getBestClustering() const {
  return makeClustering(centres_, std::isfinite(cost_) ? computeMemberships(assignedTo_) : Matrix<double>{},
                        cost_);
}

std::vector<ClusterNote> AlternatingRun::getRemarks() const {
  if (!isDone() || converged_) return {};
  return {{ClusterNoteKind::unconverged,
           fmt::format("Stopped after {} without converging. Raise iterations to go on.",
                       formatCount(iterations_, "iteration"))}};
}

std::size_t AlternatingRun::getAlternatingByteCount() const {
  return getBaseByteCount() +
         2 * (centres_.modes.byteCount() + centres_.means.byteCount() + centres_.matchCosts.byteCount()) +
         (kMeansPlusPlus_ ? kMeansPlusPlus_->byteCount() : 0);
}

}  // namespace formicarium
