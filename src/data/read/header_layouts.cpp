#include "data/read/header_layouts.hpp"

#include <algorithm>
#include <set>

#include "data/cells.hpp"
#include "data/read/names.hpp"

namespace formicarium {
namespace {

using Rows = std::span<const PreviewRow>;

/// `name` in lower case, without ASCII spaces and punctuation.
std::string makeNameKey(std::string_view name) {
  std::string key = toLowerCase(name);
  std::erase_if(key, [](char c) { return (c & 0x80) == 0 && !isDigit(c) && (c < 'a' || c > 'z'); });
  return key;
}

/// Names that hardly occur outside a survey tool's export.
bool isSurveyToolName(std::string_view name) {
  return isInWordList(
      makeNameKey(name),
      " responseid respondentid collectorid responseset ipaddress durationinseconds recordeddate "
      "recipientlastname recipientfirstname recipientemail externalreference externaldatareference "
      "locationlatitude locationlongitude locationaccuracy distributionchannel userlanguage "
      "customdata customdata1 qrecaptchascore completiontime lastmodifiedtime ");
}

bool isMetadataName(std::string_view name) {
  return isSurveyToolName(name) ||
         isInWordList(makeNameKey(name),
                      " startdate enddate starttime status responsetype progress finished "
                      "emailaddress email firstname lastname name id ");
}

bool isNumber(std::string_view text) { return parseUnicodeNumber(text, DecimalMark::point).has_value(); }

/// Joins two header cells, with line breaks as spaces.
std::string joinNames(std::string_view upper, std::string_view lower) {
  std::string name(upper);
  if (!upper.empty() && !lower.empty()) name += upper.find_last_of(".?:") + 1 == upper.size() ? " - " : ": ";
  name += lower;
  std::ranges::replace_if(name, [](char c) { return c == '\n' || c == '\r'; }, ' ');
  return name;
}

HeaderLayout makeLayout(const char* reason, int extraRowCount, const PreviewRow& header) {
  return {reason, extraRowCount, false, header.cells, std::vector<ColumnDiagnostics>(header.cells.size())};
}

void declareRole(ColumnDiagnostics& column, Role role, const char* reason) {
  column.declaredRole = role;
  column.declaredRoleReason = reason;
}

/// Short names, then the questions, then usually a row of import ids.
std::optional<HeaderLayout> findQualtricsLayout(Rows rows) {
  const auto hasImportIds = [&](int row) {
    return row < getSize(rows) && rows[row][0].starts_with('{') &&
           rows[row][0].find("ImportId") != std::string_view::npos;
  };
  int toolNameCount = 0;
  for (const std::string& cell : rows[1].cells) toolNameCount += isSurveyToolName(cell) ? 1 : 0;
  const bool hasShortNames = (rows[0][0] == "V1" || isMetadataName(rows[0][0])) && isMetadataName(rows[1][0]);
  if (!hasImportIds(1) && !hasImportIds(2) && !(hasShortNames && toolNameCount > 0)) return std::nullopt;
  HeaderLayout layout =
      makeLayout("The header has several rows, as Qualtrics writes it.", hasImportIds(2) ? 2 : 1, rows[0]);
  layout.isSurveyExport = true;
  for (int c = 0; c < getSize(layout.names) && !hasImportIds(1); ++c) {
    std::string& name = layout.names[c];
    const std::string_view question = rows[1][c];
    if (isMetadataName(name) || makeNameKey(name) == makeNameKey(question)) continue;
    name =
        name.starts_with('V') && isMetadataName(question) ? std::string(question) : joinNames(name, question);
  }
  return layout;
}

/// Headings that span columns, above a row of subheadings, as SurveyMonkey and merged cells give.
std::optional<HeaderLayout> findTwoRowLayout(Rows rows) {
  const PreviewRow& upper = rows[0];
  const PreviewRow& lower = rows[1];
  const auto isPlaceholder = [](std::string_view cell) {
    return cell == "Response" || cell == "Open-Ended Response";
  };
  const auto recursBelow = [&](int c) {
    return std::ranges::any_of(rows.subspan(2), [&](const PreviewRow& row) { return row[c] == lower[c]; });
  };
  bool hasPlaceholder = false;
  bool hasSpan = false;
  const int width = std::max(getSize(upper.cells), lower.extent);
  for (int c = 0; c < width; ++c) {
    hasPlaceholder |= isPlaceholder(lower[c]) && !recursBelow(c);
    hasSpan |= upper[c].empty() && !lower[c].empty();
  }
  if (upper[0].empty() || upper.filled < 2 || std::ranges::any_of(upper.cells, isNumber)) return std::nullopt;
  const bool isSurveyExport = hasPlaceholder || (hasSpan && lower[0].empty() && isSurveyToolName(upper[0]));
  if (!isSurveyExport) {
    const auto hasFirstCell = [](const PreviewRow& row) { return !row[0].empty(); };
    if (!hasSpan || !lower[0].empty() || std::ranges::any_of(lower.cells, isNumber) ||
        !std::ranges::all_of(rows.subspan(2), hasFirstCell) || upper[0].ends_with(':') ||
        lower.line != upper.line + 1) {
      return std::nullopt;
    }
  }
  HeaderLayout layout{"The header has two rows, which are joined.", 1, isSurveyExport};
  layout.columns.resize(width);
  std::string_view heading;
  for (int c = 0; c < width; ++c) {
    if (!upper[c].empty() || lower[c].empty()) heading = upper[c];
    layout.names.push_back(joinNames(heading, isPlaceholder(lower[c]) ? "" : lower[c]));
  }
  return layout;
}

/// Applies one of Orange's type names and its flags, which are separated by spaces.
void applyOrangeDeclaration(ColumnDiagnostics& column, std::string_view type, std::string_view flags) {
  const auto hasFlag = [&](const char* flag) { return isInWordList(flag, " " + std::string(flags) + " "); };
  const bool isText = isInWordList(type, " s string text t time ");
  if (!type.empty()) {
    column.type =
        isInWordList(type, " c continuous n numeric ") ? ColumnType::numeric : ColumnType::categorical;
    column.declared = true;
    column.typeReason = "The file declares it.";
  }
  const char* reason = "The file declares it.";
  if (hasFlag("class") || hasFlag("c")) {
    declareRole(column, Role::class_, reason);
  } else if (isText || hasFlag("ignore") || hasFlag("i") || hasFlag("weight") || hasFlag("w")) {
    declareRole(column, Role::ignored, reason);
  } else if (hasFlag("meta") || hasFlag("m")) {
    declareRole(column, Role::descriptive, reason);
  }
}

/// Names, then types, then flags. The row of flags can be blank.
std::optional<HeaderLayout> findOrangeLayout(Rows rows) {
  const auto isType = [](std::string_view cell) {
    return isInWordList(cell, " c continuous d discrete s string text t time ");
  };
  const auto isFlags = [](std::string_view cell) {
    return cell.empty() || cell.find('=') != std::string_view::npos ||
           isInWordList(cell.substr(0, cell.find(' ')), " class c meta m ignore i weight w ");
  };
  // A discrete type can also be the list of its values.
  const auto isDeclaration = [&](const std::string& cell) {
    return cell.empty() || isType(cell) || cell.find(' ') != std::string::npos;
  };
  if (rows.size() < 3 || !std::ranges::all_of(rows[1].cells, isDeclaration)) return std::nullopt;
  const bool hasFlags = rows[2].line == rows[1].line + 1;
  if (hasFlags && !std::ranges::all_of(rows[2].cells, isFlags)) return std::nullopt;
  const bool hasKeyword = hasFlags && (std::ranges::count(rows[2].cells, "class") > 0 ||
                                       std::ranges::count(rows[2].cells, "meta") > 0);
  const auto typeCount = std::ranges::count_if(rows[1].cells, isType);
  // Rows of one-letter categories can resemble types and flags, but are full and evenly spaced.
  const bool isUnlikeData = hasFlags ? rows[2].filled < rows[0].filled : rows[1].line == rows[0].line + 1;
  if (!hasKeyword && (typeCount * 2 <= rows[0].filled || !isUnlikeData)) return std::nullopt;
  HeaderLayout layout =
      makeLayout("The header has rows of types and roles, as Orange writes it.", hasFlags ? 2 : 1, rows[0]);
  for (int c = 0; c < getSize(layout.names); ++c)
    applyOrangeDeclaration(layout.columns[c], rows[1][c], hasFlags ? rows[2][c] : "");
  return layout;
}

/// One row of names with prefixes, such as "C#height" and "cD#species".
std::optional<HeaderLayout> findOrangePrefixLayout(Rows rows) {
  const auto hasPrefix = [](const std::string& cell) {
    const std::size_t length = cell.find_first_not_of("cmiCDST");
    return length >= 1 && length <= 2 && cell[length] == '#' && length + 1 < cell.size();
  };
  if (std::ranges::count_if(rows[0].cells, hasPrefix) * 2 <= rows[0].filled) return std::nullopt;
  HeaderLayout layout =
      makeLayout("The names have prefixes for types and roles, as Orange writes them.", 0, rows[0]);
  for (int c = 0; c < getSize(layout.names); ++c) {
    std::string& name = layout.names[c];
    if (!hasPrefix(name)) continue;
    std::string type;
    std::string flags;
    for (const char letter : name.substr(0, name.find('#'))) (letter < 'a' ? type : flags) = letter;
    applyOrangeDeclaration(layout.columns[c], type, flags);
    name.erase(0, name.find('#') + 1);
  }
  return layout;
}

/// R's write.table gives the column of row names no header cell.
std::optional<HeaderLayout> findRowNamesLayout(Rows rows) {
  const PreviewRow& header = rows[0];
  const Rows body = rows.subspan(1);
  if (body.size() < 3 || header.filled < std::max(2, getSize(header.cells)) || isNumber(header[0]) ||
      getIdHint(header[0]) == Hint::strong) {
    return std::nullopt;
  }
  std::set<std::string_view> rowNames;
  bool hasLastCell = false;
  bool areWords = true;
  bool areRowNumbers = true;
  for (const PreviewRow& row : body) {
    if (row.cells.size() != header.cells.size() + 1 || !rowNames.insert(row[0]).second) return std::nullopt;
    hasLastCell |= !row.cells.back().empty();
    areWords &= !isNumber(row[0]);
    areRowNumbers &= row.isFirstCellQuoted || parsePlainNumber(row[0]) == getSize(rowNames);
  }
  // Otherwise the extra cell is more likely half of a number with an unquoted comma.
  if (!hasLastCell || (!areWords && !areRowNumbers)) return std::nullopt;
  HeaderLayout layout = makeLayout("The header has no cell for the row names, as R writes it.", 0, header);
  layout.names.insert(layout.names.begin(), "row_name");
  declareRole(*layout.columns.emplace(layout.columns.begin()), Role::ignored, "It names the rows.");
  return layout;
}

}  // namespace

std::optional<HeaderLayout> findHeaderLayout(const FilePreview& preview, int start) {
  const Rows rows = std::span(preview.rows).subspan(start);
  if (rows.size() < 2) return std::nullopt;
  for (const auto findLayout : {findQualtricsLayout, findOrangeLayout, findOrangePrefixLayout,
                                findTwoRowLayout, findRowNamesLayout}) {
    if (auto layout = findLayout(rows)) return layout;
  }
  return std::nullopt;
}

void markSurveyMetadata(std::span<const std::string> names, ReadDiagnostics& notes) {
  const char* reason = "The survey tool added it, and it is no answer.";
  // Google Forms starts with these.
  if (names[0] == "Timestamp" && names.size() > 2 &&
      isInWordList(makeNameKey(names[1]), " emailaddress username "))
    declareRole(notes.columns[1], Role::ignored, reason);
  const auto head = names.first(std::min<std::size_t>(names.size(), 20));
  const bool isMicrosoftForms = names.size() > 2 && names[1] == "Start time" && names[2] == "Completion time";
  notes.isSurveyExport |= isMicrosoftForms || std::ranges::count_if(head, isSurveyToolName) >= 3;
  if (!notes.isSurveyExport) return;
  // Metadata precedes the questions, where a column such as "Status" can be an answer.
  bool isBeforeQuestions = true;
  for (int c = 0; c < getSize(names); ++c) {
    isBeforeQuestions &= isMetadataName(names[c]);
    if (isBeforeQuestions || isSurveyToolName(names[c])) declareRole(notes.columns[c], Role::ignored, reason);
  }
}

}  // namespace formicarium
