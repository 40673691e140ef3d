#pragma once

#include <span>
#include <string>

#include "cluster/model/results.hpp"
#include "data/table.hpp"
#include "data/write.hpp"
#include "export/exported_file.hpp"
#include "select/model/results.hpp"

// The files that a user takes away, from results that have already been found.

namespace formicarium {

ExportedFile makeRowsFile(std::span<const std::vector<std::string>> rows);

/// The source cells as they were typed, and a `source_row` column if blank rows were skipped. With a `sink`,
/// the bytes go there and the returned file has none.
ExportedFile makeTableFile(const Table& table, ExportFormat format, const ChunkSink& sink = {});

/// As `makeTableFile`, with each row's cluster and memberships; and its cluster's name, if any cluster has
/// one.
ExportedFile makeClustersFile(const Table& table, std::span<const int> labels,
                              const Matrix<double>& memberships, std::span<const std::string> clusterNames,
                              ExportFormat format, const ChunkSink& sink = {});

ExportedFile makeCentresFile(const NamedCentres& centres, std::span<const int> sizes,
                             std::span<const std::string> clusterNames);

ExportedFile makeRankingFile(const Table& table, const Selection& selection);

/// `rows` of the chosen `features`, as they were read, and then of the class. A feature that stands for one
/// category of a column is written as 0 or 1.
ExportedFile makeFeaturesFile(const Table& table, std::span<const int> features, std::span<const int> rows,
                              const std::string& stem, ExportFormat format);

}  // namespace formicarium
