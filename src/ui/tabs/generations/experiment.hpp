#pragma once

#include <memory>
#include <string>

#include "protocol/cluster_analysis.hpp"
#include "ui/tabs/background_job.hpp"
#include "ui/tabs/run_tab.hpp"

namespace formicarium::ui {

/// A batch of runs in a separate worker, with incremental reports: a race or a sweep over k.
class Experiment : public BackgroundJob {
 public:
  Experiment() : BackgroundJob(handle, sliceMilliseconds) {}

  virtual void drawMainView(Rect box) = 0;
  virtual void drawDetails(Panel& panel) = 0;
  virtual std::string formatCaption() const = 0;
  virtual Facts getFacts() const = 0;

 protected:
  /// The engine handle, and the worker's name.
  static constexpr const char* handle = "experiment";

 private:
  static constexpr double sliceMilliseconds = 200;
};

/// The settings "lanes" and "budget".
const std::vector<SettingSpec>& getRaceChoices();

/// Returns the lanes for the value `id` of the setting "lanes".
std::vector<RaceEntry> getRaceLanes(const std::string& id);

/// `settings` contains the race's choices; the other values apply to every lane that has the setting.
std::unique_ptr<Experiment> startRace(const std::string& table, const SettingValues& settings);

/// `useK` receives the k that the user selects, with its best run.
std::unique_ptr<Experiment> startSweep(const DataSet& data, const Setup& setup,
                                       std::function<void(const SweepPoint&)> useK);

}  // namespace formicarium::ui
