#include "support/files.hpp"

#include <filesystem>
#include <fstream>
#include <sstream>
#include <stdexcept>

#include "base/error.hpp"

namespace formicarium::testing {

std::string readFileText(const std::string& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("Cannot open " + path);
  std::ostringstream text;
  text << file.rdbuf();
  return text.str();
}

namespace {
constexpr const char* testOnlyDirectory = "../shared/data/test-only/";
}

bool hasTestOnlyData(const std::string& path) { return std::filesystem::exists(testOnlyDirectory + path); }

std::string readTestOnlyText(const std::string& path) { return readFileText(testOnlyDirectory + path); }

std::string captureErrorMessage(const std::function<void()>& action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "";
}

}  // namespace formicarium::testing
