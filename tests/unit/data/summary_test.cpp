#include "data/summary.hpp"

#include <fmt/format.h>

#include <numeric>

#include "support.hpp"

using namespace formicarium;
using namespace formicarium::testing;

TEST_CASE("a column's summary matches a count by hand") {
  const Table table = readTable("n,colour,class\n1,red,a\n3,blue,a\n3,blue,b\n?,blue,b\n1,?,?\n");
  const ColumnSummary numbers = summariseColumn(table, 0);
  CHECK(numbers.column.missing == 1);
  CHECK(numbers.distinct == 2);
  CHECK(*numbers.mean == 2);
  CHECK(numbers.histogram.bins == std::vector<std::string>{"1", "2", "3"});
  CHECK(numbers.histogram.counts.values == std::vector{1, 0, 1, 0, 0, 0, 1, 1, 0});
  const Histogram colours = summariseColumn(table, 1).histogram;
  CHECK(colours.bins == std::vector<std::string>{"blue", "red"});
  CHECK(colours.counts.values == std::vector{1, 2, 0, 1, 0, 0});
}

TEST_CASE("a histogram stays small and counts every value, however odd they are") {
  const Table table = readTable(makeFile("huge,tiny,same,word,none,class", 100, [](int i) {
    return fmt::format("{}e306,{}e-324,0.5,w{},?,c{}", (i - 50) * 3, i % 3 * 5, i % 40, i % 20);
  }));
  for (int c = 0; c < getSize(table.columns); ++c) {
    const ColumnSummary summary = summariseColumn(table, c);
    const Matrix<int>& counts = summary.histogram.counts;
    CHECK(counts.rows <= Histogram::maxBins);
    CHECK(counts.columns == Histogram::maxClasses + 1);
    CHECK(std::accumulate(counts.values.begin(), counts.values.end(), 0) == 100 - summary.column.missing);
  }
}
