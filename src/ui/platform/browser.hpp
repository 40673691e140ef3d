#pragma once

#include <functional>
#include <string>
#include <type_traits>
#include <utility>

#include "protocol/page_platform.hpp"
#include "wire/codec.hpp"

// The only interface between the views and the page's JavaScript. src/protocol/page.hpp declares the services
// and events.

namespace formicarium::ui::browser {

using emscripten::val;
using Failure = std::function<void(const std::string& message)>;

val callService(const char* service, const val& argument);
void awaitService(const char* service, const val& argument, std::function<void(const val&)> done,
                  Failure failed);
void listenFor(const char* event, std::function<void(const val&)> handler);

/// Delivers an event from the page to its listener, then schedules a frame.
void dispatchEvent(const std::string& event, const val& payload);

/// Runs the callback of the `awaitService` call `callId`. `result` is the reply, or the error message.
void settleCall(int callId, bool succeeded, const val& result);

template <class Service>
typename Service::Reply call(const typename Service::Argument& argument = {}) {
  return wire::decodeAs<typename Service::Reply>(callService(Service::name, wire::encode(argument)));
}

/// Calls a service after the current frame. One of the callbacks runs when it settles; a frame follows.
template <class Service>
void await(const typename Service::Argument& argument, std::function<void(typename Service::Reply)> onReply,
           Failure onFailure) {
  awaitService(
      Service::name, wire::encode(argument),
      [onReply = std::move(onReply)](const val& reply) {
        onReply(wire::decodeAs<typename Service::Reply>(reply));
      },
      std::move(onFailure));
}

/// Registers the only listener of `Event`. It runs between frames, and a frame follows.
template <class Event>
void listen(std::function<void(typename Event::Payload)> handler) {
  listenFor(Event::name, [handler = std::move(handler)](const val& payload) {
    handler(wire::decodeAs<typename Event::Payload>(payload));
  });
}

}  // namespace formicarium::ui::browser
