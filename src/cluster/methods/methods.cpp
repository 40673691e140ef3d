#include "cluster/methods/methods.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <magic_enum/magic_enum.hpp>

#include "cluster/methods/choose_k.hpp"
#include "cluster/methods/fcm.hpp"
#include "cluster/methods/fkm.hpp"
#include "cluster/methods/gfkm.hpp"
#include "cluster/methods/gfkm_plus.hpp"
#include "cluster/methods/gka.hpp"
#include "cluster/methods/glca.hpp"
#include "cluster/methods/kmeans.hpp"
#include "cluster/methods/kmodes.hpp"
#include "cluster/methods/kprototypes.hpp"
#include "cluster/methods/lca.hpp"
#include "cluster/methods/tabu.hpp"
#include "data/table_kind.hpp"

namespace formicarium {
namespace {

int resolveK(const ClusterProblem& problem, const ClusterMethod& method, ClusterSetup& setup) {
  const int maxCount = std::min(getSize(setup.space.getDistinctRows()), maxClusters);
  int k = setup.settings.getInteger("k");
  if (setup.givenStart) {
    if (k != 0 && k != setup.givenStart->count()) {
      throwInputError("startCountMismatch",
                      "k is {}, but the start has {}. Give one for each cluster, or leave k automatic.", k,
                      formatCount(setup.givenStart->count(), "centre"));
    }
    k = setup.givenStart->count();
  }
  if (k > maxCount) {
    throwInputError("tooManyClusters",
                    "k = {} is too many: the method sees {} in this table. The largest possible k is {}.", k,
                    formatCount(getSize(setup.space.getDistinctRows()), "distinct row"), maxCount);
  }
  if (k > 0) return k;
  const Column* classes = setup.space.table->findColumnByRole(Role::class_);
  if (classes && classes->categories.size() > 1) return std::min(getSize(classes->categories), maxCount);
  if (method.hasCriterion) {
    ChosenK chosen = chooseK(problem, method, setup.settings.getValues());
    setup.notes.push_back({ClusterNoteKind::automaticK, std::move(chosen.reason)});
    return std::min(chosen.k, maxCount);
  }
  k = std::min(2, maxCount);
  setup.notes.push_back(
      {ClusterNoteKind::automaticK,
       fmt::format("There are no classes to take k from, so it is {}. A sweep over k helps to choose.", k)});
  return k;
}

void requireRunMemory(const ClusterSetup& setup) {
  const ClusterSpace& space = setup.space;
  const double chromosomeCount =
      setup.traits.hasPopulation() ? 2.0 * setup.settings.getInteger("population") : 0;
  const double chromosomeBytes =
      space.model->estimateCentresBytes(setup.k) +
      (setup.traits.chromosome == ChromosomeEncoding::labels ? 2.0 * space.rowCount() : 0);
  requireMemory(32.0 * space.rowCount() * setup.k + chromosomeCount * chromosomeBytes +
                    space.model->estimateBytes(setup.k),
                fmt::format("Finding {} in this table", formatCount(setup.k, "cluster")),
                "Use a smaller k or population, or fewer rows.");
}

/// Throws InputError for a setting that `defaultMethod` lacks and other methods have.
void requireDefaultSettings(const MethodSpec& defaultMethod, const SettingValues& values) {
  for (const auto& entry : values) {
    const auto hasSetting = [&](const MethodSpec& spec) {
      return std::ranges::count(spec.settings, entry.first, &SettingSpec::id) > 0;
    };
    std::vector<std::string> owners;
    for (const ClusterMethod& method : getClusterMethods()) {
      if (hasSetting(method.spec)) owners.push_back(method.spec.id);
    }
    if (owners.empty() || hasSetting(defaultMethod)) continue;
    throwInputError("settingNeedsMethod",
                    "The default method, {}, has no setting \"{}\". Set method to one that has it: {}.",
                    defaultMethod.id, entry.first, formatList(owners, "or"));
  }
}

}  // namespace

const std::vector<ClusterMethod>& getClusterMethods() {
  static const std::vector<ClusterMethod> methods{makeGeneticLatentClassMethod(),
                                                  makeLatentClassMethod(),
                                                  makeKPrototypesMethod(),
                                                  makeGeneticFuzzyKModesPlusMethod(),
                                                  makeGeneticFuzzyKModesMethod(),
                                                  makeFuzzyKModesMethod(),
                                                  makeKModesMethod(),
                                                  makeTabuSearchMethod(),
                                                  makeKMeansMethod(),
                                                  makeFuzzyCMeansMethod(),
                                                  makeGeneticKMeansMethod()};
  return methods;
}

std::string getDefaultClusterMethod(const Table& table) {
  const std::string_view kind = magic_enum::enum_name(inferTableKind(table));
  return std::ranges::find_if(getClusterMethods(),
                              [&](const ClusterMethod& method) {
                                return std::ranges::count(method.spec.traits.defaultFor, kind) > 0;
                              })
      ->spec.id;
}

const ClusterMethod& findClusterMethod(const Table& table, std::string_view id) {
  return findMethod(getClusterMethods(), id.empty() ? getDefaultClusterMethod(table) : std::string(id),
                    "clustering method");
}

std::unique_ptr<ClusterRun> startClustering(const ClusterProblem& problem, std::string_view id,
                                            const SettingValues& values) {
  const ClusterMethod& method = findClusterMethod(problem.getTable(), id);
  if (id.empty()) requireDefaultSettings(method.spec, values);
  return startClustering(problem, method, values);
}

std::unique_ptr<ClusterRun> startClustering(const ClusterProblem& problem, const ClusterMethod& method,
                                            const SettingValues& values) {
  const Settings settings(method.spec, values);
  if (problem.getTable().rows == 0 || !problem.getTable().findColumnByRole(Role::feature)) {
    throwInputError("nothingToCluster",
                    "There is nothing to cluster: the table needs a row, and a column that is a feature.");
  }
  ClusterSetup setup{.space = method.makeSpace(problem, settings),
                     .method = method.spec.id,
                     .traits = method.spec.traits,
                     .steps = method.spec.steps,
                     .settings = settings,
                     .seed = settings.getSeed()};
  if (settings.contains("alpha")) setup.alpha = settings.getReal("alpha");
  if (settings.contains("ties") && settings.getText("ties") == "similar") setup.ties = TieRule::similar;
  for (std::string& sentence : setup.space.model->getPreparationNotes()) {
    setup.notes.push_back({ClusterNoteKind::preparation, std::move(sentence)});
  }
  setup.givenStart = parseGivenStart(setup.space, settings);
  setup.k = resolveK(problem, method, setup);
  SettingValues resolved = settings.getValues();
  resolved["k"] = fmt::format("{}", setup.k);
  setup.settings = Settings(method.spec, resolved);
  requireRunMemory(setup);
  return method.start(std::make_shared<const ClusterSetup>(std::move(setup)));
}

}  // namespace formicarium
