#include "base/settings.hpp"

#include <doctest/doctest.h>

#include "support/files.hpp"

using namespace formicarium;

namespace {

MethodSpec makeDemoSpec() {
  return {
      .id = "demo",
      .settings = {{.id = "alpha", .initial = "1.2", .valid = {1, 100}},
                   {.id = "k", .kind = SettingKind::integer, .initial = "2", .valid = {1, 9}},
                   {.id = "start", .kind = SettingKind::choice, .initial = "a", .choices = {{"a"}, {"b"}}},
                   {.id = "elite", .kind = SettingKind::toggle, .initial = "on"}},
      .presets = {{.id = "wide", .values = {{"k", "8"}, {"alpha", "2"}}}}};
}

std::string getErrorMessage(const SettingValues& given) {
  return testing::captureErrorMessage([&] { const Settings settings(makeDemoSpec(), given); });
}

}  // namespace

TEST_CASE("given values override a preset, which overrides the defaults") {
  const Settings settings(makeDemoSpec(), {{"preset", "wide"}, {"alpha", "3.50"}, {"elite", "false"}});
  CHECK(settings.getValues() ==
        SettingValues{{"alpha", "3.5"}, {"k", "8"}, {"start", "a"}, {"elite", "off"}});
  CHECK(settings.getReal("alpha") == 3.5);
  CHECK(settings.getInteger("k") == 8);
  CHECK_FALSE(settings.getBool("elite"));
}

TEST_CASE("a bad setting is rejected with its value and the valid values") {
  CHECK(getErrorMessage({{"alpha", "0.5"}}) == "alpha must be a number from 1 to 100, not \"0.5\".");
  CHECK(getErrorMessage({{"alpha", "nan"}}) == "alpha must be a number from 1 to 100, not \"nan\".");
  CHECK(getErrorMessage({{"k", "2.5"}}) == "k must be a whole number from 1 to 9, not \"2.5\".");
  CHECK(getErrorMessage({{"start", "{}"}}) == "start must be a or b, not \"{}\".");
  CHECK(getErrorMessage({{"rho", "1"}}) ==
        "demo has no setting \"rho\". Its settings: alpha, k, start and elite.");
  CHECK(getErrorMessage({{"preset", "x"}}) == "demo has no preset \"x\". Its presets: wide.");
  CHECK(getErrorMessage({{"seed", "4"}}).empty());
}

TEST_CASE("counts are formatted with separators and plurals") {
  CHECK(formatCount(1, "row") == "1 row");
  CHECK(formatCount(1008024, "row") == "1,008,024 rows");
  CHECK(formatCount(2, "class", "classes") == "2 classes");
}
