#include "base/text_format.hpp"

#include <fmt/format.h>

namespace formicarium {

std::string formatInteger(std::int64_t number) {
  if (number < 0) return "-" + formatInteger(-number);
  if (number < 1000) return std::to_string(number);
  return fmt::format("{},{:03}", formatInteger(number / 1000), number % 1000);
}

std::string formatCount(std::int64_t number, std::string_view noun, std::string_view plural) {
  if (number == 1) return fmt::format("1 {}", noun);
  if (plural.empty()) return fmt::format("{} {}s", formatInteger(number), noun);
  return fmt::format("{} {}", formatInteger(number), plural);
}

std::string formatList(std::span<const std::string> items, std::string_view conjunction) {
  std::string sentence;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (i > 0) sentence += i + 1 == items.size() ? fmt::format(" {} ", conjunction) : ", ";
    sentence += items[i];
  }
  return sentence;
}

}  // namespace formicarium
