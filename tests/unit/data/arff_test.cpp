#include "support.hpp"

using namespace formicarium;
using namespace formicarium::testing;
using doctest::Contains;

namespace {

const std::string header = "@relation r\n@attribute x numeric\n@attribute kind {b,a}\n@data\n";

}  // namespace

TEST_CASE("ARFF has comments, any letter case, quotes, escapes, strings and dates") {
  const Table table = readTable(
      "% it's a comment\n\n@RELATION 'a test'\n"
      "@Attribute 'leaf size' REAL % in cm\n"
      "@attribute\t\"note\"\tString\n"
      "@attribute seen date \"yyyy-MM-dd HH:mm\"\n"
      "@ATTRIBUTE kind{ 'a, b' , NA,na, '?'}\n"
      "@DATA\n"
      "1.5, 'it\\'s 5\\% \\\\ \\n', \"2001-04-03 12:12\", 'a, b'\n"
      "% between rows\n"
      "? plain ? NA\r\n"
      ".5,plain,'2001-05-03 12:59',na,{1}\n"
      "2,?,?,'?' % last\n");
  CHECK(formatRows(table) ==
        "leaf size:n=1.5||0.5|2 note:c=it's 5% \\ \n|plain|plain| seen:c=2001-04-03 12:12||2001-05-03 12:59| "
        "kind:c=a, b|NA|na|?");
  CHECK(table.columns[2].role == Role::ignored);
}

TEST_CASE("what a sparse row leaves out is zero, or the first value declared") {
  CHECK(formatRows(header + "{0 2.5, 1 a}\n{}\n{1 a}\n{0 ?}\n7,a\n") == "x:n=2.5|0|0||7 kind:c=a|b|a|b|a");
}

TEST_CASE("declared types can be overridden") {
  const std::string file = "@relation r\n@attribute x real\n@attribute y {1,2}\n@data\n1,2\n";
  CHECK(formatRows(file) == "x:n=1 y:c=2");
  CHECK(formatRows(file, {.numeric = {"y"}, .categorical = {"x"}}) == "x:c=1 y:n=2");
}

TEST_CASE("damaged ARFF is refused with its line") {
  CHECK(getErrorMessage(header + "1,a\n2,c\n") == Contains("Line 6, column \"kind\": \"c\" is not among"));
  CHECK(getErrorMessage(header + "1,a\nten,a\n") ==
        Contains("Line 6, column \"x\": \"ten\" is not a number"));
  CHECK(getErrorMessage(header + "1\n") == Contains("Line 5 has 1 value"));
  CHECK(getErrorMessage(header + "1,'a\n2,'b'\n") == Contains("Line 5 opens a quotation mark"));
  CHECK(getErrorMessage(header + "{1 a, 0 2}\n") == Contains("must rise"));
  CHECK(getErrorMessage(header + "{2 a}\n") == Contains("at most 1"));
  CHECK(getErrorMessage(header + "{0 1\n") == Contains("between braces"));
  CHECK(getErrorMessage(header + "1,a,{3}\n") == Contains("weight"));
  CHECK(getErrorMessage(header) == Contains("no rows below @data, on line 4"));
  CHECK(getErrorMessage("@relation r\n@attribute x real\n") == Contains("no @data"));
  CHECK(getErrorMessage("@relation r\n@attribute bag relational\n") ==
        Contains("Line 2: \"bag\" has the type"));
  CHECK(getErrorMessage("@relation r\n@attribute k {a,b\n") == Contains("closing brace"));
}
