#pragma once

#include <functional>
#include <memory>
#include <string>

#include "ui/platform/browser.hpp"

namespace formicarium::ui {

/// Sends requests to the engine in one worker, which replies in order and loads a request's `table` on
/// demand. A new client takes ownership of the named worker: the previous client's requests are cancelled,
/// and it can send no more.
class WorkerClient {
 public:
  /// `failed` receives the error message of a failed request that has no handler of its own.
  WorkerClient(std::string worker, browser::Failure failed);
  ~WorkerClient();
  WorkerClient(const WorkerClient&) = delete;
  WorkerClient& operator=(const WorkerClient&) = delete;

  template <class Request>
  void sendRequest(const Request& request, std::function<void(typename Request::Reply)> done = {},
                   browser::Failure failed = {}) {
    send(
        Request::operation, wire::encode(request),
        [done = std::move(done)](const browser::val& reply) {
          if (done) done(wire::decodeAs<typename Request::Reply>(reply));
        },
        std::move(failed));
  }

  /// Cancels all pending requests. A worker that is still busy after a timeout is replaced, which discards
  /// its runs.
  void cancelRequests();

  bool isBusy() const;
  /// Returns the progress of the current request from 0 to 1, or 0 if it reports none.
  double getProgress() const;

 private:
  struct State;
  void send(const char* operation, const browser::val& request, std::function<void(const browser::val&)> done,
            browser::Failure failed);

  std::string worker_;
  browser::Failure failed_;
  int ownerToken_;
  std::shared_ptr<State> state_;  ///< Callbacks hold a weak pointer to it, so replacing it disables them.
};

/// Caches the reply to the latest request of one type. At most one request is pending, and the previous reply
/// stays available meanwhile.
template <class Request>
class CachedRequest {
 public:
  using Reply = typename Request::Reply;

  /// Returns the reply to `request`, or null while it is pending. `Request` needs `operator==`.
  std::shared_ptr<const Reply> get(WorkerClient& client, const Request& request) {
    if (reply_ && cachedRequest_ == request) return reply_;
    if (!pending_) {
      pending_ = true;
      client.sendRequest(request, [this, request](Reply reply) {
        pending_ = false;
        cachedRequest_ = request;
        reply_ = std::make_shared<const Reply>(std::move(reply));
      });
    }
    return nullptr;
  }

  /// Returns the most recent reply, to any request.
  const std::shared_ptr<const Reply>& getLatest() const { return reply_; }

 private:
  bool pending_ = false;
  Request cachedRequest_;
  std::shared_ptr<const Reply> reply_;
};

}  // namespace formicarium::ui
