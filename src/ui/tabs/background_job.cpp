#include "ui/tabs/background_job.hpp"

namespace formicarium::ui {

BackgroundJob::BackgroundJob(const char* name, double sliceMilliseconds)
    : client_(name, [this](const std::string& message) { failure_ = message; }),
      slice_{name, sliceMilliseconds} {}

void BackgroundJob::advance() {
  idle_ = !isComputing();
  if (idle_) return;
  client_.sendRequest(slice_, [this](RunState state) {
    fetchReport(client_, [this, state] {
      state_ = state;
      advance();
    });
  });
}

void BackgroundJob::resume() {
  stopped_ = false;
  if (idle_) advance();
}

}  // namespace formicarium::ui
