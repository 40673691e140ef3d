#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/seeds.hpp"

namespace formicarium {

struct Table;

/// The result of one seed.
struct SeededSelection {
  int seed = 0;
  std::vector<std::string> features;  ///< The chosen features, best first.
  std::vector<double> scores;         ///< The method's score for each of `features`.
  double ms = 0;                      ///< For the first run, includes scaling the table.
};

struct RepeatedSelection {
  std::string method;
  SettingValues settings;  ///< Complete, as the first run received them.
  int rows = 0;            ///< The labelled rows.
  int candidates = 0;      ///< The number of features to choose from.
  std::string scoreName;
  std::vector<Diagnostic> notes;  ///< Of the preprocessing and of all runs, without duplicates.
  std::vector<SeededSelection> runs;
};

/// Runs `method`, or the default selector if it is empty, on all labelled rows, once for each seed.
RepeatedSelection selectRepeatedly(const Table& table, std::string_view method, const SeedSeries& series);

}  // namespace formicarium
