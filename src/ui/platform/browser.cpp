#include "ui/platform/browser.hpp"

#include <map>

#include "ui/platform/window.hpp"

namespace formicarium::ui::browser {
namespace {

struct PendingCall {
  std::function<void(const val&)> done;
  Failure failed;
};

struct BrowserContext {
  std::map<std::string, std::function<void(const val&)>> listeners;
  std::map<int, PendingCall> pendingCalls;
  int lastCallId = 0;
} context;

}  // namespace

void dispatchEvent(const std::string& event, const val& payload) {
  if (const auto listener = context.listeners.find(event); listener != context.listeners.end())
    listener->second(payload);
  if (event != ui::event::Frame::name) requestFrame();
}

void settleCall(int callId, bool succeeded, const val& result) {
  const PendingCall callbacks = std::move(context.pendingCalls.extract(callId).mapped());
  if (succeeded) {
    callbacks.done(result);
  } else {
    callbacks.failed(result.as<std::string>());
  }
  requestFrame();
}

val callService(const char* service, const val& argument) {
  return val::module_property("callService")(val(service), argument);
}

void awaitService(const char* service, const val& argument, std::function<void(const val&)> done,
                  Failure failed) {
  context.pendingCalls[++context.lastCallId] = {std::move(done), std::move(failed)};
  val::module_property("awaitService")(val(service), argument, context.lastCallId);
}

void listenFor(const char* event, std::function<void(const val&)> handler) {
  context.listeners[event] = std::move(handler);
}

}  // namespace formicarium::ui::browser
