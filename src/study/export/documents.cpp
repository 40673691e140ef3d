#include <fmt/format.h>

#include "study/export/export.hpp"
#include "study/report/report.hpp"

namespace formicarium::study {
namespace {

std::string formatSettings(const SettingValues& values) {
  std::string text;
  for (const auto& [id, value] : values) {
    if (!value.empty()) text += fmt::format("{}{} = {}", text.empty() ? "" : ", ", id, value);
  }
  return text;
}

/// Its complete settings, but for those that vary within the study.
SettingValues getSettings(const ResultTable& resultTable, int method) {
  const Job job = resultTable.getPlan().makeJobsAt({.method = method})[0];
  const MethodSpec* spec = resultTable.getPlan().getSpec(method);
  SettingValues values = spec != nullptr ? Settings(*spec, job.settings).getValues() : job.settings;
  values.erase("seed");
  if (const std::optional<Sweep>& sweep = resultTable.getDesign().sweep) values.erase(sweep->setting);
  for (const StudyData& data : resultTable.getDesign().data) {
    for (const auto& [id, value] : data.settings) {
      if (!resultTable.getDesign().methods[method].settings.contains(id)) values.erase(id);
    }
  }
  return values;
}

std::string escapeMarkdown(char c) {
  return std::string_view("\\`*_[]<>|&#~$@:").find(c) == std::string_view::npos ? "" : std::string{'\\', c};
}

std::string escapeLatex(char c) {
  if (std::string_view("&%$#_{}").find(c) != std::string_view::npos) return {'\\', c};
  switch (c) {
    case '\\':
      return "\\textbackslash{}";
    case '~':
      return "\\textasciitilde{}";
    case '^':
      return "\\textasciicircum{}";
    case '<':
      return "\\textless{}";
    case '>':
      return "\\textgreater{}";
    case '|':
      return "\\textbar{}";
    // These would join a dash or a quotation mark, or be read as an option of the line break before them.
    case '[':
    case ']':
    case '*':
    case '-':
    case '`':
    case '\'':
      return {'{', c, '}'};
    default:
      return "";
  }
}

/// pdfLaTeX has no glyphs for our own symbols, outside formulas.
std::string escapeLatexText(std::string_view text) {
  static constexpr std::pair<std::string_view, std::string_view> symbols[] = {
      {"±", "$\\pm$"},  {"×", "$\\times$"}, {"²", "$^2$"},     {"·", "$\\cdot$"},    {"–", "--"},
      {"χ", "$\\chi$"}, {"α", "$\\alpha$"}, {"β", "$\\beta$"}, {"ε", "$\\epsilon$"}, {"θ", "$\\theta$"},
      {"ρ", "$\\rho$"}, {"ω", "$\\omega$"}, {"τ", "$\\tau$"}};
  std::string result = escapeText(text, escapeLatex);
  for (const auto& [symbol, command] : symbols) {
    for (auto at = result.find(symbol); at != std::string::npos; at = result.find(symbol, at)) {
      result.replace(at, symbol.size(), command);
    }
  }
  return result;
}

std::string escapeMarkdownText(std::string_view text) { return escapeText(text, escapeMarkdown); }

std::string formatMarkdownTable(const ReportTable& table) {
  std::string text = "|";
  for (const std::string& heading : table.headings) text += fmt::format(" {} |", escapeMarkdownText(heading));
  text += "\n|";
  for (std::size_t column = 0; column < table.headings.size(); ++column) text += " --- |";
  for (const std::vector<ReportCell>& row : table.rows) {
    text += "\n|";
    for (const ReportCell& cell : row) {
      const char* emphasis = cell.mark == Mark::best ? "**" : cell.mark == Mark::tied ? "_" : "";
      text += fmt::format(" {0}{1}{0} |", emphasis, escapeMarkdownText(formatCell(cell)));
    }
  }
  return text + "\n\n";
}

std::string formatLatexTable(const ReportTable& table, const std::string& caption) {
  std::string text = fmt::format(
      "\\begin{{table}}\n\\centering\n\\caption{{{}}}\n\\scriptsize\n\\begin{{tabular}}{{l{}}}\n\\toprule\n",
      escapeLatexText(caption), std::string(table.headings.size() - 1, 'r'));
  for (const std::string& heading : table.headings) {
    text += escapeLatexText(heading) + (&heading == &table.headings.back() ? " \\\\\n" : " & ");
  }
  for (int at = 0; at < getSize(table.rows); ++at) {
    if (at == 0 || at == getSize(table.rows) - table.footRows) text += "\\midrule\n";
    for (const ReportCell& cell : table.rows[at]) {
      const std::string cellText = escapeLatexText(formatCell(cell));
      text += cell.mark == Mark::best   ? "\\textbf{" + cellText + "}"
              : cell.mark == Mark::tied ? "\\emph{" + cellText + "}"
                                        : cellText;
      text += &cell == &table.rows[at].back() ? " \\\\\n" : " & ";
    }
  }
  return text + "\\bottomrule\n\\end{tabular}\n\\end{table}\n\n";
}

}  // namespace

std::string escapeText(std::string_view text, std::string (*escape)(char)) {
  std::string result;
  for (const char c : text) {
    if (const std::string replacement = escape(c); !replacement.empty()) {
      result += replacement;
    } else {
      result += static_cast<unsigned char>(c) < ' ' || c == '\x7f' ? ' ' : c;
    }
  }
  return result;
}

std::string formatCell(const ReportCell& cell) {
  std::string text = cell.text;
  if (!cell.spread.empty()) text += " ± " + cell.spread;
  if (!cell.rank.empty()) text += " (" + cell.rank + ")";
  if (cell.mark == Mark::pending) text += text.empty() ? "not run" : " so far";
  if (!cell.published.empty()) text += "; published " + cell.published;
  return text;
}

Report makeReportForRecord(const ResultTable& resultTable, std::string_view version) {
  const StudyDesign& design = resultTable.getDesign();
  ReportTable data{.headings = {"Data set", "Rows", "Features", "Classes", "Hash", "Settings"}};
  for (const StudyData& entry : design.data) {
    data.rows.push_back({{entry.name},
                         {formatInteger(entry.facts.rows)},
                         {formatInteger(getSize(entry.facts.features))},
                         {formatInteger(getSize(entry.facts.classes))},
                         {entry.facts.hash},
                         {formatSettings(entry.settings)}});
  }
  ReportBlock settings{
      .title = "Settings",
      .notes = {"The study: " + formatSettings(resultTable.getPlan().getProtocol().getValues())}};
  for (int method = 0; method < resultTable.methodCount(); ++method) {
    const std::string cellText = formatSettings(getSettings(resultTable, method));
    settings.notes.push_back(fmt::format("Method {}: {}", resultTable.getMethodName(method),
                                         cellText.empty() ? "none" : cellText));
  }
  if (resultTable.getPlan().isSelection())
    settings.notes.push_back("Classifiers, at their defaults: " + formatList(design.classifiers));

  Report report = writeReport(resultTable);
  if (!resultTable.isFinished()) report.protocol += " The study was stopped before it had finished.";
  report.sections.push_back(
      {.name = "Record",
       .verdict = fmt::format(
           "Formicarium {} gives these results, but for the times, from the same data and settings.",
           version),
       .blocks = {{.title = "Data",
                   .help = "The hash is of the names, roles and cells as they were read.",
                   .table = data},
                  settings}});
  return report;
}

std::string formatMarkdown(const Report& report) {
  std::string text = fmt::format("# {}\n\n{} {}\n\n", escapeMarkdownText(report.title),
                                 escapeMarkdownText(report.protocol), markLegend);
  const auto addNotes = [&](const std::vector<std::string>& notes) {
    for (const std::string& note : notes)
      text += fmt::format("- {}\n{}", escapeMarkdownText(note), &note == &notes.back() ? "\n" : "");
  };
  addNotes(report.failures);
  addNotes(report.notes);
  for (const ReportSection& section : report.sections) {
    text +=
        fmt::format("## {}\n\n{}\n\n", escapeMarkdownText(section.name), escapeMarkdownText(section.verdict));
    for (const ReportBlock& block : section.blocks) {
      if (!block.table && block.notes.empty()) continue;
      text += fmt::format("### {}\n\n", escapeMarkdownText(block.title));
      if (block.table) text += formatMarkdownTable(*block.table);
      addNotes(block.notes);
    }
  }
  return text;
}

std::string formatLatex(const Report& report) {
  std::string text = fmt::format("% Needs \\usepackage{{booktabs}}.\n\\section*{{{}}}\n{} {}\n\n",
                                 escapeLatexText(report.title), escapeLatexText(report.protocol), markLegend);
  const auto addNotes = [&](const std::vector<std::string>& notes) {
    for (const std::string& note : notes) text += escapeLatexText(note) + "\n\n";
  };
  addNotes(report.failures);
  addNotes(report.notes);
  for (const ReportSection& section : report.sections) {
    text += fmt::format("\\subsection*{{{}}}\n{}\n\n", escapeLatexText(section.name),
                        escapeLatexText(section.verdict));
    for (const ReportBlock& block : section.blocks) {
      if (block.table)
        text += formatLatexTable(
            *block.table, block.side || block.folded ? section.name + ": " + block.title : block.title);
      addNotes(block.notes);
    }
    text += "\\clearpage\n\n";  // LaTeX holds only so many tables back.
  }
  return text;
}

}  // namespace formicarium::study
