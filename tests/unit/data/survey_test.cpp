#include <fmt/format.h>
#include <fmt/ranges.h>

#include "data/category_encoding.hpp"
#include "data/point_encoding.hpp"
#include "data/scaling.hpp"
#include "data/summary.hpp"
#include "data/text_columns.hpp"
#include "support.hpp"

using namespace formicarium;
using namespace formicarium::testing;
using doctest::Contains;

namespace {

using Texts = std::vector<std::string>;

/// The type and levels of a column `name` that cycles through `cells`, such as "o:low|high".
std::string readColumn(const Texts& cells, ReadOptions options = {}, const std::string& name = "x") {
  const auto makeRow = [&](int i) { return fmt::format("\"{}\",{}.5", cells[i % cells.size()], i); };
  options.header = true;
  const Table table = readTable(makeFile(name + ",y", 6 * getSize(cells), makeRow), options);
  const Column& column = table.columns[0];
  return fmt::format("{}:{}", "ncom"[static_cast<int>(column.type)], fmt::join(getLevels(column), "|"));
}

std::vector<Remedy> getRemedies(std::string_view file, const ReadOptions& options = {}) {
  try {
    readTable(file, options);
  } catch (const ReadError& error) {
    return error.remedies;
  }
  return {};
}

std::string formatNames(const Table& table) {
  return fmt::format("{}", fmt::join(getColumnNames(table), "|"));
}

}  // namespace

TEST_CASE("English rating scales are ordinal, in their order") {
  for (const Texts& levels : std::vector<Texts>{
           {"Strongly disagree", "Disagree", "Somewhat disagree", "Neither agree nor disagree",
            "Somewhat agree", "Agree", "Strongly Agree"},
           {"Disagree strongly", "Neutral", "Agree strongly"},
           {"Very dissatisfied", "Dissatisfied", "Neutral", "Satisfied", "Very satisfied"},
           {"Extremely unlikely", "Somewhat unlikely", "Somewhat likely", "Extremely likely"},
           {"Very unlikely", "Unlikely", "Neutral"},
           {"Not at all important", "Slightly important", "Moderately important", "Very important",
            "Extremely important"},
           {"Very difficult", "Difficult", "Easy", "Very easy"},
           {"Never", "Rarely", "Sometimes", "Often", "Always"},
           {"Under 18", "18-24", "25-34", "45+"},
           {"0", "Less than 1 hour", "1 to 2 hours", "3 to 5 hours", "More than 5 hours"},
           {"$0 - $9,999", "$10,000 - $19,999", "$20,000 or more"},
           {"Never", "Monthly", "Weekly", "Daily"},
           {"very_poor", "poor", "fair", "good", "very_good", "excellent"},
           {"1 - Disagree", "2 - Neutral", "3 - Agree"},
           {"1 (not at all)", "2", "3", "4", "5 (very much)"},
       }) {
    Texts shuffled(levels.rbegin(), levels.rend());
    std::swap(shuffled[0], shuffled[1]);
    CHECK(readColumn(shuffled) == fmt::format("o:{}", fmt::join(levels, "|")));
  }
  for (const Texts& cells : std::vector<Texts>{{"Agree", "Disagree"},
                                               {"Agree", "Disagree", "Neutral", "Don't know"},
                                               {"Good", "Red", "Poor"},
                                               {"30-60 minutes", "1-2 hours", "3-4 hours"},
                                               {"1-2", "1-3", "2-4"},
                                               {"1 - Red", "2 - Green", "3 - Blue"}}) {
    CHECK(readColumn(cells).starts_with("c:"));
  }
}

TEST_CASE("whole numbers are ordinal only as questionnaire items") {
  const auto readTypes = [](const std::string& header, int stepCount) {
    const auto makeRow = [&](int i) {
      return fmt::format("{},{},{}", 1 + i % stepCount, 1 + i / 2 % stepCount, 1 + i / 3 % stepCount);
    };
    std::string types;
    for (const Column& column : readTable(makeFile(header, 60, makeRow)).columns)
      types += "ncom"[static_cast<int>(column.type)];
    return types;
  };
  CHECK(readTypes("q1,q2,q3", 10) == "ooo");
  CHECK(readTypes("taste,price,service", 5) == "ooo");
  CHECK(readTypes("size,shape,mitoses", 10) == "nnn");
  CHECK(readTypes("q1,q2,q3", 14) == "nnn");
  CHECK(readTypes("Did you like it?,b,c", 10) == "onn");
}

TEST_CASE("the user can make any column ordinal, and set its order") {
  CHECK(readColumn({"M", "S", "L"}, {.columnOptions = {{"x", {"s", "S", "M", "L", "XL"}}}}) == "o:S|M|L");
  CHECK(readColumn({"30-49", "50+", "Under 18", "18-29"}, {.ordinal = {"x"}}) ==
        "o:Under 18|18-29|30-49|50+");
  CHECK(readColumn({"20", "3", "100"}, {.ordinal = {"x"}}) == "o:3|20|100");
  CHECK(readColumn({"Never", "Often", "Always"}, {.categorical = {"x"}}) == "c:Never|Often|Always");
  CHECK(getErrorMessage("x\nM\nS\nL\n", {.header = true, .columnOptions = {{"x", {"S", "M"}}}}) ==
        Contains("\"L\", which is not among"));
  CHECK(summariseTable(readTable("x\nM\nS\nL\n", {.header = true, .ordinal = {"x"}})).warnings.at(0).code ==
        "unknownLevelOrder");
  const Table declared = readTable("@attribute x {S,M,L}\n@data\nM\nL\nS\n", {.ordinal = {"x"}});
  CHECK(declared.columns[0].numbers == std::vector<double>{2, 3, 1});
}

TEST_CASE("lists of options are multi-select, and other text with commas is not") {
  CHECK(readColumn({"Bus, Tram", "Tram", "Bus, Tram, Ferry", "Ferry"}) == "m:Bus|Tram|Ferry");
  CHECK(readColumn({"Yes, by bus;Tram;", "Tram;", "Tram;Ferry;", "Ferry;"}) == "m:Yes, by bus|Tram|Ferry");
  CHECK(readColumn({"Apps (maps, chat), Radio", "Radio", "Apps (maps, chat)"}) ==
        "m:Apps (maps, chat)|Radio");
  CHECK(readColumn({"1,2,4", "3", "2,3"}) == "m:1|2|3|4");
  CHECK(readColumn({"1,2", "1,3", "1,4", "1,5", "2,3", "2,4", "3,4", "3,5"}) == "m:1|2|3|4|5");
  CHECK(readColumn({"1,3", "2"}, {}, "Select all") == "m:1|2|3");
  CHECK(readColumn({"a,b", "c,d"}, {.multiSelect = {"x"}}) == "m:a|b|c|d");
  CHECK(readColumn({"Paris, France", "Lyon, France", "Rome, Italy", "Monaco"}).starts_with("c:"));
  CHECK(readColumn({"Yes, often", "Yes, rarely", "No", "No, never"}).starts_with("c:"));
  CHECK(readColumn({"a;b;c", "c;a;b", "b;c;a"}).starts_with("c:"));
  CHECK(formatRows("x;y\n1,5;1\n2;2\n2,5;3\n5;4\n4,5;5\n") == "x:n=1.5|2|2.5|5|4.5 y:n=1|2|3|4|5");
}

TEST_CASE("one value or a blank is yes or no") {
  CHECK(
      formatRows("a,b,c,d,e\nTea,1,No,7,x\n,,,,?\n,,,,\"\"\n,,,,x\nTea,1,No,7,\n,,,,x\n", {.header = true}) ==
      "a:c=yes|no|no|yes|no b:c=yes|no|no|yes|no c:c=No|||No| d:n=7|||7| e:c=x||x||x");
  CHECK(readColumn({"Tea", ""}, {.columnOptions = {{.column = "x", .keep = Texts{}}}}) == "c:Tea");
}

TEST_CASE("NA is a category among two-letter codes, but not among genotypes") {
  CHECK(readColumn({"NA", "EU", "AS"}) == "c:NA|EU|AS");
  CHECK(readColumn({"ZA", "NA", "BW"}) == "c:ZA|NA|BW");
  CHECK(readColumn({"NA", "APAC", "LATAM"}) == "c:NA|APAC|LATAM");
  CHECK(readColumn({"YES", "NA", "NO"}) == "c:YES|NO");
  CHECK(readColumn({"AG", "NA", "GG"}) == "c:AG|GG");
  CHECK(readColumn({"NA", "EU", "AS"}, {.missing = {"NA"}}) == "c:EU|AS");
  CHECK(formatRows("state,x\nCA,1\nNA,2\nTX,NA\n") == "state:c=CA||TX x:n=1|2|");
}

TEST_CASE("each encoding uses the types") {
  const Table table = readTable(
      "rate,uses,town\nOften,a;b,x\nNever,b,y\nAlways,b;c,x\nNever,,y\n",
      {.separator = Separator::comma, .header = true, .multiSelect = {"uses"}, .describe = {"town"}});
  const Texts names = {"rate", "uses=a", "uses=b", "uses=c"};
  CHECK(getFeatureNames(table) == names);
  const Samples samples = scaleAll(table);
  CHECK((samples.x[0][1] < samples.x[0][0] && samples.x[0][0] < samples.x[0][2]));
  CHECK((samples.x[1][0] > 0.5 && samples.x[1][1] < 0.5 && samples.x[1][3] == 0.5));

  const EncodedCategories categories = encodeCategories(table, 5);
  CHECK(categories.codes.values == std::vector<int>{0, 0, 0, 0, 1, 1, 0, 0, 2, 1, 0, 1, 1, 2, 1, 2});
  CHECK(categories.encoding.attributes[0].rankOfCode == std::vector<int>{1, 0, 2});
  const Table newRows = makeTextTable({{"rate", {"always"}}, {"uses", {"C; b; z"}}});
  CHECK(categories.encoding.encode(newRows).values == std::vector<int>{2, 1, 0, 1});

  const EncodedPoints points = encodePoints(table, false);
  int unseenCount = 0;
  const Matrix<double> encoded = points.encoding.encode(newRows, unseenCount);
  CHECK(encoded[0][0] == doctest::Approx(3 - 7.0 / 4));
  CHECK(encoded[0][1] == doctest::Approx(-1.0 / 3));
  CHECK(encoded[0][3] == doctest::Approx(2.0 / 3));
  CHECK(summariseColumn(table, 0).histogram.bins == Texts{"Never", "Often", "Always"});
  CHECK(summariseColumn(table, 1).histogram.counts.values == std::vector<int>{1, 3, 1});
}

TEST_CASE("a column gets its type back when it stops being the class") {
  const Table table = readTable("rate,x\nOften,1\nNever,2\nAlways,3\n", {.classColumn = "rate"});
  CHECK(table.columns[0].categories == Texts{"Often", "Never", "Always"});
  CHECK(reassignRoles(table, {}).columns[0].numbers == std::vector<double>{2, 1, 3});
}

TEST_CASE("headers of several rows are joined, and metadata is ignored") {
  const Table legacy =
      readTable("V1,V2,V3,Q1,Q2\nResponseID,IPAddress,Finished,Age?,Status\nR_1,a,1,20,x\nR_2,b,0,30,y\n");
  CHECK(formatNames(legacy) == "ResponseID|IPAddress|Finished|Q1: Age?|Q2: Status");
  CHECK(formatRoles(reassignRoles(legacy, {.classColumn = "Q2"})) == "iiifc");
  CHECK(formatRoles(readTable(
            "Id,Start time,Completion time,Email,Name,Age,Status\n1,a,b,c,d,20,x\n2,a,b,c,d,30,y\n")) ==
        "iiiiiff");
  CHECK(formatNames(readTable("Site,Water,,Air,\n,low,high,low,high\na,1,2,3,4\nb,5,6,7,8\nc,1,3,5,7\n")) ==
        "Site|Water: low|Water: high|Air: low|Air: high");
  CHECK(formatRoles(readTable(
            "a\tb\tc\td\ncontinuous\tx y\tstring\td\n\tclass\tmeta\tmeta\n1\tx\tp\tu\n2\ty\tq\tv\n")) ==
        "fcid");
  CHECK(formatRows("a\tb\nc\td\n\t\n1\t2\n3\t4\n") == "a:n=1|3 b:c=2|4");
  CHECK(formatRoles(readTable("cD#kind,C#x,mS#note\n1,2,a\n2,3,b\n")) == "cfi");
  CHECK(formatRows("\"x\" \"y\"\n\"4\" 1 2\n\"7\" 3 4\n\"9\" 5 6\n") ==
        "row_name:n=4|7|9 x:n=1|3|5 y:n=2|4|6");
  CHECK(getErrorMessage("x,y\n7,1,5\n3,2,5\n9,4,5\n") == Contains("Line 2 has 3 cells"));
}

TEST_CASE("digits of other scripts are numbers") {
  CHECK(formatRows("a,b,c\n۲۰٫۷,٣٬٠٠٥,１２．５\n-۱,٤,－３\n") == "a:n=20.7|-1 b:n=3005|4 c:n=12.5|-3");
  CHECK(readTable("۱,۵\n۳,۴\n۹,۲\n").rows == 3);
}

TEST_CASE("one question lists every stray word and missing-value code") {
  const std::string file = makeFile("a,b,balance", 40, [](int i) {
    return fmt::format("{},{},{}",
                       i == 3   ? "ten"
                       : i == 9 ? "-99"
                                : std::to_string(20 + i),
                       i % 8 == 0 ? 999 : i, i * 9 - 198);
  });
  CHECK(getErrorMessage(file) == Contains("\"ten\" is not a number. These numbers look like codes for a "
                                          "missing value: -99 in \"a\" and 999 in \"b\"."));
  const std::vector<Remedy> remedies = getRemedies(file);
  REQUIRE(remedies.size() == 2);
  const Table table = readTable(file, remedies[0].options);
  CHECK(missingCount(table.columns[0]) == 2);
  CHECK(missingCount(table.columns[1]) == 5);
  CHECK(table.columns[2].numbers[11] == -99);
  CHECK(readTable(file, remedies[1].options).columns[1].numbers[0] == 999);
  const std::string answers = "q,x\nNever,1\n-99,2\nOften,3\nAlways,4\n";
  CHECK(formatRows(answers, getRemedies(answers).at(0).options) == "q:o=Never||Often|Always x:n=1|2|3|4");
  const auto makeIncomes = [](int lowest) {
    return makeFile("x", 20, [=](int i) { return std::to_string(i < 2 ? -1 : lowest + (i - 2) * 450); });
  };
  CHECK(getErrorMessage(makeIncomes(900)) == Contains("-1 in \"x\""));
  CHECK(getRemedies(makeIncomes(0)).empty());
  CHECK(getRemedies(makeFile("age", 40, [](int i) { return std::to_string(i < 2 ? 99 : 40 + i); })).empty());
}

TEST_CASE("a first respondent who typed words is not dropped as notes") {
  const std::string file = "age,years,name\nforty,about ten,Ann\n" +
                           makeFile("", 20, [](int i) { return fmt::format("{},{},p{}", 20 + i, i, i); });
  const std::vector<Remedy> remedies = getRemedies(file);
  REQUIRE(remedies.size() == 3);
  CHECK(readTable(file, remedies[0].options).rows == 21);
  CHECK(readTable(file, remedies[2].options).rows == 20);
}

TEST_CASE("short rows can be padded") {
  const std::string file = "a,b,c\n1,2,3\n4,5\n6,7,8\n9\n";
  CHECK(formatRows(file, getRemedies(file).at(0).options) == "a:n=1|4|6|9 b:n=2|5|7| c:n=3||8|");
}

TEST_CASE("a row of labels across numbers leads to transposing") {
  const std::string genes = "g1,1.5,2,3,4\ng2,5,6.5,7,8\ng3,9,1,2.5,3\n";
  const std::string labels = "class,ill,ill,well,well\n";
  const std::vector<std::string> files{"gene,a,b,c,d\n" + labels + genes, ",a,b,c,d\n" + labels + genes,
                                       "gene,a,b,c,d\n" + genes + labels};
  for (const std::string& file : files) {
    CAPTURE(file);
    const Table table = readTable(file, getRemedies(file).at(0).options);
    CHECK(table.rows == 4);
    CHECK(summariseTable(table).features == 3);
    CHECK(summariseTable(table).classes == Texts{"ill", "well"});
  }
  CHECK(formatRows("a\tb\nx\t1\t2\n\"y\tz\"\t3\t4\n", {.transpose = true}) ==
        "column_1:c=a|b x:n=1|2 y\tz:n=3|4");
}

TEST_CASE("C4.5's and ARFF's escapes are read") {
  CHECK(formatRows("1,a\\, b,x.\n2,c\\|d,y.|note\n") == "column_1:n=1|2 column_2:c=a, b|c|d column_3:c=x|y");
  CHECK(formatRows("@attribute s string\n@data\n'caf\\351 \\101\\61x'\n") == "s:c=café A1x");
}

TEST_CASE("the rules of version 0.2.0 give its class and its types") {
  const auto readRoles = [](const std::string& header, const char* pattern) {
    const auto makeRow = [&](int i) { return fmt::format(fmt::runtime(pattern), i * 0.37, i % 2, i % 3); };
    return formatRoles(readTable(makeFile(header, 30, makeRow), {.rulesVersion = 1}));
  };
  CHECK(readRoles("a,b,quality", "{0},{1},{2}") == "ffc");
  CHECK(readRoles("q1,q2,q3", "{0},{1},{2}") == "fff");
  CHECK(readRoles("sex,b,c", "k{1},{0},{0}") == "cff");
  CHECK(readRoles("type,b,c", "{1},{0},{2}") == "cff");
  CHECK(readRoles("type,b,c", "{1},{0},k{2}") == "ffc");
  CHECK(readColumn({"Never", "Often", "Always"}, {.rulesVersion = 1}).starts_with("c:"));
  CHECK(readColumn({"NA", "EU", "AS"}, {.rulesVersion = 1}) == "c:EU|AS");
}
