#include "select/ants/candidate_list.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace formicarium {
namespace {

/// The shortlist is this many times as long as a walk.
constexpr int candidatesPerPick = 3;
/// A feature may be a near-copy of another from this r², which is an |r| of about 0.9.
constexpr double nearCopy = 0.8;

/// Two features can move together and still differ by class, as neighbouring bands of a spectrum do. Both are
/// selected if the class explains this fraction, beyond chance, of what the first leaves unexplained in the
/// second.
constexpr double significantDifference = 0.1;
/// With less of its variance left than this, what remains of a feature is mostly rounding.
constexpr double minRemainder = 1e-4;

/// Whether `feature`, whose correlation with `taken` is `r`, adds nothing to it but noise. The test is Wilks'
/// partial lambda, as in stepwise discriminant analysis.
bool isNearCopy(const SelectionProblem& problem, int feature, int taken, double r) {
  if (r * r < nearCopy) return false;
  const FeatureMoments& moments = problem.getMoments();
  const double rows = problem.getSamples().rowCount();
  const auto between = [&](int a, int b) {
    double sum = 0;
    for (int c = 0; c < getSize(moments.classRows); ++c) {
      sum += moments.classRows[c] * (moments.classMeans[a][c] - moments.means[a]) *
             (moments.classMeans[b][c] - moments.means[b]);
    }
    return sum / rows / std::sqrt(moments.variances[a] * moments.variances[b]);
  };
  const double remainder = 1 - r * r;
  const double shared = r - between(feature, taken);
  const double remainderWithin =
      1 - between(feature, feature) - shared * shared / std::max(1 - between(taken, taken), minRemainder);
  const double chance = 4.0 * getSize(moments.classRows) / rows;
  return remainder < minRemainder || 1 - remainderWithin / remainder <= significantDifference + chance;
}

}  // namespace

CandidateList makeCandidateList(const SelectionProblem& problem, const RelevanceScores& relevanceScores,
                                int bound) {
  const auto correlations = problem.getCorrelations();
  std::vector<double> redundancy(problem.featureCount());
  std::vector<bool> open(problem.featureCount());
  for (int u = 0; u < problem.featureCount(); ++u) open[u] = !problem.isConstant(u);
  CandidateList list{.size = 1};
  while (getSize(list.features) < candidatesPerPick * list.size) {
    int best = -1;
    std::pair top(false, -1.0);
    for (int u = 0; u < problem.featureCount(); ++u) {
      const std::pair<bool, double> claim(
          relevanceScores.credible[u], applyRedundancyDiscount(relevanceScores.relevance[u], redundancy[u]));
      if (open[u] && claim > top) {
        top = claim;
        best = u;
      }
    }
    if (best < 0) break;
    list.features.push_back(best);
    list.heuristicValues.push_back(top.second);
    list.credible += top.first ? 1 : 0;
    list.size = std::clamp(list.credible, 1, bound);
    for (int u = 0; u < problem.featureCount(); ++u) {
      const double r = correlations->getCorrelation(best, u);
      redundancy[u] = std::max(redundancy[u], r * r);
      open[u] = open[u] && u != best && !isNearCopy(problem, u, best, r);
    }
  }
  // Where every feature is constant, one is as good as another.
  return list.features.empty() ? CandidateList{.features = {0}, .heuristicValues = {0}, .size = 1} : list;
}

}  // namespace formicarium
