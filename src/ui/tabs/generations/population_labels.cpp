#include "ui/tabs/generations/population_labels.hpp"

#include <fmt/format.h>

#include "ui/widgets/figure.hpp"

namespace formicarium::ui {

std::string formatChromosomeName(const ClusteringRef& ref) {
  return fmt::format("{} {}", ref.kind == ClusteringKind::parent ? "Parent" : "Child", ref.index + 1);
}

std::string formatPopulationLegend(const GenerationsViewState& state, int stride, bool narrow) {
  const GenerationScene& scene = state.scene;
  std::string legend =
      stride > 1 ? fmt::format("Strip: one chromosome in {}", stride) : "Strip: a chromosome";
  legend += " · Column: a row of data";
  if (getSize(scene.stripRows) < scene.rows)
    legend += fmt::format(" ({} of {})", scene.stripRows.size(), formatInteger(scene.rows));
  if (state.phase == ClusterPhase::crossover)
    return legend + " · Dashed: the mate, and the " + scene.centre.noun + "s taken from it";
  if (!narrow) legend += scene.fuzzy ? " · Colours: its memberships" : " · Colour: its cluster";
  if (state.phase == ClusterPhase::mutate && scene.centre.probabilistic)
    return legend + " · Ring: the new half of a split cluster";
  if (state.phase == ClusterPhase::mutate)
    return legend + (state.hasCentreChromosomes() ? " · Ring: the " + scene.centre.noun + " that jumped"
                                                  : " · Ring or dot: mutated");
  if (state.phase == ClusterPhase::select) return legend + " · Faded: not drawn";
  return isSavingFigure() ? legend : legend + " · Click to look inside";
}

}  // namespace formicarium::ui
