#include <doctest/doctest.h>

#include <algorithm>
#include <set>

#include "support.hpp"

using namespace formicarium;
using namespace formicarium::testing;
using doctest::Approx;

namespace {

const std::vector<std::string> colonies{"gcaco+", "gcaco", "ufsaco", "acofs"};

SettingValues getShortSettings(SettingValues values = {}) {
  values.insert({{"iterations", "4"}, {"ants", "6"}});
  return values;
}

bool hasNote(const Selection& selection, std::string_view text) {
  return std::ranges::any_of(
      selection.notes, [&](const Diagnostic& note) { return note.message.find(text) != std::string::npos; });
}

void checkInvariants(const Selection& selection, const Problem& problem) {
  REQUIRE(!selection.features.empty());
  CHECK(getSize(std::set(selection.ranking.begin(), selection.ranking.end())) == problem->featureCount());
  CHECK(getSize(selection.ranking) == problem->featureCount());
  CHECK(std::equal(selection.features.begin(), selection.features.end(), selection.ranking.begin()));
  CHECK(std::ranges::all_of(selection.scores, [](double score) { return std::isfinite(score); }));
}

void checkExplains(const std::vector<Pick>& reasons, const Walk& walk, double q0) {
  REQUIRE(reasons.size() == walk.picks.size());
  for (int i = 0; i < getSize(reasons); ++i) {
    const Pick& pick = reasons[i];
    CHECK(pick.feature == walk.picks[i]);
    CHECK(pick.greedy == (pick.q <= q0));
    CHECK(std::ranges::count(pick.candidates, pick.feature, &Candidate::feature) == 1);
    CHECK(std::ranges::is_sorted(pick.candidates, std::greater{}, &Candidate::share));
    if (pick.greedy) CHECK(pick.candidates[0].feature == pick.feature);
  }
}

}  // namespace

TEST_CASE("the walk explained is the walk taken, and pheromone is what evaporation and the walks leave") {
  const Problem problem = makeSelectionProblem(loadBundled("wine"));
  for (const std::string& method : colonies) {
    CAPTURE(method);
    const auto run = startSelection(problem, method, getShortSettings({{"q0", "0.4"}}));
    for (int iteration = 0; iteration < 4; ++iteration) {
      const ColonyRun& colony = advanceRun(*run, iteration);
      std::vector<std::vector<Pick>> reasons(colony.antCount());
      for (int ant = colony.antCount() - 1; ant >= 0; --ant) reasons[ant] = colony.explainNextWalk(ant);
      std::vector<double> expected = colony.getPheromone();
      for (double& amount : expected) amount *= 1 - colony.getTerms().evaporation;

      advanceRun(*run, iteration + 1);
      for (int ant = 0; ant < colony.antCount(); ++ant) {
        const Walk& walk = colony.getLastWalks()[ant];
        checkExplains(reasons[ant], walk, 0.4);
        CHECK(std::set(walk.picks.begin(), walk.picks.end()).size() == walk.picks.size());
        for (const int feature : walk.picks) expected[feature] += walk.deposit;
      }
      for (int feature = 0; feature < getSize(expected); ++feature) {
        CHECK(colony.getPheromone()[feature] == Approx(expected[feature]));
      }
    }
    CHECK(run->getSelection().scores ==
          runSelection(problem, method, getShortSettings({{"q0", "0.4"}})).scores);
  }
}

TEST_CASE("a copy made at any step replays alike, and another seed does not") {
  const Problem problem = makeSelectionProblem(loadBundled("wine"));
  for (const std::string& method : colonies) {
    CAPTURE(method);
    const auto run = startSelection(problem, method, getShortSettings());
    std::vector<std::unique_ptr<SelectionRun>> copies;
    for (; !run->isDone(); run->step()) copies.push_back(cloneRun(*run));
    CHECK(run->getProgress() == 1);
    for (const auto& copy : copies) {
      copy->finish();
      CHECK(copy->getSelection().scores == run->getSelection().scores);
    }
    CHECK(runSelection(problem, method, getShortSettings({{"seed", "2"}})).scores !=
          run->getSelection().scores);
  }
}

TEST_CASE("a constant ranks last, and a copy of the class ranks first and is flagged") {
  Random random(1);
  Samples samples = makeRandomSamples(random, 60, 8, 3);
  std::ranges::fill(samples.x[0], 0.5F);
  for (int row = 0; row < 60; ++row) samples.x[5][row] = 0.2F + 0.3F * static_cast<float>(samples.y[row]);
  const Problem problem = makeProblem(samples);
  for (const std::string& method : colonies) {
    CAPTURE(method);
    const Selection selection = runSelection(problem, method, getShortSettings({{"size", "3"}}));
    checkInvariants(selection, problem);
    CHECK(selection.ranking.back() == 0);
    CHECK(hasNote(selection, "leak: the class can be read straight from \"feature 6\""));
    if (method != "ufsaco") CHECK(selection.features[0] == 5);
  }
}

TEST_CASE("a categorical copy of the class is a leak, and the mark of one class among many is not") {
  const Problem copied =
      makeSelectionProblem(parseCsv("x,twin,class\n1,p,a\n2,q,b\n3,r,c\n4,p,a\n5,q,b\n6,r,c\n"));
  CHECK(copied->findLikelyLeaks() == std::vector{1, 2, 3});
  CHECK(makeSelectionProblem(loadBundled("zoo"))->findLikelyLeaks().empty());
}

TEST_CASE("degenerate tables give a sound result") {
  for (const char* text :
       {"a,class\n1,x\n2,y\n3,x\n5,y\n", "a,b,class\n1,4,x\n2,1,y\n3,3,x\n5,2,y\n",
        "a,b,c,class\n1,1,1,x\n2,2,2,y\n4,4,4,x\n3,3,3,y\n", "a,b,class\n1,7,x\n1,7,y\n1,7,x\n1,7,y\n",
        "a,b,class\n1,2,x\n2,1,y\n", "a,b,class\n1,2,x\n2,4,x\n4,3,x\n3,9,y\n"}) {
    const Problem problem = makeSelectionProblem(parseCsv(text));
    for (const std::string& method : colonies) {
      CAPTURE(method);
      CAPTURE(std::string(text));
      const auto run = startSelection(problem, method, getShortSettings());
      for (const Walk& walk : advanceRun(*run, 4).getLastWalks()) CHECK(std::isfinite(walk.quality));
      checkInvariants(run->getSelection(), problem);
    }
  }
}

TEST_CASE("the colony runs when θ removes every edge or none, and when there is no pheromone") {
  const Problem problem = makeSelectionProblem(loadBundled("wine"));
  for (const std::string method : {"gcaco", "gcaco+"}) {
    for (const SettingValues& values :
         {SettingValues{{"theta", "0"}}, {{"theta", "1"}}, {{"pheromone", "0"}, {"rho", "1"}}}) {
      checkInvariants(runSelection(problem, method, getShortSettings(values)), problem);
    }
  }
}

TEST_CASE("one class or none is rejected by the supervised methods alone") {
  for (const auto& [text, cause] : {std::pair("a,b,class\n1,2,x\n2,5,x\n4,3,x\n", "one class"),
                                    {"a,b\n1,2\n2,5\n4,3\n", "no class column"}}) {
    const Problem problem = makeSelectionProblem(parseCsv(text));
    for (const std::string method : {"gcaco+", "gcaco", "acofs"}) {
      CHECK(captureErrorMessage([&] { runSelection(problem, method); }).find(cause) != std::string::npos);
    }
    checkInvariants(runSelection(problem, "ufsaco"), problem);
  }
}

TEST_CASE("size is a count, a bound, or by default ω for each group") {
  const Problem problem = makeSelectionProblem(loadBundled("wine"));
  CHECK(runSelection(problem, "fisher").features.size() == 4 * problem->getGraph()->groups.size());
  CHECK(runSelection(problem, "ufsaco", getShortSettings({{"size", "5"}})).features.size() == 5);
  CHECK(runSelection(problem, "acofs", getShortSettings({{"size", "2"}})).features.size() <= 2);
  CHECK(runSelection(problem, "all", {{"size", "5"}}).features.size() == 13);
  const Selection tooMany = runSelection(problem, "gcaco", getShortSettings({{"size", "14"}}));
  CHECK(tooMany.features.size() == 13);
  CHECK(hasNote(tooMany, "only 13 features"));
}

TEST_CASE("ufsaco's probabilities are pheromone over the cosine, and its deposits add up to 1") {
  const Problem problem = makeSelectionProblem(loadBundled("wine"));
  const auto dot = [&](int a, int b) {
    const Matrix<float>& x = problem->getSamples().x;
    return computeReferenceCovariance(x[a], x[b]) + computeReferenceMean(x[a]) * computeReferenceMean(x[b]);
  };
  const auto run = startSelection(problem, "ufsaco", {{"size", "4"}});
  const ColonyRun& colony = advanceRun(*run, 3);
  CHECK(colony.antCount() == 13);
  CHECK(computeReferenceMean(colony.getPheromone()) * 13 == Approx(13 * 0.2 * 0.512 + 0.64 + 0.8 + 1));

  const std::vector<Pick> picks = colony.explainNextWalk(0);
  const int from = picks[0].feature;
  std::vector<double> weights;
  for (int to = 0; to < 13; ++to) {
    const double cosine = dot(from, to) / std::sqrt(dot(from, from) * dot(to, to));
    weights.push_back(to == from ? 0 : colony.getPheromone()[to] / (cosine + 1e-4));
  }
  for (const Candidate& candidate : picks[1].candidates) {
    CHECK(candidate.share == Approx(weights[candidate.feature] / (13 * computeReferenceMean(weights))));
  }
}

TEST_CASE("acofs finds the pair that decides the class, and keeps nothing else") {
  Random random(2);
  Samples samples = makeRandomSamples(random, 120, 8, 2);
  for (int row = 0; row < 120; ++row) samples.y[row] = samples.x[2][row] + samples.x[6][row] > 1 ? 1 : 0;
  std::vector<int> features =
      runSelection(makeProblem(samples), "acofs", {{"size", "4"}, {"iterations", "6"}}).features;
  std::ranges::sort(features);
  CHECK(features == std::vector{2, 6});
}
