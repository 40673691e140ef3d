#include "base/validation.hpp"

namespace formicarium {
namespace {

template <class Check>
std::optional<std::string> captureErrorMessage(Check check) {
  try {
    check();
    return std::nullopt;
  } catch (const InputError& error) {
    return error.what();
  }
}

}  // namespace

std::optional<std::string> findValidationError(const SettingSpec& setting, std::string_view value) {
  return captureErrorMessage([&] { return validateValue(setting, value); });
}

std::optional<std::string> findValidationError(const MethodSpec& method, const SettingValues& given) {
  return captureErrorMessage([&] { return Settings(method, given); });
}

}  // namespace formicarium
