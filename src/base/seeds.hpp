#pragma once

#include <functional>
#include <string_view>

#include "base/run.hpp"
#include "base/settings.hpp"

// Series of runs from successive seeds: run i uses the first seed plus i.

namespace formicarium {

/// Returns the validated `seed` of `values`, or the default seed.
int getFirstSeed(const SettingValues& values);

/// Returns `seed + offset`, wrapped into the range of seeds.
int offsetSeed(int seed, int offset);

/// Returns `values` with the seed of run `offset`.
SettingValues applySeedOffset(SettingValues values, int offset);

/// Throws InputError if `runCount` is out of range or its last seed would wrap. `name` is the option that set
/// it.
void requireSeedRange(std::string_view name, int runCount, const SettingValues& values);

using ProgressCallback = void (*)(double fraction);

struct SeedSeries {
  SettingValues settings;  ///< With the first seed.
  int runCount = 1;
  ProgressCallback onProgress = nullptr;  ///< Called about every 100 ms, if set.
};

/// For each seed of `series`, calls `startRun`, steps the run that it returns to completion, and calls
/// `onDone` with the run's seed and duration. The caller owns the run.
void runSuccessiveSeeds(const SeedSeries& series, const std::function<Run&(const SettingValues&)>& startRun,
                        const std::function<void(int seed, double elapsedMs)>& onDone);

}  // namespace formicarium
