#include "ui/state/catalogue.hpp"

#include <algorithm>

#include "protocol/select.hpp"

namespace formicarium::ui {
namespace {

template <class Item>
const Item* findById(const std::vector<Item>& items, std::string_view id) {
  const auto found = std::ranges::find(items, id, &Item::id);
  return found == items.end() ? nullptr : &*found;
}

}  // namespace

const DataSet* Catalogue::findDataSet(std::string_view id) const { return findById(dataSets, id); }
const MethodSpec* Catalogue::findMethod(std::string_view id) const { return findById(methods, id); }

const DataSet* Catalogue::findUserTable(std::string_view preferredId) const {
  if (const DataSet* preferred = findDataSet(preferredId); preferred && preferred->own) return preferred;
  return !dataSets.empty() && dataSets.back().own ? &dataSets.back() : nullptr;
}

std::string Catalogue::getDefaultMethod(Task task, const DataSet& data) const {
  if (task == Task::select) return std::string(defaultSelector);
  const auto isDefault = [&](const MethodSpec& method) {
    return method.task == task && std::ranges::count(method.traits.defaultFor, data.kind) > 0;
  };
  return std::ranges::find_if(methods, isDefault)->id;
}

}  // namespace formicarium::ui
