#include "engine/bindings.hpp"
#include "engine/workspace.hpp"
#include "protocol/study.hpp"
#include "study/export/export.hpp"
#include "study/fingerprint.hpp"
#include "study/job_executor.hpp"
#include "study/protocols.hpp"
#include "study/report/report.hpp"

namespace formicarium::engine {
namespace {

using namespace study;

std::vector<MethodSpec> listProtocols(const ListProtocols& /*request*/) {
  return {getProtocolSpec(Task::select), getProtocolSpec(Task::cluster)};
}

DataSetInfo describeStudyData(const DescribeStudyData& request) {
  return makeFacts(*getObject<const Table>(request.table));
}

TableCells copyTable(const CopyTable& request) {
  const auto table = getObject<const Table>(request.table);
  return {table->rows, table->columns};
}

Done storeTable(const StoreTable& request) {
  storeObject<const Table>(
      request.handle, std::make_shared<const Table>(Table{request.contents.rows, request.contents.columns}));
  return {};
}

std::vector<Job> planStudy(const PlanStudy& request) { return Plan(request.design).makeJobs(); }

JobExecutor& getExecutor(const std::string& handle) {
  if (!findObject<JobExecutor>(handle)) storeObject<JobExecutor>(handle, std::make_shared<JobExecutor>());
  return *getObject<JobExecutor>(handle);
}

std::optional<JobResult> advanceJob(const AdvanceJob& request) {
  return getExecutor(request.executorHandle)
      .advance(getObject<const Table>(request.table), request.job, request.milliseconds);
}

TrainingPart getTrainingPart(const GetTrainingPart& request) {
  return getExecutor(request.executorHandle)
      .getTrainingPart(getObject<const Table>(request.table), request.job);
}

StudySummary summariseStudy(const SummariseStudy& request) {
  return summariseResults({request.design, request.results});
}

Report reportStudy(const ReportStudy& request) { return writeReport({request.design, request.results}); }

std::vector<Split> listSplits(const ListSplits& request) {
  const Plan plan(request.design);
  if (!plan.isSelection())
    throwInputError("studyHasNoSplits", "A clustering study has no splits: every run sees every row.");
  std::vector<Split> splits;
  for (int part = 0; part < plan.splitCount(); ++part)
    splits.push_back(makeSplit(*getObject<const Table>(request.table), plan.getSplitRule(part)));
  return splits;
}

std::string formatStudy(const ExportStudy& request) {
  if (request.format == StudyFormat::splits) return formatSplitsCsv(request.design, request.splits);
  const ResultTable resultTable(request.design, request.results);
  if (request.format == StudyFormat::csv) return formatResultsCsv(resultTable);
  if (request.format == StudyFormat::scores) return formatScoresCsv(resultTable);
  const Report report = makeReportForRecord(resultTable, request.version);
  if (request.format == StudyFormat::markdown) return formatMarkdown(report);
  return request.format == StudyFormat::latex ? formatLatex(report) : formatHtml(report);
}

std::vector<std::uint8_t> exportStudy(const ExportStudy& request) {
  const std::string file = formatStudy(request);
  return {file.begin(), file.end()};
}

}  // namespace

EMSCRIPTEN_BINDINGS(study) {
  bindOperation<listProtocols>();
  bindOperation<describeStudyData>();
  bindOperation<copyTable>();
  bindOperation<storeTable>();
  bindOperation<planStudy>();
  bindOperation<advanceJob>();
  bindOperation<getTrainingPart>();
  bindOperation<summariseStudy>();
  bindOperation<reportStudy>();
  bindOperation<listSplits>();
  bindOperation<exportStudy>();
}

}  // namespace formicarium::engine
