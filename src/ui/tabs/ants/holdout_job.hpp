#pragma once

#include <string>

#include "protocol/holdout.hpp"
#include "ui/tabs/background_job.hpp"

namespace formicarium::ui {

/// Runs the hold-out evaluation split by split in a separate worker, so that playback stays responsive.
class HoldoutJob : public BackgroundJob {
 public:
  HoldoutJob(const std::string& table, const std::string& method, const SettingValues& settings);

  const HoldoutReport& getReport() const { return report_; }
  /// True once a split has been scored.
  bool hasScores() const { return !report_.verdict.empty(); }

  /// Returns the current conclusion in one sentence, or the reason why there is none.
  std::string formatConclusion() const;
  SettingValues getFacts() const;

 private:
  void fetchReport(WorkerClient& client, std::function<void()> then) override;

  HoldoutReport report_;
};

}  // namespace formicarium::ui
