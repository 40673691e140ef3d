#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/settings.hpp"

namespace formicarium {

struct Table;

struct ClassificationOptions {
  std::string method = "forest";
  SettingValues settings;
  /// Row numbers from 0. A side that is not given is the rest of the rows that have a class; with neither,
  /// the seed draws a stratified third to test on. They are doubles so that 1.5 is rejected, not rounded.
  std::optional<std::vector<double>> train;
  std::optional<std::vector<double>> test;
  std::optional<std::vector<std::string>> features;  ///< As a selector names them. All, if not given.
};

struct Classification {
  std::vector<std::string> classes;
  std::vector<int> test;       ///< The rows that were scored.
  std::vector<int> predicted;  ///< For each of them, an index into `classes`.
  int trainRows = 0;
  double accuracy = 0;  ///< In per cent.
  double fitMs = 0;     ///< Neither time includes scaling the table.
  double predictMs = 0;
};

/// Scales `table` on its training rows, fits one classifier to them, and scores it on the test rows.
Classification evaluateClassifier(const Table& table, const ClassificationOptions& options);

}  // namespace formicarium
