#include "ui/platform/worker_client.hpp"

#include <map>

namespace formicarium::ui {
namespace {

/// The token of the client that owns each worker.
std::map<std::string, int> ownerTokenByWorker;

}  // namespace

struct WorkerClient::State {
  int pendingCount = 0;
};

WorkerClient::WorkerClient(std::string worker, browser::Failure failed)
    : worker_(std::move(worker)), failed_(std::move(failed)), ownerToken_(++ownerTokenByWorker[worker_]) {
  cancelRequests();
}

WorkerClient::~WorkerClient() { cancelRequests(); }

void WorkerClient::cancelRequests() {
  state_ = std::make_shared<State>();
  if (ownerTokenByWorker[worker_] == ownerToken_) browser::call<service::CancelWorkerRequests>(worker_);
}

bool WorkerClient::isBusy() const { return state_->pendingCount > 0; }

double WorkerClient::getProgress() const { return browser::call<service::GetWorkerProgress>(worker_); }

void WorkerClient::send(const char* operation, const browser::val& request,
                        std::function<void(const browser::val&)> done, browser::Failure failed) {
  if (ownerTokenByWorker[worker_] != ownerToken_) return;
  ++state_->pendingCount;
  // A callback can destroy this client, so no member is accessed after one.
  const auto isStillPending = [this, weak = std::weak_ptr(state_)] {
    if (weak.expired() || ownerTokenByWorker[worker_] != ownerToken_) return false;
    --state_->pendingCount;
    return true;
  };
  browser::await<service::SendWorkerRequest<browser::val>>(
      {worker_, operation, request},
      [isStillPending, done = std::move(done)](const browser::val& reply) {
        if (isStillPending()) done(reply);
      },
      [isStillPending, failed = failed ? std::move(failed) : failed_](const std::string& message) {
        if (isStillPending()) failed(message);
      });
}

}  // namespace formicarium::ui
