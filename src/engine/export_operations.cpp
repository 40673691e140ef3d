#include <fmt/format.h>

#include "data/source.hpp"
#include "engine/bindings.hpp"
#include "engine/workspace.hpp"
#include "export/selection_export.hpp"
#include "export/table_export.hpp"
#include "protocol/export.hpp"

namespace formicarium::engine {
namespace {

ExportedFile writeRows(const WriteRows& request) { return makeRowsFile(request.rows); }

std::string hashRows(const HashRows& request) {
  const TableSource* source = getSource(*getObject<const Table>(request.table));
  if (!source) return "";
  return fmt::format("{}-{}", source->body.text.size(), std::hash<std::string_view>{}(source->body.text));
}

/// Passes a view of `chunk`, valid only during the call, to the caller's `onChunk`.
void sendChunk(std::string_view chunk) {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(chunk.data());
  emscripten::val::module_property("onChunk")(emscripten::typed_memory_view(chunk.size(), bytes));
}

ChunkSink selectSink(bool streamed) { return streamed ? sendChunk : ChunkSink(); }

Exported exportTable(const ExportTable& request) {
  return makeSingleFileExport(
      makeTableFile(*getObject<const Table>(request.table), request.format, selectSink(request.streamed)));
}

Exported exportClusters(const ExportClusters& request) {
  return makeSingleFileExport(makeClustersFile(*getObject<const Table>(request.table), request.labels,
                                               request.memberships, request.clusterNames, request.format,
                                               selectSink(request.streamed)));
}

Exported exportCentres(const ExportCentres& request) {
  return makeSingleFileExport(makeCentresFile(request.centres, request.sizes, request.clusterNames));
}

Exported exportRanking(const ExportRanking& request) {
  const auto table = getObject<const Table>(request.table);
  if (request.selection) return makeRankingExport(*table, *request.selection);
  return makeRankingExport(*table, {request.method, request.settings, reportProgress});
}

Exported exportFeatures(const ExportFeatures& request) {
  const auto table = getObject<const Table>(request.table);
  const SelectorOptions selector{request.method, request.settings, reportProgress};
  return request.allRows ? makeFeaturesExport(*table, selector, request.format)
                         : makeSplitFeaturesExport(*table, selector, request.format, request.trainShare);
}

}  // namespace

EMSCRIPTEN_BINDINGS(exports) {
  bindOperation<writeRows>();
  bindOperation<hashRows>();
  bindOperation<exportTable>();
  bindOperation<exportClusters>();
  bindOperation<exportCentres>();
  bindOperation<exportRanking>();
  bindOperation<exportFeatures>();
}

}  // namespace formicarium::engine
