#include <fmt/format.h>

#include "data/summary.hpp"
#include "support.hpp"
#include "support/tables.hpp"

using namespace formicarium;
using namespace formicarium::testing;
using doctest::Contains;

namespace {

/// The role guessed for a first column called `name`, in a table of 60 rows with a measurement and a class.
template <class Value>
char getRole(const std::string& name, Value value) {
  const auto row = [&](int i) { return fmt::format("{},{}.5,c{}", value(i), i * 7 % 11, i % 3); };
  return formatRoles(readTable(makeFile(name.empty() ? "" : name + ",x,class", 60, row)))[0];
}

const std::string visits = makeFile("patient_id,dose,grade,outcome", 40, [](int i) {
  return fmt::format("{},{}.5,{},{}", 100 + i / 2, i % 9, i % 3, i % 4 < 2 ? "well" : "ill");
});

}  // namespace

TEST_CASE("ids, names and dates are ignored for their values") {
  CHECK(getRole("n", [](int i) { return i + 1; }) == 'i');
  CHECK(getRole("SampleID", [](int i) { return 5000 + i * 37 % 61; }) == 'i');
  CHECK(getRole("", [](int i) { return 840'001 + i * 37 % 61 * 13; }) == 'i');
  CHECK(getRole("who", [](int i) { return fmt::format("person {}", i); }) == 'i');
  CHECK(getRole("when", [](int i) { return fmt::format("2024-03-{:02}", 1 + i % 5); }) == 'i');
  CHECK(getRole("when", [](int i) { return fmt::format("{}/3/2024 9:30", 1 + i % 5); }) == 'i');
  CHECK(getRole("when", [](int i) { return fmt::format("{} Mar 2024", 1 + i % 5); }) == 'i');
  CHECK(getRole("when", [](int i) { return 20240301 + i % 5; }) == 'i');
  CHECK(getRole("Order date", [](int i) { return 45'300 + i % 5; }) == 'i');
  CHECK(getRole("blank", [](int) { return "?"; }) == 'i');
}

TEST_CASE("comments are ignored, but not a few long answers") {
  std::string file = "comment,answer,class\n";
  for (int row = 0; row < 40; ++row) {
    file += row % 3 == 0 ? "none" : "It was fine in week " + std::to_string(row);
    file += row % 4 == 0 ? ",I do not agree at all,a\n" : ",I agree with all of it,b\n";
  }
  CHECK(formatRoles(readTable(file)) == "ifc");
}

TEST_CASE("a name alone ignores nothing, nor do values that merely differ") {
  CHECK(getRole("date", [](int i) { return i % 2 == 0 ? "may" : "june"; }) == 'f');
  CHECK(getRole("id", [](int i) { return i % 2; }) == 'f');
  CHECK(getRole("id", [](int i) { return i * 0.37; }) == 'f');
  CHECK(getRole("income", [](int i) { return 140'001 + i * 37 % 61 * 13; }) == 'f');
  CHECK(getRole("height", [](int i) { return 140 + i; }) == 'f');
  CHECK(getRole("", [](int i) { return 140 + i * 37 % 61; }) == 'f');
}

TEST_CASE("the class is found first, in the middle, last or nowhere") {
  const auto guessed = [](const std::string& header, const char* pattern) {
    const auto row = [&](int i) {
      return fmt::format(fmt::runtime(pattern), i * 0.37, i * 7 % 11 + 0.5, i % 3);
    };
    return formatRoles(readTable(makeFile(header, 30, row)));
  };
  CHECK(guessed("", "{0},{1},k{2}") == "ffc");
  CHECK(guessed("", "{2},{0},{1}") == "cff");
  CHECK(guessed("", "{0},k{2},{1}") == "fcf");
  CHECK(guessed("a,Target,b", "{0},{2},{1}") == "fcf");
  CHECK(guessed("a,b,quality", "{0},{1},{2}") == "fff");
  CHECK(guessed("a,b,colour", "{0},{1},k{2}") == "fff");
  CHECK(guessed("a,type,SubClass", "{0},k{2},{2}") == "fff");
  CHECK(guessed("q1,q2,q3", "{0},{1},{2}") == "fff");
  CHECK(guessed("a,target", "{1},{0}") == "ff");
}

TEST_CASE("an id that repeats is suggested as the group, and not made it") {
  const Table table = readTable(visits);
  CHECK(formatRoles(table) == "iffc");
  CHECK(table.notes->columns[0].suggestedGroup);
  CHECK(summariseTable(table).warnings.size() == 1);
  const Table grouped = reassignRoles(table, {.groupColumn = "patient_id"});
  CHECK(grouped.findColumnByRole(Role::group)->categories.size() == 20);
  CHECK(summariseTable(grouped).warnings.empty());
}

TEST_CASE("a copy of the class is flagged, and ignored if it is named like one") {
  const auto withCopy = [](const std::string& name) {
    return readTable(makeFile("x," + name + ",class", 20,
                              [](int i) { return fmt::format("{}.5,{},c{}", i % 7, i % 2, i % 2); }));
  };
  CHECK(formatRoles(withCopy("flag")) == "ffc");
  CHECK(
      summariseTable(withCopy("flag")).warnings.at(0).message.starts_with("\"flag\" is a copy of the class"));
  CHECK(formatRoles(withCopy("label")) == "fic");
}

TEST_CASE("changing roles gives what a second read would") {
  Table table = readTable(visits);
  for (const ReadOptions& options :
       std::vector<ReadOptions>{{.classColumn = "grade"},
                                {.classColumn = "2", .groupColumn = "1"},
                                {.classColumn = "none"},
                                {.ignore = {"1-4"}, .features = {"DOSE,patient_id"}},
                                {}}) {
    table = reassignRoles(table, options);
    CHECK(formatRows(table) == formatRows(visits, options));
    CHECK(formatRoles(table) == formatRoles(readTable(visits, options)));
  }
  CHECK(formatRoles(reassignRoles(table, {.ignore = {"1-4"}, .features = {"DOSE,patient_id"}})) == "ffii");
  CHECK(captureErrorMessage([&] { reassignRoles(table, {.header = false}); }).starts_with("Only roles"));
  CHECK(getErrorMessage(visits, {.classColumn = "age"}) == Contains("There is no column \"age\""));
  CHECK(getErrorMessage(visits, {.classColumn = "1-2"}) == Contains("only one can be the class"));
  CHECK(getErrorMessage(visits, {.classColumn = "1", .groupColumn = "1"}) == Contains("both"));
}

TEST_CASE("real-world files open with the expected shape and roles" *
          doctest::skip(!hasTestOnlyData("wild"))) {
  struct Wild {
    std::string name;
    int rows;
    int missing;
    std::string roles;
  };
  const auto f = [](int count) { return std::string(count, 'f'); };
  for (const Wild& wild : std::vector<Wild>{
           {"vote.arff", 435, 392, f(16) + "c"},
           {"soybean.arff", 683, 2337, f(35) + "c"},
           {"wine.arff", 178, 0, "c" + f(13)},
           {"australian-sparse.arff", 85, 0, "c" + f(14)},
           {"cars_with_names.arff", 406, 14, "i" + f(7) + "c"},
           {"airline.arff", 144, 0, "fi"},
           {"hepatitis.data", 155, 167, "c" + f(19)},
           {"breast-cancer-wisconsin.data", 699, 16, "i" + f(9) + "c"},
           {"wdbc.data", 569, 0, "ici" + f(30)},
           {"ecoli.data", 336, 0, "i" + f(7) + "c"},
           {"horse-colic.data", 300, 1605, "ffi" + f(24) + "c"},
           {"allhypo.data", 2800, 4556, f(27) + "ifc"},
       }) {
    CAPTURE(wild.name);
    const Table table = readTable(readTestOnlyText("wild/" + wild.name));
    CHECK(table.rows == wild.rows);
    CHECK(summariseTable(table).missing == wild.missing);
    CHECK(formatRoles(table) == wild.roles);
  }
}

TEST_CASE("bundled sets keep their rows and their class without a header") {
  for (const std::string id : {"car", "iris", "wine", "voting", "zoo", "soybean-four", "promoters",
                               "breast-cancer-wisconsin", "ionosphere"}) {
    CAPTURE(id);
    const std::string text = readFileText("assets/data/" + id + ".csv");
    const Table table = readTable(text.substr(text.find('\n') + 1));
    CHECK(table.rows == loadBundled(id).rows);
    CHECK(formatRoles(table) == formatRoles(loadBundled(id)));
  }
}
