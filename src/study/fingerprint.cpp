#include "study/fingerprint.hpp"

#include <fmt/format.h>

#include <bit>
#include <cmath>
#include <cstdint>

#include "data/scaling.hpp"
#include "data/summary.hpp"

namespace formicarium::study {
namespace {

class Hash {
 public:
  void add(std::uint64_t word) {
    for (int shift = 0; shift < 64; shift += 8) addByte(static_cast<std::uint8_t>(word >> shift));
  }
  void add(std::string_view text) {
    add(text.size());
    for (const char byte : text) addByte(static_cast<std::uint8_t>(byte));
  }
  std::string formatHex() const { return fmt::format("{:016x}", state_); }

 private:
  void addByte(std::uint8_t byte) { state_ = (state_ ^ byte) * 0x100000001b3; }

  std::uint64_t state_ = 0xcbf29ce484222325;
};

std::string computeHash(const Table& table) {
  Hash hash;
  for (const Column& column : table.columns) {
    hash.add(column.name);
    hash.add(static_cast<std::uint64_t>(column.role));
    for (const std::string& category : column.categories) hash.add(category);
    for (const int code : column.codes) hash.add(code);
    // A NaN's own bits differ between machines.
    for (const double number : column.numbers)
      hash.add(std::isnan(number) ? ~0ULL : std::bit_cast<std::uint64_t>(number));
  }
  return hash.formatHex();
}

std::string formatPreparation(const ScalingReport& report) {
  std::vector<std::string> done;
  if (report.rowsWithoutClass > 0)
    done.push_back(formatCount(report.rowsWithoutClass, "row") + " without a class left out");
  if (report.filledValues > 0) {
    done.push_back(formatCount(report.filledValues, "missing value") +
                   " filled with the training rows' mean");
  }
  if (report.expandedColumns > 0) {
    done.push_back(formatCount(report.expandedColumns, "categorical column") + " turned into " +
                   formatCount(report.indicators, "indicator"));
  }
  return done.empty() ? "" : formatList(done);
}

}  // namespace

std::string computeFingerprint(std::string_view text) {
  Hash hash;
  hash.add(text);
  return hash.formatHex();
}

DataSetInfo makeFacts(const Table& table) {
  DataSetInfo facts{.hash = computeHash(table),
                    .rows = table.rows,
                    .features = getFeatureNames(table),
                    .preparation = formatPreparation(reportScaling(table))};
  if (const Column* classes = table.findColumnByRole(Role::class_)) facts.classes = classes->categories;
  if (const Column* groups = table.findColumnByRole(Role::group)) facts.groupColumn = groups->name;
  if (table.notes) {
    for (const Diagnostic& warning : summariseTable(table).warnings)
      facts.warnings.push_back(warning.message);
  }
  return facts;
}

}  // namespace formicarium::study
