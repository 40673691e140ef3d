#include "ui/state/cluster_names.hpp"

#include <algorithm>
#include <utility>

#include "ui/state/store.hpp"

namespace formicarium::ui {
namespace {

NamedClustering makeKey(const Setup& setup, const std::string& cost) {
  return {setup.data, setup.method, Settings(*findMethodSpec(setup.method), setup.settings).getValues(),
          cost};
}

bool isSameResult(const NamedClustering& a, const NamedClustering& b) {
  return a.dataSetId == b.dataSetId && a.method == b.method && a.settings == b.settings &&
         (a.cost.empty() || b.cost.empty() || a.cost == b.cost);
}

}  // namespace

std::vector<std::string> getClusterNames(const Setup& setup, const std::string& cost) {
  const NamedClustering key = makeKey(setup, cost);
  std::vector<std::string> names;
  for (const NamedClustering& named : getState().namedClusterings) {
    if (isSameResult(named, key)) names = named.names;
  }
  return names;
}

void setClusterNames(const Setup& setup, const std::string& cost, std::vector<std::string> names) {
  std::vector<NamedClustering>& entries = getMutableState().namedClusterings;
  NamedClustering entry = makeKey(setup, cost);
  std::erase_if(entries, [&](const NamedClustering& named) { return isSameResult(named, entry); });
  if (std::ranges::all_of(names, [](const std::string& name) { return name.empty(); })) return;
  entry.names = std::move(names);
  entries.push_back(std::move(entry));
}

}  // namespace formicarium::ui
