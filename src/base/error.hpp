#pragma once

#include <stdexcept>
#include <string_view>
#include <utility>

#include "base/diagnostic.hpp"

namespace formicarium {

/// Invalid user input. The message is displayed verbatim, so it names the cause, quotes the bad
/// value and states the remedy. Any other exception is a bug.
class InputError : public std::runtime_error {
 public:
  explicit InputError(Diagnostic cause) : std::runtime_error(cause.message), diagnostic(std::move(cause)) {}

  Diagnostic diagnostic;
};

[[noreturn]] void vthrowInputError(std::string_view code, fmt::string_view format,
                                   fmt::format_args arguments);

template <class... Args>
[[noreturn]] void throwInputError(std::string_view code, fmt::format_string<Args...> format,
                                  const Args&... arguments) {
  vthrowInputError(code, format.get(), fmt::make_format_args(arguments...));
}

/// The memory limit of one run, in bytes. WebAssembly can address 4 GB, and the table needs memory too.
inline constexpr double runMemoryLimit = 2e9;

/// Call before allocating. Throws InputError if `bytes` exceeds `runMemoryLimit`.
/// `work` completes "... would need 3.1 GB", and `remedy` is a sentence.
void requireMemory(double bytes, std::string_view work, std::string_view remedy);

}  // namespace formicarium
