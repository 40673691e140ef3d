#include "base/error.hpp"

#include <fmt/format.h>

namespace formicarium {

void vthrowInputError(std::string_view code, fmt::string_view format, fmt::format_args arguments) {
  throw InputError(vmakeDiagnostic(code, format, arguments));
}

void requireMemory(double bytes, std::string_view work, std::string_view remedy) {
  if (bytes <= runMemoryLimit) return;
  throwInputError("memoryLimit",
                  "{} would need {:.1f} GB of memory, and the limit for one run is {:.0f} GB. {}", work,
                  bytes / 1e9, runMemoryLimit / 1e9, remedy);
}

}  // namespace formicarium
