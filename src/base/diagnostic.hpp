#pragma once

#include <fmt/base.h>

#include <string>
#include <string_view>
#include <vector>

namespace formicarium {

/// An error or a note. Programs branch on `code` and read `arguments`; only people read `message`.
struct Diagnostic {
  std::string code;                    ///< In camelCase, such as "raggedRow".
  std::vector<std::string> arguments;  ///< The values in `message`, in order.
  std::string message;

  bool operator==(const Diagnostic&) const = default;
};

Diagnostic vmakeDiagnostic(std::string_view code, fmt::string_view format, fmt::format_args arguments);

template <class... Args>
Diagnostic makeDiagnostic(std::string_view code, fmt::format_string<Args...> format,
                          const Args&... arguments) {
  return vmakeDiagnostic(code, format.get(), fmt::make_format_args(arguments...));
}

}  // namespace formicarium
