#include "cluster/methods/fkm.hpp"

#include "cluster/kernels/memberships.hpp"
#include "cluster/methods/common_settings.hpp"

namespace formicarium {

FuzzyKModes::FuzzyKModes(std::shared_ptr<const ClusterSetup> given)
    : Clonable(std::move(given)),
      kernel_(std::make_shared<ModeKernel>(getSpace().categories, clusterCount(), getSetup().alpha)) {}

AlternatingRun::Updated FuzzyKModes::initialise(const std::string& /*kind*/, Random random) {
  FittedModes fit = kernel_->drawAll(random).fitModes(getCategories());
  return {{.modes = std::move(fit.modes)}, fit.cost};
}

Matrix<double> FuzzyKModes::computeMemberships(const Centres& assignedTo) const {
  if (assignedTo.count() > 0) return AlternatingRun::computeMemberships(assignedTo);
  return drawMemberships(Random(getSetup().seed), getSpace().rowCount(), clusterCount(),
                         makeIndexRange(getSpace().rowCount()));
}

AlternatingRun::Assigned FuzzyKModes::assign(const Centres& centres) {
  return acceptAssignment(kernel_->assign(centres.modes));
}

AlternatingRun::Assigned FuzzyKModes::acceptAssignment(Assignment next) {
  Assigned assigned{.cost = next.cost};
  if (getSetup().alpha == 1) {
    int moved = 0;
    for (int i = 0; i < getSize(next.labels); ++i) {
      if (getRound() == 1 || next.labels[i] != assignment_.labels[i])
        moved += static_cast<int>(getCategories().sampleWeights[i]);
    }
    assigned.moved = moved;
    assigned.converged = moved == 0;
  } else {
    assigned.converged = getRound() > 1 && !isCostImprovement(next.cost, assignment_.cost);
  }
  assignment_ = std::move(next);
  return assigned;
}

AlternatingRun::Updated FuzzyKModes::update(const Centres& /*centres*/) {
  FittedModes fit = getCategoryWeights().fitModes(getCategories());
  Updated updated{{.modes = std::move(fit.modes)}, fit.cost};
  for (int l = 0; l < clusterCount(); ++l) {
    if (getCategoryWeights().getTotal(l) == 0) updated.empty.push_back(l);
  }
  return updated;
}

std::size_t FuzzyKModes::byteCount() const {
  return getAlternatingByteCount() + getCategoryWeights().byteCount() +
         assignment_.labels.size() * sizeof(std::uint16_t);
}

ClusterMethod makeFuzzyKModesMethod() {
  using namespace clustering;
  return {
      {.id = "fkm",
       .label = "Fuzzy k-modes",
       .summary = "Shares each row among k modes, and improves memberships and modes in turn until the cost "
                  "stops falling.",
       .source = "Huang and Ng 1999",
       .settings = {makeKSetting(), makeAlphaSetting("1.2"),
                    makeStartSetting({{"random", "Random rows"}, {"memberships", "Random memberships"}}),
                    makeStartRowsSetting(), makeIterationsSetting("300"), makeTiesSetting(),
                    makeBinsSetting(), makeSeedSetting()},
       .steps = {{"Start",
                  "The modes are k different rows, or those of random memberships. A distance is the number "
                  "of attributes that differ.",
                  fuzzyCostFormula},
                 {"Assign", "Each row is shared among the modes: the nearer a mode, the larger its share.",
                  membershipFormula},
                 {"Update",
                  "For each attribute, a mode takes the category with the most weight in its cluster.",
                  modeFormula}},
       .traits = {.fuzzy = true, .alternating = true, .objective = "mismatches"}},
      makeModesSpace,
      startMethod<FuzzyKModes>};
}

}  // namespace formicarium
