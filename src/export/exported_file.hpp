#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "base/diagnostic.hpp"

// Tables and results as files. Clusters and ranks count from 1 in the files.

namespace formicarium {

enum class ExportFormat { csv, arff };

struct ExportedFile {
  std::string suffix;  ///< What follows the table's name in the file's: "-clusters.csv".
  std::vector<std::uint8_t> bytes;
};

struct Exported {
  std::vector<ExportedFile> files;
  std::vector<Diagnostic> notes;  ///< To be shown with the files.
};

/// Moves `file`, which an initialiser list would copy.
inline Exported makeSingleFileExport(ExportedFile file) {
  Exported exported;
  exported.files.push_back(std::move(file));
  return exported;
}

}  // namespace formicarium
