#include <fmt/format.h>

#include "data/read/limits.hpp"
#include "support.hpp"

using namespace formicarium;
using namespace formicarium::testing;
using doctest::Contains;

TEST_CASE("a table reads the same however it was saved") {
  for (const std::string file : {
           "temp,wind,play\n28.7,3,yes\n-1.5,12,no\n0.25,7,yes\n",
           "temp,wind,play\n28.7,3,yes\n-1.5,12,no\n0.25,7,yes",
           "temp;wind;play\n28.7;3;yes\n-1.5;12;no\n0.25;7;yes\n",
           "temp;wind;play\n28,7;3;yes\n-1,5;12;no\n0,25;7;yes\n",
           "temp\twind\tplay\n28,7\t3\tyes\n-1,5\t12\tno\n0,25\t7\tyes\n",
           "temp|wind|play\n28.7|3|yes\n-1.5|12|no\n0.25|7|yes\n",
           "temp   wind play\n 28.7  3  yes\n-1.5\t12  no  \n0.25 7 yes\n",
           "temp wind play\n28,7 3 yes\n-1,5 12 no\n0,25 7 yes\n",
           "temp,wind,play\r\n28.7,3,yes\r\n-1.5,12,no\r0.25,7,yes\r",
           "\ufefftemp,wind,play\n28.7,3,yes\n-1.5,12,no\n0.25,7,yes\n",
           "Weather in May\n\ntemp,wind,play\n28.7,3,yes\n-1.5,12,no\n0.25,7,yes\n",
           "Weather,,\nExported:,2020-05-01,\n,,\ntemp,wind,play\n28.7,3,yes\n-1.5,12,no\n0.25,7,yes\n",
           "Wind, sun, rain, snow, and hail\ntemp,wind,play\n28.7,3,yes\n-1.5,12,no\n0.25,7,yes\n",
           "sep=;\ntemp;wind;play\n28.7;3;yes\n-1.5;12;no\n0.25;7;yes\n",
           "\ntemp,wind,play\n\n28.7,3,yes\n  \n,,\n-1.5,12,no\n0.25,7,yes\n,,\n\n",
           "temp,wind,play,\n28.7,3,yes,\n-1.5,12,no,\n0.25,7,yes,\n",
           "temp,wind,play\n28.7,3,yes,\n-1.5,12,no,,\n0.25,7,yes,\n",
           "temp,wind,play,,\n28.7,3,yes\n-1.5,12,no\n0.25,7,yes\n",
           " temp , wind , play \n 28.7 , 3 , yes\u00a0\n-1.5, 12, no\n0.25 ,7 ,\" yes\"\n",
           "\"temp\",wind,\"play\"\n\"28,7\",\"3\",\"yes\"\n\"-1,5\", \"12\" ,no\n\"0,25\",7,yes\n",
           "temp,wind,play\n2.87E+01,+3,yes\n−1.5,12.,no\n25%,$7,Yes\n",
       }) {
    CAPTURE(file);
    const Table table = readTable(file);
    CHECK(formatRows(table) == "temp:n=28.7|-1.5|0.25 wind:n=3|12|7 play:c=yes|no|yes");
    CHECK(formatRoles(table) == "fff");
  }
}

TEST_CASE("titles and headers are found in a table of words") {
  const std::string rows = "red,big,a\nblue,big,b\nred,small,a\n";
  const std::string table = "colour,size,kind\n" + rows;
  for (const std::string top :
       {"", "Toys\n", "Toys,,\n,,\n", "Toys\nMade on,Monday\n\n", "# toys, by size\n"}) {
    CAPTURE(top);
    CHECK(formatRows(top + table) == "colour:c=red|blue|red size:c=big|big|small kind:c=a|b|a");
  }
  CHECK(formatRows(rows) == "column_1:c=red|blue|red column_2:c=big|big|small column_3:c=a|b|a");
  CHECK(readTable("Toys\n" + rows).rows == 3);
}

TEST_CASE("a first row of values is kept, and one of numbered names is not") {
  CHECK(readTable("1,2,3\n4,5,6\n7,8,9\n").rows == 3);
  CHECK(readTable("1,,\n4,5,6\n7,8,9\n").rows == 3);
  CHECK(readTable("ann,1.5,x\nbob,2.5,y\ncy,3.5,y\n").rows == 3);
  CHECK(readTable("0,1,2\n4,9,6\n7,3,9\n").rows == 2);
  CHECK(readTable("land,2019,2020,2021\na,4,9,6\nb,7,3,9\n").rows == 2);
  CHECK(readTable("400,410,420,class\n4,9,6,a\n7,3,9,b\n").rows == 2);
}

TEST_CASE("each guess about the layout is reported, and can be overridden") {
  const std::string file = "Title\nx;y\n1,5;2\n3,5;4\n";
  std::string guesses;
  const Table table = readTable(file);
  for (const Guess& guess : table.notes->layout) guesses += guess.option + "=" + guess.value + " ";
  CHECK(guesses == "format=delimited separator=semicolon skipLines=1 header=yes decimal=comma ");
  CHECK(formatRows(file, {.skipLines = 2}) == "column_1:n=1.5|3.5 column_2:n=2|4");
  CHECK(formatRows(file, {.header = true, .skipLines = 2}) == "1,5:n=3.5 2:n=4");
  CHECK(formatRows(file, {.decimal = DecimalMark::point}) == "x:c=1,5|3,5 y:n=2|4");
  CHECK(formatRows("a b,c\nd e,f\n", {.separator = Separator::spaces}) == "a:c=d b,c:c=e,f");
  CHECK(formatRows("a,b,c\n1,2,3\n", {.categorical = {"2-3"}}) == "a:n=1 b:c=2 c:c=3");
  CHECK(getErrorMessage(file, {.skipLines = 9}) == Contains("Cannot skip 9 lines"));
}

TEST_CASE("one column is not cut at its spaces or decimal commas") {
  CHECK(formatRows("city\nNew York\nSan Jose\nParis\nNew York\n") ==
        "city:c=New York|San Jose|Paris|New York");
  CHECK(formatRows("x\n1,5\n2\n3,5\n4,25\n") == "x:n=1.5|2|3.5|4.25");
  CHECK(formatRoles(readTable(",x\n0,1.5\n4,2.5\n7,3.5\n")) == "if");
}

TEST_CASE("a last line of totals is left out, and says so") {
  const std::string file = "item,x\na,1\nb,2\nTotal,3\n,\n";
  CHECK(formatRows(file) == "item:c=a|b x:n=1|2");
  CHECK(readTable(file).notes->layout.at(4).option == "totals");
  CHECK(readTable(file, {.totals = false}).rows == 3);
  CHECK(readTable("item,x\na,1\nb,2\nSumme,3\n", {.totals = true}).rows == 2);
  CHECK(readTable("loss,x\ntotal,1\npartial,2\ntotal,3\n").rows == 3);
}

TEST_CASE("units and a survey's questions under the header are left out, and a stray word is not") {
  const std::string rows = repeatText("1,2.5,yes,red,Bath\n3,4.5,no,blue,York\n", 5);
  const std::string header = "a,b,c,d,e\n";
  const std::string clean = formatRows(header + rows);
  CHECK(formatRows(header + "cm,kg,-,,\n" + rows) == clean);
  CHECK(formatRows(header + ",,Response,Response,Response\n" + rows) == clean);
  const std::string questions =
      header + "Age?,\"Your\nweight?\",Well?,Colour?,Town?\n{1},{2},{3},{4},{5}\n" + rows;
  CHECK(formatRows(questions) == clean);
  CHECK(readTable(questions).notes->layout.at(4).value == "2");
  CHECK(getErrorMessage(questions, {.noteRows = 0}) == Contains("Line 2"));
  CHECK(getErrorMessage(questions, {.noteRows = 12}) == Contains("The most is 11"));
  CHECK(readTable(header + rows, {.noteRows = 1}).rows == 9);
  CHECK(getErrorMessage(header + "n.a.,n.a.,yes,red,Bath\n" + repeatText("1.5,2.5,yes,red,Bath\n", 12)) ==
        Contains("Line 2"));
}

TEST_CASE("C4.5 rows lose their full stop and their comment") {
  const std::string file = "|notes, first\n41,F,sick.|37\n23,M,well.|14\n46,M,well.\n";
  CHECK(formatRows(file) == "column_1:n=41|23|46 column_2:c=F|M|M column_3:c=sick|well|well");
  CHECK(formatRows("1,Inc.\n2,Inc.\n", {.format = FileFormat::delimited}) ==
        "column_1:n=1|2 column_2:c=Inc.|Inc.");
}

TEST_CASE("thousands are read when the decimal mark is clear, and refused when it is not") {
  CHECK(formatRows("x,y\n\"1,234.5\",1\n\"2,000\",2\n") == "x:n=1234.5|2000 y:n=1|2");
  CHECK(formatRows("x;y\n1.234,5;1\n2 000;2\n") == "x:n=1234.5|2000 y:n=1|2");
  CHECK(getErrorMessage("x,y\n\"1,234\",1\n987,2\n") ==
        Contains("Line 2: \"1,234\" is 1234 if the decimal mark is a point"));
  CHECK(formatRows("x,y\n\"1,234\",1\n987,2\n", {.decimal = DecimalMark::point}) == "x:n=1234|987 y:n=1|2");
  const Table late =
      readTable(makeFile("x;y", 3000, [](int i) { return std::string(i < 2999 ? "1;2" : "1,5;2"); }));
  CHECK(late.columns[0].numbers.back() == 1.5);
}

TEST_CASE("missing values are counted, and none is a category") {
  const std::string file = "x,y\n1,none\n?,?\n,a\nNA,NA\nN/A,N/A\nNaN,NaN\nnull,null\n2,\n";
  CHECK(formatRows(file) == "x:n=1|||||||2 y:c=none||a|||||");
  CHECK(missingCount(readTable(file).columns[1]) == 6);
  CHECK(formatRows("x,y\n-999.0,-\n2,Na\n", {.missing = {"-999", "-"}}) == "x:n=|2 y:c=|Na");
}

TEST_CASE("letter case is set aside in words but not in codes") {
  CHECK(formatRows("w,c,g\nYes,a,AA\nyes,A,Aa\n yes ,a,aa\nÉté,é,AA\nété,É,AA\n") ==
        "w:c=Yes|Yes|Yes|Été|Été c:c=a|A|a|é|É g:c=AA|Aa|aa|AA|AA");
  CHECK(formatRows("w\nYes\nyes\n", {.keepCase = true}) == "w:c=Yes|yes");
}

TEST_CASE("a stray word among numbers is refused, with two ways out that work") {
  for (const int at : {0, 7, 900}) {
    const std::string file = makeFile("x,y,class", 1000, [&](int i) {
      return fmt::format("{},{},c{}", i % 7, i == at ? "oops" : fmt::format("{}.5", i), i % 2);
    });
    CHECK(getErrorMessage(file) ==
          Contains(fmt::format("Line {}, column \"y\": \"oops\" is not a number", at + 2).c_str()));
    std::vector<Remedy> remedies;
    try {
      readTable(file);
    } catch (const ReadError& error) {
      remedies = error.remedies;
    }
    REQUIRE(remedies.size() == 2);
    CHECK(std::isnan(readTable(file, remedies[0].options).columns[1].numbers[at]));
    const Table retyped = readTable(file, remedies[1].options);
    CHECK(retyped.columns[1].categories.size() == 1000);
    CHECK(formatRoles(retyped) == "ffc");
    CHECK(formatRoles(readTable(file, {.ignore = {"y"}})) == "fic");
  }
  CHECK(getErrorMessage("x,y\n25,1\nabc,2\n40,3\n") == Contains("Line 3, column \"x\""));
  CHECK(getErrorMessage("x,y\n2.5,1\ninf,2\n1e999,3\n4,4\n5,5\n") == Contains("2 cells like that"));
}

TEST_CASE("a few codes are categories, unless the user says that they are numbers") {
  const std::string file = "doors,y\n2,1\n3,2\n4,3\n5more,4\n";
  CHECK(formatRows(file) == "doors:c=2|3|4|5more y:n=1|2|3|4");
  CHECK(getErrorMessage(file, {.numeric = {"doors"}}) == Contains("\"5more\" is not a number"));
  CHECK(formatRows("zip,card\n01234,12345678901234567891\n90210,12345678901234567892\n") ==
        "zip:c=01234|90210 card:c=12345678901234567891|12345678901234567892");
  CHECK(formatRows("zip\n01234\n90210\n", {.numeric = {"zip"}}) == "zip:n=1234|90210");
}

TEST_CASE("a damaged file is refused with its line") {
  CHECK(getErrorMessage("a,b,c\n1,2,3\n4,5\n6,7,8\n") == Contains("Line 3 has 2 cells, but line 1 has 3"));
  CHECK(getErrorMessage("a,b\n1,2\n\n4,5,6\n7,8\n") == Contains("Line 4 has 3 cells"));
  CHECK(getErrorMessage("a,b\n1,2,3\n") == Contains("Line 2 has 3 cells"));
  CHECK(getErrorMessage("a,b,c\n1,2\n") == Contains("Line 2 has 2 cells"));
  CHECK(getErrorMessage("a,b\n1,\"x\ny\"\n2\n3,z\n") == Contains("Line 4 has 1 cell"));
  CHECK(getErrorMessage("a,b\n1,x\n2,\"y\n3,z\n") == Contains("Line 3 opens a quotation mark"));
  CHECK(getErrorMessage("a,b\n1,\"x\n2,\"y\"\n") == Contains("Line 2 opens a quotation mark"));
  CHECK(getErrorMessage("\"a,b\n1,2\n") == Contains("Line 1 opens a quotation mark"));
  CHECK(getErrorMessage("") == Contains("empty"));
  CHECK(getErrorMessage(" \n,,\n") == Contains("empty"));
  CHECK(getErrorMessage("a,b\n") == Contains("Line 1 is a header"));
  CHECK(getErrorMessage(std::string_view("a\n\0", 3)) == Contains("Line 2 holds a NUL"));
}

TEST_CASE("quotes protect separators and line breaks, and names are made unique") {
  CHECK(formatRows("a,b\n\"x,y\",\"one\ntwo\"\n\"say \"\"hi\"\"\",5\" nail\n\"Best\" buy,z\n") ==
        "a:c=x,y|say \"hi\"|\"Best\" buy b:c=one\ntwo|5\" nail|z");
  CHECK(formatRows("x,,x,x_2,x\n1,2,3,4,5\n") == "x:n=1 column_2:n=2 x_3:n=3 x_2:n=4 x_4:n=5");
  CHECK(formatRows("دما,温度,%s,##,<b>,=1+1,{}\n1,2,3,4,5,6,7\n") ==
        "دما:n=1 温度:n=2 %s:n=3 ##:n=4 <b>:n=5 =1+1:n=6 {}:n=7");
}

TEST_CASE("a table past a limit is refused, and progress is reported below it") {
  CHECK(getErrorMessage(repeatText("1\n", maxRows + 1)) == Contains("limit of 2,000,000 rows"));
  CHECK(getErrorMessage(repeatText("1,", maxColumns) + "1\n") == Contains("50,000"));
  CHECK(getErrorMessage(repeatText("1, ", 3 * maxColumns) + "1\n") == Contains("limit of 50,000 columns"));
  CHECK(getErrorMessage(repeatText("@attribute a real\n", 1000) + "@data\n" + repeatText("{}\n", 80'001)) ==
        Contains("limit of 80,000,000 cells"));
  CHECK(getErrorMessage("Title\n" + repeatText("1\t", 2 * maxColumns)) ==
        Contains("limit of 50,000 columns"));
  CHECK(readTable(repeatText("a b c d,", 20'000) + "\n" + repeatText("1,", 20'000)).columns.size() == 20'000);
  std::vector<double> reports;
  readTable(repeatText("1,2,3,4,5,6,7,8,9,1\n", 110'000), {},
            [&](double fraction) { reports.push_back(fraction); });
  REQUIRE(reports.size() == 2);
  CHECK(reports[1] == doctest::Approx(10.0 / 11).epsilon(0.01));
}
