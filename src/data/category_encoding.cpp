#include "data/category_encoding.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "base/text_format.hpp"
#include "data/column_match.hpp"
#include "data/columns.hpp"

namespace formicarium {
namespace {

int findLevel(const CategoryAttribute& attribute, double value) {
  return static_cast<int>(std::ranges::lower_bound(attribute.levels, value) - attribute.levels.begin());
}

/// Sets the attribute's levels to the distinct values, and says whether they are few enough.
bool findLevels(CategoryAttribute& attribute, const std::vector<double>& numbers) {
  for (const double value : numbers) {
    if (std::isnan(value)) continue;
    const int level = findLevel(attribute, value);
    if (level < getSize(attribute.levels) && attribute.levels[level] == value) continue;
    if (getSize(attribute.levels) == CategoryEncoding::maxLevels) return false;
    attribute.levels.insert(attribute.levels.begin() + level, value + 0.0);
  }
  return true;
}

/// Sets the levels to the tops of equal-frequency bins, and gives their names. Equal values stay together,
/// and the bins after a large block of them share what is left, so a column that is mostly 0 still has its
/// bins.
std::vector<std::string> discretise(CategoryAttribute& attribute, std::vector<double> numbers, int bins) {
  std::erase_if(numbers, [](double value) { return std::isnan(value); });
  std::sort(numbers.begin(), numbers.end());
  attribute.binned = true;
  attribute.levels.clear();
  std::vector<std::string> names;
  for (auto from = numbers.begin(); from != numbers.end(); --bins) {
    const auto fraction = from + (numbers.end() - from + bins - 1) / bins;
    const auto [blockStart, blockEnd] = std::equal_range(from, numbers.end(), fraction[-1]);
    const bool blockIsMostlyBeyond = blockStart != from && fraction - blockStart < blockEnd - fraction;
    const auto to = blockIsMostlyBeyond ? blockStart : blockEnd;
    attribute.levels.push_back(to[-1]);
    names.push_back(*from == to[-1] ? fmt::format("{}", *from) : fmt::format("{} to {}", *from, to[-1]));
    from = to;
  }
  return names;
}

/// Numbers the categories as the rows first show them. `cells` index `names`, or are negative for missing.
/// Gives the new code of each name.
std::vector<int> renumberCategories(CategoryAttribute& attribute, const std::vector<std::string>& names,
                                    std::vector<int>& cells) {
  std::vector<int> codeByCell(names.size() + 1, CategoryEncoding::unseen);
  for (int& cell : cells) {
    int& code = codeByCell[cell + 1];
    if (code == CategoryEncoding::unseen) {
      code = getSize(attribute.categories);
      attribute.categories.push_back(cell < 0 ? "?" : names[cell]);
    }
    cell = code;
  }
  attribute.missing = codeByCell[0];
  return {codeByCell.begin() + 1, codeByCell.end()};
}

/// One option of a multi-select column, as a categorical column.
Column extractOption(const Column& column, int option) {
  Column answers{.type = ColumnType::categorical, .categories = {"no", "yes"}};
  for (const double value : getIndicators(column, option))
    answers.codes.push_back(std::isnan(value) ? Column::missingCode : static_cast<int>(value));
  return answers;
}

std::vector<int> fitAttribute(CategoryAttribute& attribute, const Column& column, int bins) {
  std::vector<int> cells = column.codes;
  if (column.type != ColumnType::numeric) {
    const std::vector<int> codeOfRank = renumberCategories(attribute, column.categories, cells);
    if (column.type != ColumnType::ordinal) return cells;
    attribute.rankOfCode.assign(attribute.categories.size(), -1);
    for (int rank = 0; rank < getSize(codeOfRank); ++rank) {
      if (codeOfRank[rank] != CategoryEncoding::unseen) attribute.rankOfCode[codeOfRank[rank]] = rank;
    }
    return cells;
  }
  attribute.numeric = true;
  std::vector<std::string> names;
  if (findLevels(attribute, column.numbers)) {
    for (const double level : attribute.levels) names.push_back(fmt::format("{}", level));
  } else {
    names = discretise(attribute, column.numbers, bins);
  }
  cells.clear();
  for (const double value : column.numbers)
    cells.push_back(std::isnan(value) ? -1 : findLevel(attribute, value));
  attribute.codeOfLevel = renumberCategories(attribute, names, cells);
  return cells;
}

int encodeNumber(const CategoryAttribute& attribute, double value) {
  if (std::isnan(value)) return attribute.missing;
  const int level = std::min(findLevel(attribute, value), getSize(attribute.levels) - 1);
  const bool known = attribute.binned || attribute.levels[level] == value;
  return known ? attribute.codeOfLevel[level] : CategoryEncoding::unseen;
}

}  // namespace

EncodedCategories encodeCategories(const Table& table, int bins) {
  int maxAttributeCount = 0;
  for (const Column& column : table.columns) maxAttributeCount += std::max(1, getSize(column.options));
  requireMemory(17.0 * table.rows * maxAttributeCount, "Turning this table into categories",
                "Use fewer rows or columns.");
  CategoryEncoding encoding{.bins = bins};
  std::vector<std::vector<int>> columns;
  const auto addAttribute = [&](CategoryAttribute attribute, const Column& column) {
    std::vector<int> cells = fitAttribute(attribute, column, bins);
    if (attribute.categories.size() < 2) {
      encoding.dropped.push_back(std::move(attribute));
      return;
    }
    if (attribute.missing >= 0) encoding.missingCells += std::ranges::count(cells, attribute.missing);
    encoding.attributes.push_back(std::move(attribute));
    columns.push_back(std::move(cells));
  };
  encoding.sources.resize(table.columns.size());
  for (int index = 0; index < getSize(table.columns); ++index) {
    const Column& column = table.columns[index];
    if (column.role != Role::feature) continue;
    encoding.sources[index] = copyWithoutCells(column);
    if (column.type != ColumnType::multi_select) addAttribute({.name = column.name, .column = index}, column);
    for (int option = 0; option < getSize(column.options); ++option) {
      addAttribute({.name = column.name + "=" + column.options[option], .column = index, .option = option},
                   extractOption(column, option));
    }
  }
  auto codes = Matrix<int>::makeFilled(table.rows, getSize(columns));
  for (int row = 0; row < codes.rows; ++row) {
    const std::span<int> cells = codes[row];
    for (int j = 0; j < getSize(cells); ++j) cells[j] = columns[j][row];
  }
  return {std::move(encoding), std::move(codes)};
}

Matrix<int> CategoryEncoding::encode(const Table& rows) const {
  auto codes = Matrix<int>::makeFilled(rows.rows, getSize(attributes));
  for (int j = 0; j < codes.columns; ++j) {
    const CategoryAttribute& attribute = attributes[j];
    const Column& source = sources[attribute.column];
    Column column = findMatchingColumn(rows, source.name);
    if (attribute.option >= 0) column = extractOption(conformColumn(column, source), attribute.option);
    if (!source.checkedText.empty()) column = conformColumn(column, source);
    int row = 0;
    if (attribute.numeric) {
      for (const double value : convertToNumbers(column)) codes[row++][j] = encodeNumber(attribute, value);
    } else {
      for (const int code : convertToCodes(column, attribute.categories)) {
        codes[row++][j] = code == Column::missingCode ? attribute.missing : std::max(code, unseen);
      }
    }
  }
  return codes;
}

std::vector<std::string> CategoryEncoding::getNotes() const {
  std::vector<std::string> sentences;
  std::vector<std::string> names;
  for (const CategoryAttribute& attribute : attributes) {
    if (attribute.binned) names.push_back(attribute.name);
  }
  if (!names.empty()) {
    sentences.push_back(fmt::format("Cut {} into {} bins of equal frequency: {}.",
                                    formatCount(getSize(names), "numeric column"), bins,
                                    formatTruncatedList(names)));
  }
  names.clear();
  for (const Column& source : sources) {
    if (source.type == ColumnType::multi_select) names.push_back(source.name);
  }
  if (!names.empty()) {
    sentences.push_back(fmt::format("Split {} into a yes or no for each option: {}.",
                                    formatCount(getSize(names), "multi-select column"),
                                    formatTruncatedList(names)));
  }
  names.clear();
  for (const CategoryAttribute& attribute : dropped) names.push_back(attribute.name);
  if (!names.empty()) {
    sentences.push_back(fmt::format("Left out {}: {}.", formatCount(getSize(names), "constant column"),
                                    formatTruncatedList(names)));
  }
  if (missingCells > 0) {
    sentences.push_back(
        fmt::format("Treated \"missing\" as a category, in {}.", formatCount(missingCells, "cell")));
  }
  return sentences;
}

}  // namespace formicarium
