#include "ui/tabs/ants/holdout_job.hpp"

#include <fmt/format.h>

namespace formicarium::ui {
namespace {

constexpr const char* handle = "worth";
constexpr double sliceMilliseconds = 120;

}  // namespace

HoldoutJob::HoldoutJob(const std::string& table, const std::string& method, const SettingValues& settings)
    : BackgroundJob(handle, sliceMilliseconds) {
  begin(StartHoldout{table, handle, method, settings});
}

void HoldoutJob::fetchReport(WorkerClient& client, std::function<void()> then) {
  client.sendRequest(ReportHoldout{handle}, [this, then = std::move(then)](HoldoutReport report) {
    report_ = std::move(report);
    then();
  });
}

std::string HoldoutJob::formatConclusion() const {
  if (getFailure()) return "This choice cannot be scored. " + *getFailure();
  if (hasScores()) return isDone() ? report_.verdict : "Not yet final. " + report_.verdict;
  return isStopped() ? "Stopped before the first split was scored."
                     : "Choosing again from training rows alone, to score the choice on the rest…";
}

SettingValues HoldoutJob::getFacts() const {
  SettingValues facts{{"verdict", formatConclusion()}};
  if (isComputing()) facts["state"] = "working";
  if (!hasScores()) return facts;
  facts["majority"] = fmt::format("{:.1f}%", report_.majority.accuracy.mean);
  for (const ClassifierHoldout& classifier : report_.classifiers) {
    facts[classifier.id + " chosen"] = fmt::format("{:.1f}%", classifier.chosen.accuracy.mean);
    facts[classifier.id + " all"] = fmt::format("{:.1f}%", classifier.all.accuracy.mean);
    facts[classifier.id + " random"] = fmt::format("{:.1f}%", classifier.random.accuracy.mean);
  }
  return facts;
}

}  // namespace formicarium::ui
