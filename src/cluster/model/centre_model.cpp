#include "cluster/model/centre_model.hpp"

#include <fmt/format.h>

#include <cmath>

#include "base/error.hpp"
#include "base/random.hpp"
#include "cluster/kernels/memberships.hpp"
#include "cluster/model/clustering.hpp"
#include "stats/validity.hpp"

namespace formicarium {

void Centres::setCentre(int cluster, const Centres& source) {
  if (modes.rows > 0) std::ranges::copy(source.modes[0], modes[cluster].begin());
  if (means.rows > 0) std::ranges::copy(source.means[0], means[cluster].begin());
}

int Centres::countDifferences(const Centres& other) const {
  int differenceCount = 0;
  for (int l = 0; l < count(); ++l) {
    differenceCount +=
        !std::ranges::equal(modes[l], other.modes[l]) || !std::ranges::equal(means[l], other.means[l]);
  }
  return differenceCount;
}

std::vector<int> computeArgmaxLabels(const Matrix<double>& memberships) {
  std::vector<int> labels(memberships.rows);
  for (int row = 0; row < memberships.rows; ++row)
    labels[row] = static_cast<int>(std::ranges::max_element(memberships[row]) - memberships[row].begin());
  return labels;
}

std::vector<double> CentreModel::computeCoincidenceRadii(const Centres& centres, double /*alpha*/) const {
  return std::vector<double>(centres.count());
}

double CentreModel::computeMembershipTerms(std::span<double> distances, double alpha) const {
  return formicarium::computeMembershipTerms(distances, alpha);
}

Matrix<double> CentreModel::computeMemberships(Matrix<double> distances, double alpha) const {
  for (int row = 0; row < distances.rows; ++row) {
    const double sum = computeMembershipTerms(distances[row], alpha);
    for (double& term : distances[row]) term /= sum;
  }
  return distances;
}

std::vector<int> CentreModel::computeLabels(const Clustering& clustering) const {
  return computeArgmaxLabels(clustering.memberships);
}

Centres CentreModel::parseCentres(std::string_view /*text*/) const {
  throwInputError("centresNotSupported", "This method does not take the setting centres. Use start-rows.");
}

std::vector<std::string> CentreModel::explainMemberships(const RowArithmetic& arithmetic, double alpha,
                                                         double termSum) const {
  const double minValue = std::ranges::min(arithmetic.distances);
  std::vector<std::string> lines;
  for (int l = 0; l < getSize(arithmetic.distances); ++l) {
    std::string& line =
        lines.emplace_back(fmt::format("Cluster {}: distance {:.4g}", l + 1, arithmetic.distances[l]));
    if (alpha > 1 && minValue > 0) {
      line += fmt::format(", term ({:.4g} / {:.4g})^{:.4g} = {:.4g}, membership {:.4g} / {:.4g} = {:.3f}.",
                          minValue, arithmetic.distances[l], 1 / (alpha - 1), arithmetic.terms[l],
                          arithmetic.terms[l], termSum, arithmetic.computed[l]);
    } else {
      line += fmt::format(", membership {:.3g}.", arithmetic.computed[l]);
    }
  }
  if (alpha == 1) {
    lines.emplace_back("The row goes wholly to the first of its nearest centres.");
  } else if (minValue == 0) {
    lines.emplace_back("A row at distance 0 is shared equally among the centres that it equals.");
  }
  return lines;
}

bool CentreModel::isCentreAtRow(const Centres& centres, int cluster, int row) const {
  return computeDistances(centres, {&row, 1})[0][cluster] == 0;
}

std::vector<ModeVote> CentreModel::computeVotes(const Clustering& /*clustering*/, int /*cluster*/) const {
  std::string title = getDescription().title;
  title[0] = static_cast<char>(std::tolower(title[0]));
  throwInputError("votesNotSupported", "This clustering has {}, not modes, so there are no category counts.",
                  title);
}

void CentreModel::computeSilhouette(const Clustering& clustering, ClusterIndices& indices) const {
  constexpr int maxSampleSize = 2000;  // The cost is quadratic in the sample size.
  constexpr int blockSize = 128;
  const int rowCount = clustering.space.rowCount();
  const int sampleSize = indices.silhouetteRows = std::min(rowCount, maxSampleSize);
  indices.silhouetteSampled = rowCount > maxSampleSize;
  // A fixed seed makes the clusterings of one table comparable.
  const std::vector<int> sample = Random(0).sample(rowCount, sampleSize);
  std::vector<int> labels;
  for (const int row : sample) labels.push_back(clustering.labels[row]);
  auto totals = Matrix<double>::makeFilled(sampleSize, clustering.clusterCount());
  for (int first = 0; first < sampleSize; first += blockSize) {
    const auto block = std::span(sample).subspan(first, std::min(blockSize, sampleSize - first));
    const Matrix<double> distances = computeRowDistances(sample, block);
    for (int i = 0; i < sampleSize; ++i) {
      for (int s = 0; s < distances.columns; ++s) totals[i][labels[first + s]] += std::sqrt(distances[i][s]);
    }
  }
  indices.silhouette = computeMeanSilhouette(totals, labels);
}

}  // namespace formicarium
