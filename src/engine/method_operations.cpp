#include "classify/classifier.hpp"
#include "cluster/methods/methods.hpp"
#include "engine/bindings.hpp"
#include "protocol/common.hpp"
#include "select/methods.hpp"

namespace formicarium::engine {
namespace {

std::vector<MethodSpec> listMethods(const ListMethods& /*request*/) {
  std::vector<MethodSpec> specs;
  for (const auto& method : getClusterMethods()) specs.push_back(method.spec);
  for (const auto& method : getSelectMethods()) specs.push_back(method.spec);
  for (const auto& method : getClassifiers()) specs.push_back(method.spec);
  return specs;
}

SettingValues resolveSettings(const ResolveSettings& request) {
  struct Entry {
    MethodSpec spec;
  };
  std::vector<Entry> table;
  for (MethodSpec& spec : listMethods({})) table.push_back({std::move(spec)});
  return Settings(findMethod(table, request.method, "method").spec, request.settings).getValues();
}

}  // namespace

EMSCRIPTEN_BINDINGS(methods) {
  bindOperation<listMethods>();
  bindOperation<resolveSettings>();
}

}  // namespace formicarium::engine
