#include "ui/state/link.hpp"

#include <doctest/doctest.h>

#include "ui/state/commands.hpp"
#include "ui/tabs/generations/selection_state.hpp"

namespace formicarium::ui {
namespace {

Catalogue makeCatalogue(bool withUserTables = false) {
  const std::vector<SettingSpec> settings{
      {.id = "k", .kind = SettingKind::integer, .initial = "2", .valid = {1, 10}},
      {.id = "seed", .kind = SettingKind::integer, .initial = "1", .valid = {0, 1000}},
      {.id = "centres", .kind = SettingKind::text}};
  Catalogue catalogue{{{.id = "iris"}, {.id = "zoo"}},
                      {{.id = "kmeans", .task = Task::cluster, .settings = settings},
                       {.id = "kmodes", .task = Task::cluster, .settings = settings},
                       {.id = "gcaco", .task = Task::select}}};
  if (withUserTables)
    catalogue.dataSets.insert(catalogue.dataSets.end(),
                              {{.id = "older", .own = true}, {.id = "newer", .own = true}});
  return catalogue;
}

Setup makeInitialSetup() { return {"iris", "kmeans", {{"k", "3"}, {"seed", "7"}}}; }

TEST_CASE("an empty link gives the initial setup") {
  Link link;
  CHECK(parseRunLink(link, makeCatalogue(), makeInitialSetup(), "zoo").setup == makeInitialSetup());
}

TEST_CASE("another data set drops the initial k, and a named method drops every initial setting") {
  Link link{{"data", "zoo"}};
  CHECK(parseRunLink(link, makeCatalogue(), makeInitialSetup(), "").setup ==
        Setup{"zoo", "kmeans", {{"seed", "7"}}});
  link = {{"method", "kmodes"}};
  CHECK(parseRunLink(link, makeCatalogue(), makeInitialSetup(), "").setup == Setup{"iris", "kmodes"});
}

TEST_CASE("invalid keys stay in the link and change nothing") {
  const Link invalid{{"data", "absent"}, {"method", "gcaco"}, {"k", "11"}, {"seed", "x"}, {"colour", "red"}};
  Link link = invalid;
  CHECK(parseRunLink(link, makeCatalogue(), makeInitialSetup(), "").setup == makeInitialSetup());
  CHECK(link == invalid);
}

TEST_CASE("a formatted link has the seed, and parses to the same setup") {
  Link link = formatRunLink({{"zoo", "kmodes", {{"centres", "a;b"}}}}, makeCatalogue());
  CHECK(link == Link{{"data", "zoo"}, {"method", "kmodes"}, {"centres", "a;b"}, {"seed", "1"}});
  CHECK(parseRunLink(link, makeCatalogue(), makeInitialSetup(), "").setup ==
        Setup{"zoo", "kmodes", {{"centres", "a;b"}, {"seed", "1"}}});
  CHECK(link.empty());
}

TEST_CASE("a link contains neither the id nor the values of a user table") {
  const Link expected{{"data", "own"}, {"method", "kmodes"}, {"k", "4"}, {"seed", "1"}};
  for (const bool isOpen : {true, false})
    CHECK(formatRunLink({{"older", "kmodes", {{"k", "4"}, {"centres", "a;b"}}}}, makeCatalogue(isOpen)) ==
          expected);
}

TEST_CASE("data=own resolves to the current user table, or else the newest") {
  const auto parse = [](bool withUserTables, const char* currentDataSet) {
    Link link{{"data", "own"}};
    return parseRunLink(link, makeCatalogue(withUserTables), makeInitialSetup(), currentDataSet);
  };
  CHECK(parse(true, "older").setup.data == "older");
  CHECK(parse(true, "zoo").setup.data == "newer");
  CHECK(parse(false, "zoo").awaitsUserTable);
  CHECK(formatRunLink(parse(false, "zoo"), makeCatalogue()).at("data") == "own");
}

TEST_CASE("a selection is 1-based in the link") {
  const Link valid{{"map", "3.4"}, {"row", "12"}, {"inspect", "child.5"}};
  Link link = valid;
  const SelectionState selection = parseSelection(link);
  CHECK(link.empty());
  CHECK(selection.row == 11);
  CHECK(selection.map == MapColumns{2, 3});
  addToLink(selection, link);
  CHECK(link == valid);

  link = {{"map", "3"}, {"row", "0"}, {"inspect", "sibling.1"}};
  parseSelection(link);
  CHECK(link.size() == 3);
}

/// Accepts only the key "data".
struct FakeTab : TabState {
  std::string data = "iris";

  Link getLink() const override { return {{"data", data}}; }
  void openLink(Link& link) override { data = takeLinkValue(link, "data").value_or("iris"); }
  Facts getFacts() const override { return {{"table", data}}; }
};

struct AppFixture {
  AppFixture() {
    resetState({.version = "1.0.0", .catalogue = makeCatalogue()});
    for (const char* id : {"first", "lessons"}) registerTab({id, id, std::make_unique<FakeTab>()});
  }
};

TEST_CASE_FIXTURE(AppFixture, "the current link is the one that was opened") {
  const Link link{{"tab", "lessons"}, {"data", "zoo"}, {"hide", "answers"}};
  openLink(link);
  CHECK(getCurrentLink() == link);
  CHECK(getState().notice.empty());
  openLink({});
  CHECK(getCurrentLink() == Link{{"tab", "first"}, {"data", "iris"}});
}

TEST_CASE_FIXTURE(AppFixture, "the notice names another version and every ignored key") {
  openLink({{"v", "0.2.0"}, {"tab", "absent"}, {"colour", "red"}});
  CHECK(getActiveTab().id == "first");
  CHECK(getState().notice ==
        "This link was made with version 0.2.0, and this is 1.0.0. Its settings are kept, but the run may "
        "differ. "
        "Part of the link could not be used and was ignored: colour=red and tab=absent.");
}

TEST_CASE_FIXTURE(AppFixture, "a lesson opens each step's link and quotes its facts") {
  startLesson({.stops = {{.link = {{"data", "zoo"}}}, {}}});
  openLessonStep();
  recordLessonFacts();
  goToLessonStep(1, "");
  const auto substituteFacts = [] {
    return getState().lesson->substituteFacts("{1:table} {table} {absent}");
  };
  CHECK(substituteFacts() == "zoo … …");
  openLessonStep();
  recordLessonFacts();
  CHECK(substituteFacts() == "zoo iris {absent}");
  goToLessonStep(2, "");
  CHECK_FALSE(getState().lesson.has_value());
  CHECK(getActiveTab().id == "lessons");
}

}  // namespace
}  // namespace formicarium::ui
