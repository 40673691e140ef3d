#pragma once

#include <string>

#include "base/seeds.hpp"
#include "data/table.hpp"
#include "export/exported_file.hpp"
#include "select/model/results.hpp"

// Exports that run a selector.

namespace formicarium {

struct SelectorOptions {
  std::string method;  ///< Empty for the default.
  SettingValues settings;
  ProgressCallback onProgress = nullptr;
};

/// Every feature, best first.
Exported makeRankingExport(const Table& table, const Selection& selection);
/// The same, selected on all labelled rows.
Exported makeRankingExport(const Table& table, const SelectorOptions& selector);

/// One file of the class and the features selected on all labelled rows.
Exported makeFeaturesExport(const Table& table, const SelectorOptions& selector, ExportFormat format);

/// A training and a test file, with the features selected on the training rows only. The selector's seed also
/// fixes the split.
Exported makeSplitFeaturesExport(const Table& table, const SelectorOptions& selector, ExportFormat format,
                                 double trainFraction);

}  // namespace formicarium
