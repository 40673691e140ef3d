#include "engine/workspace.hpp"

#include <map>

namespace formicarium::engine {
namespace {

std::map<std::string, std::any>& getObjects() {
  static std::map<std::string, std::any> objects;
  return objects;
}

}  // namespace

void storeAny(const std::string& handle, std::any item) { getObjects()[handle] = std::move(item); }

const std::any* findAny(const std::string& handle) {
  const auto found = getObjects().find(handle);
  return found == getObjects().end() ? nullptr : &found->second;
}

void releaseObject(const std::string& handle) { getObjects().erase(handle); }

}  // namespace formicarium::engine
