#pragma once

#include <utility>

#include "protocol/cluster_analysis.hpp"
#include "ui/tabs/background_job.hpp"

namespace formicarium::ui {

/// Repeats a run in a separate worker, and tests the stability of its clusters.
class StabilityJob : public BackgroundJob {
 public:
  StabilityJob(const std::string& table, const std::string& method, const SettingValues& settings)
      : BackgroundJob(handle, sliceMilliseconds) {
    begin(StartStability{.run = handle, .table = table, .method = method, .settings = settings});
  }

  const StabilityReport& getReport() const { return report_; }

 private:
  static constexpr const char* handle = "stability";
  static constexpr double sliceMilliseconds = 200;

  void fetchReport(WorkerClient& client, std::function<void()> then) override {
    client.sendRequest(ReportStability{handle}, [this, then = std::move(then)](StabilityReport report) {
      report_ = std::move(report);
      then();
    });
  }

  StabilityReport report_;
};

}  // namespace formicarium::ui
