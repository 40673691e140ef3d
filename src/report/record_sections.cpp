// What is needed to repeat the clustering: the data and the method.
#include <fmt/format.h>

#include <magic_enum/magic_enum.hpp>

#include "cluster/methods/methods.hpp"
#include "data/summary.hpp"
#include "report/formatting.hpp"

namespace formicarium::report {
namespace {

constexpr int maxListedColumns = 100;
constexpr int maxNoteCount = 20;

std::string describeTableColumn(const ColumnInfo& column) {
  std::string details(column.type == ColumnType::multi_select ? "multi-select"
                                                              : magic_enum::enum_name(column.type));
  if (column.missing > 0) details += fmt::format(", {} missing", formatInteger(column.missing));
  std::string text = fmt::format("{} ({})", truncateText(column.name), details);
  if (column.role == Role::ignored && !column.roleReason.empty()) text += ". " + column.roleReason;
  return text;
}

void addNotesBlock(ReportSection& section, std::string title, std::vector<std::string> notes, int maxCount) {
  if (!notes.empty())
    section.blocks.push_back({.title = std::move(title), .notes = limitNotes(std::move(notes), maxCount)});
}

ReportBlock makeSettingsBlock(const MethodSpec& spec, const Settings& settings) {
  ReportTable table{.headings = {"Setting", "Value"}};
  for (const SettingSpec& setting : spec.settings) {
    const std::string& value = settings.getValues().at(setting.id);
    if (value.empty()) continue;
    const bool isSpecial = value == "0" && !setting.zeroMeans.empty();
    table.rows.push_back({{fmt::format("{} (--{})", setting.label, setting.id)},
                          {isSpecial ? fmt::format("0 ({})", setting.zeroMeans) : truncateText(value)}});
  }
  return {.title = "Settings",
          .help = "The same version, data and settings give the same clusters.",
          .table = std::move(table)};
}

}  // namespace

ReportSection makeDataSection(const ClusterAnalysis& analysis) {
  static constexpr std::pair<Role, const char*> roleTitles[] = {
      {Role::feature, "Columns used"},
      {Role::descriptive, "Descriptive columns, profiled but not used"},
      {Role::class_, "Class column, not used"},
      {Role::group, "Group column, not used"},
      {Role::ignored, "Ignored columns"}};
  const Table& table = analysis.getTable();
  const TableSummary summary = summariseTable(table);
  ReportSection section{
      .name = "Data",
      .verdict = fmt::format("{} has {} and {}, of which the method was given {}.{}",
                             truncateText(analysis.options.tableName), formatCount(table.rows, "row"),
                             formatCount(summary.columnCount, "column"), formatInteger(summary.features),
                             summary.classColumn ? "" : " There is no class column.")};
  for (const auto& [role, title] : roleTitles) {
    std::vector<std::string> columns;
    for (int index = 0; index < getSize(table.columns); ++index) {
      if (table.columns[index].role == role)
        columns.push_back(describeTableColumn(describeColumn(table, index)));
    }
    addNotesBlock(section, title, std::move(columns), maxListedColumns);
  }
  std::vector<std::string> warnings;
  for (const Diagnostic& warning : summary.warnings) warnings.push_back(warning.message);
  addNotesBlock(section, "Warnings from reading the file", std::move(warnings), maxNoteCount);
  addNotesBlock(section, "Preparation", getNoteTexts(analysis, ClusterNoteKind::preparation), maxNoteCount);
  return section;
}

ReportSection makeMethodSection(const ClusterAnalysis& analysis) {
  const MethodSpec& spec = findClusterMethod(analysis.getTable(), analysis.setup.method).spec;
  const ReportOptions& options = analysis.options;
  ReportSection section{.name = "Method",
                        .verdict = fmt::format("{} ({}). {}", spec.label, spec.id, spec.summary)};
  section.blocks.push_back(makeSettingsBlock(spec, analysis.setup.settings));

  std::vector<std::string> notes{
      fmt::format("The objective, which the method minimises, is {:.7g}.", analysis.clustering.objective)};
  if (options.runCount > 1)
    notes[0] += fmt::format(" It is the lowest of {} runs.", formatInteger(options.runCount));
  if (analysis.clustering.isFuzzy() && analysis.setup.k > 1)
    notes.emplace_back(
        "A row can belong to several clusters. This report counts it where its membership is largest.");
  for (const ClusterNote& note : analysis.result.notes) {
    if (note.kind != ClusterNoteKind::preparation && note.kind != ClusterNoteKind::automaticK)
      notes.push_back(note.text);
  }
  addNotesBlock(section, "The run", std::move(notes), maxNoteCount);
  section.blocks.push_back(
      {.title = "Citation",
       .notes = {
           fmt::format("Software: Formicarium {}.", options.version),
           fmt::format("Method: {}.",
                       spec.source == "Ours" ? spec.id + " is Formicarium's own" : spec.source),
           "Stability: C. Hennig, “Cluster-wise assessment of cluster stability”, Computational Statistics "
           "and Data Analysis 52, 2007."}});
  return section;
}

}  // namespace formicarium::report
