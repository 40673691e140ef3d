#pragma once

#include <emscripten/bind.h>

#include <type_traits>

#include "wire/codec.hpp"

namespace formicarium::engine {

/// Runs `handler` and returns `{reply}`, or `{error: {name, code, arguments, message}}` if it throws. No C++
/// exception crosses into JavaScript, where it would have no message.
emscripten::val invokeHandler(emscripten::val (*handler)(const emscripten::val&),
                              const emscripten::val& request);

/// Reports the progress of a long request that cannot be time-sliced, from 0 to 1.
void reportProgress(double fraction);

template <class Reply, class Request>
std::remove_cvref_t<Request> deduceRequest(Reply (*)(Request));

/// Makes `Reply handler(const Request&)` callable from JavaScript under the name `Request::operation`.
template <auto handler>
void bindOperation() {
  using Request = decltype(deduceRequest(handler));
  constexpr auto handle = [](const emscripten::val& request) {
    return wire::encode<typename Request::Reply>(handler(wire::decodeStrictly<Request>(request)));
  };
  emscripten::function(
      Request::operation,
      +[](const emscripten::val& request) { return invokeHandler(+decltype(handle){}, request); });
}

}  // namespace formicarium::engine
