#include <algorithm>
#include <bit>

#include "base/random.hpp"
#include "export/table_export.hpp"
#include "support.hpp"

using namespace formicarium;
using namespace formicarium::testing;

namespace {

std::string getText(const ExportedFile& file) { return {file.bytes.begin(), file.bytes.end()}; }

/// Different awkward texts, with no blank at either end.
std::vector<std::string> makeAwkwardTexts(Random& random, int count) {
  const std::vector<std::string> pieces = {"=",    "+",      "-", "@",   "'",   "\"", ",",    ";", "|",
                                           "%",    "{",      "}", "\\",  "?",   "NA", "null", "#", "a b",
                                           "a\tb", "a\r\nb", "1", "2.5", "دما", "温", "x",    "."};
  std::vector<std::string> texts;
  while (getSize(texts) < count) {
    std::string text;
    for (int left = random.nextInt(3); left >= 0; --left) text += pieces[random.nextInt(getSize(pieces))];
    if (std::ranges::count(texts, text) == 0) texts.push_back(text);
  }
  return texts;
}

double makeAwkwardNumber(Random& random) {
  const auto any = std::bit_cast<double>(random.nextBits());
  return random.drawBernoulli(0.2) || !std::isfinite(any) ? NAN
         : random.drawBernoulli(0.5)                      ? any
                                                          : random.nextInt(2000) / 8.0 - 100;
}

Table makeAwkwardTable(Random& random) {
  Table table{.rows = 1 + random.nextInt(12)};
  for (const std::string& name : makeAwkwardTexts(random, 1 + random.nextInt(5))) {
    Column& column = table.columns.emplace_back(Column{.name = name});
    if (random.drawBernoulli(0.5)) {
      column.type = ColumnType::categorical;
      column.categories = makeAwkwardTexts(random, 4);
    }
    for (int row = 0; row < table.rows; ++row) {
      if (column.type == ColumnType::numeric) column.numbers.push_back(makeAwkwardNumber(random));
      if (column.type == ColumnType::categorical) column.codes.push_back(random.nextInt(5) - 1);
    }
  }
  return table;
}

}  // namespace

TEST_CASE("export followed by import gives the same table") {
  for (int seed = 0; seed < 400; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Table table = makeAwkwardTable(random);
    ReadOptions options{.classColumn = "none"};
    CHECK(formatRows(getText(makeTableFile(table, ExportFormat::arff)), options) == formatRows(table));

    // CSV cannot say that "1" is a category or a name, nor that a blank beside one word is missing.
    options = {.format = FileFormat::delimited,
               .separator = Separator::comma,
               .decimal = DecimalMark::point,
               .header = true,
               .skipLines = 0,
               .classColumn = "none"};
    for (const Column& column : table.columns) {
      if (column.type == ColumnType::categorical) options.categorical.push_back(column.name);
      options.columnOptions.push_back({.column = column.name, .keep = std::vector<std::string>()});
    }
    CHECK(formatRows(getText(makeTableFile(table, ExportFormat::csv)), options) == formatRows(table));
  }
}

TEST_CASE("text cannot become a formula, and numbers stay numbers") {
  const std::vector<std::vector<std::string>> rows = {{"=1+1", "+a", "-a", "@a", "\t=1", " =1", "a;=1"},
                                                      {"-1.5", "+2", "-1e-7", "", "-", "it's"}};
  CHECK(getText(makeRowsFile(rows)) == "'=1+1,'+a,'-a,'@a,\"'\t=1\",' =1,\"a;=1\"\n-1.5,+2,-1e-7,,-,it's\n");
  CHECK(getText(makeRowsFile(std::vector<std::vector<std::string>>{{"温"}})) == "\ufeff温\n");
}

TEST_CASE("clusters are added to the table under names of their own") {
  const Table table = readTable("cluster,x\na,-1\nb,?\n");
  const Matrix<double> memberships{2, 2, {0.25, 0.75, 1, 0}};
  CHECK(getText(makeClustersFile(table, std::vector{1, 0}, memberships, {}, ExportFormat::csv)) ==
        "cluster,x,cluster_2,membership_1,membership_2\na,-1,2,0.25,0.75\nb,?,1,1,0\n");
  CHECK(captureErrorMessage([&] {
          makeClustersFile(table, std::vector{2, 0}, memberships, {}, ExportFormat::csv);
        }).starts_with("These clusters do not fit"));
  CHECK(getText(makeCentresFile({.columns = {"rows", "y"}, .modes = {1, 2, {"=a", "?"}}}, std::vector{5},
                                {})) == "cluster,rows_2,rows,y\n1,5,'=a,\n");
}

TEST_CASE("a cut-down table has the chosen features as they were read, then the class") {
  const Table table = readTable("class,x,colour\na,1.5,red\nb,?,green\na,3,blue\nb,4,?\n");
  CHECK(getText(makeFeaturesFile(table, std::vector{2, 0}, std::vector{0, 1, 3}, "", ExportFormat::csv)) ==
        "colour=green,x,class\n0,1.5,a\n1,,b\n,4,b\n");
  CHECK(getText(makeFeaturesFile(table, std::vector{0}, std::vector{0}, "", ExportFormat::arff)) ==
        "@relation formicarium\n\n@attribute x numeric\n@attribute class {a,b}\n\n@data\n1.5,a\n");
}
