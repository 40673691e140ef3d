// Interaction information (McGill 1954) finds a pair that matters only together even where ReliefF cannot:
// among much noise, or when other features already part the classes, so that no near row is of another class.

#include "select/ants/synergy.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <numeric>

#include "classify/votes.hpp"
#include "select/baselines/information.hpp"

namespace formicarium {
namespace {

constexpr int maxCandidates = 512;
/// Pairs times classes, which keeps the search to some milliseconds.
constexpr double maxWork = 2e6;
constexpr int wordBits = 64;

/// Which rows of each candidate lie above its mean. The rows of a class share words, and no others do.
class BinarisedFeatures {
 public:
  BinarisedFeatures(const Samples& samples, std::span<const int> features)
      : nLogN_(makeNLogNTable(samples.rowCount())) {
    std::vector<std::vector<int>> rowsOf = groupRowsByClass(samples);
    std::erase_if(rowsOf, [](const auto& rows) { return rows.empty(); });
    for (const std::vector<int>& rows : rowsOf) {
      classRows_.push_back(getSize(rows));
      classStarts_.push_back(classStarts_.back() + (getSize(rows) + wordBits - 1) / wordBits);
      classTerms_ += nLogN_[rows.size()];
    }
    above_ = Matrix<std::uint64_t>::makeFilled(getSize(features), classStarts_.back());
    counts_ = Matrix<int>::makeFilled(getSize(features), classCount());
    for (int i = 0; i < getSize(features); ++i) {
      const std::span<const float> values = samples.x[features[i]];
      const double mean = std::accumulate(values.begin(), values.end(), 0.0) / getSize(values);
      for (int c = 0; c < classCount(); ++c) {
        for (int k = 0; k < classRows_[c]; ++k) {
          const bool above = values[rowsOf[c][k]] > mean;
          above_[i][classStarts_[c] + k / wordBits] |= std::uint64_t{above} << (k % wordBits);
          counts_[i][c] += above ? 1 : 0;
        }
      }
    }
  }

  int classCount() const { return getSize(classRows_); }

  /// I(a, b; class) in bits, times the number of rows. Of a feature with itself, it is that feature's alone.
  double computeInformation(int a, int b) const {
    const std::uint64_t* first = above_[a].data();
    const std::uint64_t* second = above_[b].data();
    Counts all;
    double within = 0;
    for (int c = 0; c < classCount(); ++c) {
      Counts classCounts{classRows_[c], counts_[a][c], counts_[b][c]};
      for (int w = classStarts_[c]; w < classStarts_[c + 1]; ++w)
        classCounts.both += std::popcount(first[w] & second[w]);
      within += sumEntropyTerms(classCounts);
      all = {all.rows + classCounts.rows, all.first + classCounts.first, all.second + classCounts.second,
             all.both + classCounts.both};
    }
    return within - classTerms_ - sumEntropyTerms(all) + nLogN_.back();
  }

 private:
  /// Of some rows, how many are above the mean of the first feature, of the second, and of both.
  struct Counts {
    int rows = 0;
    int first = 0;
    int second = 0;
    int both = 0;
  };

  /// Σ n log2 n over the four quadrants.
  double sumEntropyTerms(const Counts& n) const {
    return nLogN_[n.both] + nLogN_[n.first - n.both] + nLogN_[n.second - n.both] +
           nLogN_[n.rows - n.first - n.second + n.both];
  }

  std::vector<double> nLogN_;
  std::vector<int> classRows_;
  std::vector<int> classStarts_{0};  ///< In words.
  double classTerms_ = 0;
  Matrix<std::uint64_t> above_;  ///< Candidates × words.
  Matrix<int> counts_;           ///< Candidates × classes.
};

/// The normal deviate as unlikely as `statistic` under χ² (Wilson and Hilferty's approximation).
double computeChiSquareZ(double statistic, double freedom) {
  const double variance = 2 / (9 * freedom);
  return (std::cbrt(statistic / freedom) - 1 + variance) / std::sqrt(variance);
}

}  // namespace

double computeNoiseThreshold(double scores) { return std::sqrt(2 * std::log(10 * scores)); }

std::vector<Synergy> findSynergies(const Samples& samples, std::span<const int> candidates) {
  const int maxByWork = static_cast<int>(std::sqrt(2 * maxWork / samples.classes));
  const int count = std::min({getSize(candidates), maxCandidates, maxByWork});
  const BinarisedFeatures halves(samples, candidates.first(count));
  std::vector<Synergy> found(samples.featureCount());
  if (count < 2 || halves.classCount() < 2) return found;
  std::vector<double> alone(count);
  std::vector<double> best(count);
  for (int a = 0; a < count; ++a) {
    alone[a] = halves.computeInformation(a, a);
    for (int b = 0; b < a; ++b) {
      const double gained = halves.computeInformation(a, b) - alone[a] - alone[b];
      best[a] = std::max(best[a], gained);
      best[b] = std::max(best[b], gained);
    }
  }
  const double noiseThreshold = computeNoiseThreshold(count * (count - 1) / 2.0);
  for (int i = 0; i < count; ++i) {
    // Synergy is at most I(a; class | b). If a adds nothing to b, the G statistic of that is χ², with C − 1
    // degrees of freedom for each half of b.
    const double z = computeChiSquareZ(2 * std::numbers::ln2 * best[i], 2.0 * (halves.classCount() - 1));
    if (z > noiseThreshold) found[candidates[i]] = {best[i] / samples.rowCount(), z};
  }
  return found;
}

}  // namespace formicarium
