#include "engine/bindings.hpp"
#include "engine/cluster_handles.hpp"
#include "export/cluster_names.hpp"
#include "protocol/cluster_report.hpp"
#include "report/cluster_report.hpp"

namespace formicarium::engine {
namespace {

Exported handleExportReport(const ExportReport& request) {
  const std::string html = report::formatClusterReport(
      *getClusterRun(request.run),
      {request.tableName, request.version, request.clusterNames, request.runCount}, reportProgress);
  return makeSingleFileExport({"-report.html", {html.begin(), html.end()}});
}

Done handleValidateClusterNames(const ValidateClusterNames& request) {
  validateClusterNames(request.clusterNames, request.clusterCount);
  return {};
}

}  // namespace

EMSCRIPTEN_BINDINGS(clusterReport) {
  bindOperation<handleExportReport>();
  bindOperation<handleValidateClusterNames>();
}

}  // namespace formicarium::engine
