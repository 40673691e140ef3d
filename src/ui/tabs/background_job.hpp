#pragma once

#include <functional>
#include <optional>
#include <string>

#include "ui/platform/worker_client.hpp"

namespace formicarium::ui {

/// A long computation in a separate worker. It runs in time slices and reports after each, so that it can
/// show progress and be stopped.
class BackgroundJob {
 public:
  virtual ~BackgroundJob() = default;

  bool isDone() const { return state_.done; }
  bool isComputing() const { return !isDone() && !stopped_ && !failure_; }
  bool isStopped() const { return stopped_ && !isDone(); }
  double getProgress() const { return state_.progress; }
  const std::optional<std::string>& getFailure() const { return failure_; }
  void stop() { stopped_ = true; }
  void resume();

 protected:
  /// `name` is both the worker's name and the engine handle.
  BackgroundJob(const char* name, double sliceMilliseconds);

  template <class Request>
  void begin(const Request& request) {
    client_.sendRequest(request, [this](Done) { advance(); });
  }

  /// Requests the current report from `client`, and calls `then` after the reply.
  virtual void fetchReport(WorkerClient& client, std::function<void()> then) = 0;

 private:
  void advance();

  WorkerClient client_;
  StepRun slice_;
  RunState state_;
  std::optional<std::string> failure_;
  bool stopped_ = false;
  bool idle_ = false;
};

}  // namespace formicarium::ui
