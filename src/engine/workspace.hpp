#pragma once

#include <any>
#include <memory>
#include <string>
#include <utility>

#include "base/error.hpp"

// What the engine holds between requests, under the handles that its caller chose.

namespace formicarium::engine {

/// Keeps `item` under `handle`, in place of whatever was there.
void storeAny(const std::string& handle, std::any item);
const std::any* findAny(const std::string& handle);
void releaseObject(const std::string& handle);

/// Name `T` as it will be asked for: a table is kept as `const Table`, and any run as `Run`.
template <class T>
void storeObject(const std::string& handle, std::type_identity_t<std::shared_ptr<T>> item) {
  storeAny(handle, std::move(item));
}

/// What `storeObject<T>` put under `handle`, or null.
template <class T>
std::shared_ptr<T> findObject(const std::string& handle) {
  const auto* item = std::any_cast<std::shared_ptr<T>>(findAny(handle));
  return item ? *item : nullptr;
}

template <class T>
std::shared_ptr<T> getObject(const std::string& handle) {
  std::shared_ptr<T> item = findObject<T>(handle);
  if (!item)
    throwInputError("unknownHandle", "\"{}\" has been closed, or is not the right kind of thing here.",
                    handle);
  return item;
}

}  // namespace formicarium::engine
