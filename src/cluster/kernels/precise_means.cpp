#include "cluster/kernels/precise_means.hpp"

namespace formicarium {

double computeSquaredDistance(std::span<const double> point, std::span<const double> centre) {
  double sum = 0;
  for (int j = 0; j < getSize(point); ++j) sum += (point[j] - centre[j]) * (point[j] - centre[j]);
  return sum;
}

Matrix<double> computeSquaredDistances(const Matrix<double>& points, std::span<const int> rows,
                                       const Matrix<double>& means) {
  auto distances = Matrix<double>::makeFilled(getSize(rows), means.rows);
  for (int i = 0; i < distances.rows; ++i) {
    for (int l = 0; l < means.rows; ++l) distances[i][l] = computeSquaredDistance(points[rows[i]], means[l]);
  }
  return distances;
}

void MeanAccumulator::addPoint(std::span<const double> point, double weight) {
  for (int j = 0; j < getSize(sums_); ++j) sums_[j] += weight * (point[j] - reference_[j]);
  totalWeight_ += weight;
}

void MeanAccumulator::writeMean(std::span<double> mean) const {
  for (int j = 0; j < getSize(sums_) && totalWeight_ > 0; ++j)
    mean[j] = reference_[j] + sums_[j] / totalWeight_;
}

}  // namespace formicarium
