#include "base/seeds.hpp"

#include <cstdint>
#include <limits>
#include <string>

namespace formicarium {
namespace {

constexpr int maxSeed = std::numeric_limits<int>::max();
constexpr int maxRunCount = 100'000;
constexpr double progressIntervalMs = 100;

}  // namespace

int getFirstSeed(const SettingValues& values) {
  const auto seed = values.find("seed");
  return Settings({.settings = {makeSeedSetting()}},
                  seed == values.end() ? SettingValues{} : SettingValues{*seed})
      .getInteger("seed");
}

int offsetSeed(int seed, int offset) { return static_cast<int>((std::int64_t{seed} + offset) & maxSeed); }

SettingValues applySeedOffset(SettingValues values, int offset) {
  const int seed = offsetSeed(getFirstSeed(values), offset);
  values["seed"] = std::to_string(seed);
  return values;
}

void requireSeedRange(std::string_view name, int runCount, const SettingValues& values) {
  if (runCount < 1 || runCount > maxRunCount) {
    throwInputError("invalidRunCount", "{} must be a whole number from 1 to {}, not \"{}\".", name,
                    maxRunCount, runCount);
  }
  const int firstSeed = getFirstSeed(values);
  if (const std::int64_t lastSeed = std::int64_t{firstSeed} + runCount - 1; lastSeed > maxSeed) {
    throwInputError("seedOutOfRange",
                    "seed {} with {} runs ends at seed {}, and the largest is {}. Use a smaller seed.",
                    firstSeed, runCount, lastSeed, maxSeed);
  }
}

void runSuccessiveSeeds(const SeedSeries& series, const std::function<Run&(const SettingValues&)>& startRun,
                        const std::function<void(int seed, double elapsedMs)>& onDone) {
  requireSeedRange("runs", series.runCount, series.settings);
  const int firstSeed = getFirstSeed(series.settings);
  Stopwatch sinceReport;
  for (int index = 0; index < series.runCount; ++index) {
    const Stopwatch stopwatch;
    Run& run = startRun(applySeedOffset(series.settings, index));
    do {
      run.stepFor(progressIntervalMs);
      if (series.onProgress && sinceReport.getElapsedMs() >= progressIntervalMs) {
        series.onProgress((index + run.getProgress()) / series.runCount);
        sinceReport = {};
      }
    } while (!run.isDone());
    onDone(offsetSeed(firstSeed, index), stopwatch.getElapsedMs());
  }
}

}  // namespace formicarium
