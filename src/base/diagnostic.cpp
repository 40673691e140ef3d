#include "base/diagnostic.hpp"

#include <fmt/format.h>

namespace formicarium {

Diagnostic vmakeDiagnostic(std::string_view code, fmt::string_view format, fmt::format_args arguments) {
  Diagnostic diagnostic{.code = std::string(code), .message = fmt::vformat(format, arguments)};
  for (int index = 0; arguments.get(index); ++index) {
    diagnostic.arguments.push_back(fmt::vformat(fmt::format("{{{}}}", index), arguments));
  }
  return diagnostic;
}

}  // namespace formicarium
