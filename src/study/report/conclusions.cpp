#include <fmt/format.h>

#include <algorithm>

#include "select/model/base_selector.hpp"
#include "study/report/formatting.hpp"
#include "study/report/report.hpp"

namespace formicarium::study {
namespace {

constexpr int maxNamesListed = 4;

/// The methods of a comparison, grouped by significance against the best.
struct SignificanceGroups {
  std::vector<std::string> best;
  std::vector<std::string> tied;
  std::vector<std::string> outperformed;
};

SignificanceGroups makeSignificanceGroups(const ResultTable& resultTable, const Comparison& comparison,
                                          const std::vector<Mark>& marks) {
  SignificanceGroups groups;
  for (int at = 0; at < getSize(marks); ++at) {
    const std::string& title = resultTable.getMethodTitle(comparison.methods[at]);
    if (marks[at] == Mark::best) groups.best.push_back(title);
    if (marks[at] == Mark::tied) groups.tied.push_back(title);
    if (marks[at] == Mark::none) groups.outperformed.push_back(title);
  }
  return groups;
}

std::string formatMethodNames(const std::vector<std::string>& methods, std::string_view noun = "method",
                              std::string_view conjunction = "and") {
  return getSize(methods) > maxNamesListed ? formatCount(getSize(methods), noun)
                                           : formatList(methods, conjunction);
}

/// "A has the best accuracy and beats B, but cannot be told from C".
std::string formatStanding(const SignificanceGroups& groups, std::string_view what) {
  const bool one = groups.best.size() == 1;
  std::string text =
      fmt::format("{} {} the best {}", formatMethodNames(groups.best), one ? "has" : "share", what);
  if (!groups.outperformed.empty())
    text +=
        fmt::format(" and {} {}", one ? "beats" : "beat", formatMethodNames(groups.outperformed, "other"));
  if (!groups.tied.empty())
    text += ", but cannot be told from " + formatMethodNames(groups.tied, "other", "or");
  return text;
}

std::string formatRankConclusion(const ResultTable& resultTable, const std::string& noun,
                                 const Comparison& comparison) {
  const FriedmanTest& test = *comparison.friedman;
  const std::string over =
      fmt::format("Over {} data sets{}", test.dataSets, resultTable.isFinished() ? "" : " so far");
  if (test.imanDavenportP >= significanceLevel) {
    return fmt::format(
        "{}, no method can be told from the others in {} ({}), which does not show that they are equal.",
        over, noun, formatPClause(test.imanDavenportP));
  }
  return fmt::format("{}, {}.", over,
                     formatStanding(makeSignificanceGroups(resultTable, comparison, rankMarks(test)),
                                    "mean rank in " + noun));
}

std::string formatSingleDataSetConclusion(const ResultTable& resultTable, const std::string& noun,
                                          const Comparison& comparison, int data) {
  std::vector<Mark> marks;
  for (const RankedResult& ranked : comparison.rows[data]) marks.push_back(ranked.mark);
  return fmt::format("On {}, {}; that says nothing of other data.", resultTable.getDataTitle(data),
                     formatStanding(makeSignificanceGroups(resultTable, comparison, marks), noun));
}

std::string formatFewDataSetsConclusion(const ResultTable& resultTable, const std::string& noun,
                                        const Comparison& comparison, const std::vector<int>& tested) {
  std::vector<std::string> unbeaten;
  for (int at = 0; at < getSize(comparison.methods); ++at) {
    const auto holds = [&](int data) {
      const Mark mark = comparison.rows[data][at].mark;
      return mark == Mark::best || mark == Mark::tied;
    };
    if (std::ranges::all_of(tested, holds))
      unbeaten.push_back(resultTable.getMethodTitle(comparison.methods[at]));
  }
  std::string finding = fmt::format("{} {} never clearly behind the best", formatMethodNames(unbeaten),
                                    unbeaten.size() == 1 ? "is" : "are");
  if (unbeaten.empty()) finding = "every method is clearly behind the best somewhere";
  if (unbeaten.size() == comparison.methods.size()) finding = "no method is clearly behind the best";
  return fmt::format("On these {} data sets, {} in {}; it takes {} or more to name a winner in general.",
                     tested.size(), finding, noun, minFriedmanDataSets);
}

}  // namespace

bool usesRankTest(const ResultTable& resultTable, const Comparison& comparison) {
  const int dataSets = resultTable.isFinished() ? getSize(comparison.wholeRows) : resultTable.dataSetCount();
  return dataSets >= minFriedmanDataSets && comparison.methods.size() > 1;
}

std::vector<Mark> rankMarks(const FriedmanTest& test) {
  const double best = std::ranges::min(test.meanRanks);
  std::vector<Mark> marks;
  for (const double rank : test.meanRanks) {
    const bool outperformed =
        test.imanDavenportP < significanceLevel && rank - best >= test.criticalDifference;
    marks.push_back(rank == best ? Mark::best : outperformed ? Mark::none : Mark::tied);
  }
  return marks;
}

std::string formatConclusion(const ResultTable& resultTable, const ComparisonMetric& metric,
                             const Comparison& comparison) {
  if (comparison.methods.size() < 2) return "There is nothing to conclude without two methods to compare.";
  const std::string noun = getNoun(resultTable, metric);
  if (usesRankTest(resultTable, comparison)) {
    if (getSize(comparison.wholeRows) >= minFriedmanDataSets)
      return formatRankConclusion(resultTable, noun, comparison);
    return fmt::format("Nothing can be concluded until {} data sets have finished.", minFriedmanDataSets);
  }
  if (!resultTable.isFinished()) return "Nothing can be concluded until the study has finished.";
  if (resultTable.getPlan().splitCount() < 2) return "One split cannot tell a real difference from luck.";
  std::vector<int> tested;
  for (int data = 0; data < resultTable.dataSetCount(); ++data) {
    if (std::ranges::count(comparison.rows[data], Mark::best, &RankedResult::mark) > 0)
      tested.push_back(data);
  }
  if (tested.empty()) return "Nothing can be concluded, because too few methods ran.";
  return tested.size() == 1 ? formatSingleDataSetConclusion(resultTable, noun, comparison, tested[0])
                            : formatFewDataSetsConclusion(resultTable, noun, comparison, tested);
}

SettingValues collectFacts(const ResultTable& resultTable, const ComparisonMetric& metric,
                           const Comparison& comparison) {
  const bool ranked = usesRankTest(resultTable, comparison);
  if (!resultTable.isFinished() || comparison.methods.size() < 2 ||
      (!ranked && comparison.wholeRows.size() != 1))
    return {};
  const std::vector<RankedResult>& first = comparison.rows[comparison.wholeRows[0]];
  std::vector<double> fitnesses;
  std::vector<Mark> marks;
  for (int at = 0; at < getSize(first); ++at) {
    fitnesses.push_back(-(ranked ? comparison.friedman->meanRanks[at] : *first[at].rank));
    marks.push_back(first[at].mark);
  }
  const std::vector<int> order = rankByScore(fitnesses);
  const SignificanceGroups groups =
      makeSignificanceGroups(resultTable, comparison, ranked ? rankMarks(*comparison.friedman) : marks);
  SettingValues facts{{"methods", std::to_string(order.size())},
                      {"tied", std::to_string(order.size() - groups.outperformed.size() - 1)},
                      {"beaten", std::to_string(groups.outperformed.size())}};
  for (const auto& [name, at] : {std::pair<std::string, int>{"leader", order[0]}, {"runner-up", order[1]}}) {
    facts[name] = resultTable.getMethodTitle(comparison.methods[at]);
    facts[name + " mean"] = formatFigure(computeMeanOverDataSets(comparison, at), metric);
    facts[name + " rank"] = formatFixed(-fitnesses[at], 2);
    if (!ranked) facts[name + " sd"] = formatFixed(first[at].series.spread.sd, 1);
    if (!ranked && first[at].versus) facts[name + " p"] = formatPValue(first[at].versus->p);
  }
  if (ranked) {
    facts["friedman p"] = formatPValue(comparison.friedman->p);
    facts["critical difference"] = formatFixed(comparison.friedman->criticalDifference, 2);
  }
  return facts;
}

}  // namespace formicarium::study
