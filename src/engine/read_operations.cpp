#include <functional>

#include "data/read.hpp"
#include "data/summary.hpp"
#include "engine/bindings.hpp"
#include "engine/workspace.hpp"
#include "protocol/data.hpp"

namespace formicarium::engine {
namespace {

ReadReply storeTable(const std::string& handle, const std::function<Table()>& make) {
  try {
    const auto table = std::make_shared<const Table>(make());
    storeObject<const Table>(handle, table);
    return {.summary = summariseTable(*table)};
  } catch (const ReadError& error) {
    return {.failure = ReadFailure{error.diagnostic, error.remedies}};
  }
}

/// Decoding the request is the check.
Done checkReadOptions(const CheckReadOptions& /*request*/) { return {}; }

ReadReply handleRead(Read request) {
  return storeTable(request.handle, [&] {
    return readTable(std::move(request.bytes), request.options, reportProgress, request.workbook);
  });
}

ReadReply changeRoles(const ChangeRoles& request) {
  return storeTable(request.handle,
                    [&] { return reassignRoles(*getObject<const Table>(request.table), request.options); });
}

}  // namespace

EMSCRIPTEN_BINDINGS(read) {
  bindOperation<checkReadOptions>();
  bindOperation<handleRead>();
  bindOperation<changeRoles>();
}

}  // namespace formicarium::engine
