#include "cluster/methods/kmeans.hpp"

#include "cluster/kernels/nearest_means.hpp"
#include "cluster/methods/alternating_run.hpp"
#include "cluster/methods/common_settings.hpp"

namespace formicarium {
namespace {

class KMeans final : public Clonable<KMeans, AlternatingRun> {
 public:
  using Clonable::Clonable;
  std::size_t byteCount() const override {
    return getAlternatingByteCount() + partition_.byteCount() + nearest_.byteCount();
  }

 private:
  Updated initialise(const std::string& /*kind*/, Random random) override {
    partition_ = HardPartition(*getSpace().points, clusterCount(),
                               makeRandomPartition(getSpace().rowCount(), clusterCount(), random));
    return update({});
  }

  Matrix<double> computeMemberships(const Centres& /*assignedTo*/) const override {
    return partition_.computeMemberships(makeIndexRange(getSpace().rowCount()));
  }

  Assigned assign(const Centres& centres) override {
    const int moved = nearest_.assign(*getSpace().points, centres.means, partition_);
    return {.cost = partition_.computeCost(centres.means), .converged = moved == 0, .moved = moved};
  }

  Updated update(const Centres& /*centres*/) override {
    const Matrix<double> means = partition_.computeMeans();
    return {{.means = means}, partition_.computeCost(means), partition_.findEmptyClusters()};
  }

  HardPartition partition_;
  NearestMeans nearest_;
};

}  // namespace

ClusterMethod makeKMeansMethod() {
  using namespace clustering;
  return {
      {.id = "kmeans",
       .label = "k-means",
       .summary = "Each row joins its nearest centre, and each centre moves to the mean of its rows, until "
                  "no row moves.",
       .source = "Lloyd 1982",
       .settings = {makeKSetting(),
                    makeStartSetting({{"kmeans++", "k-means++"},
                                      {"random", "Random rows"},
                                      {"partition", "Random partition"}}),
                    makeScaleSetting(), makeStartRowsSetting(), makeCentresSetting(),
                    makeIterationsSetting("300"), makeSeedSetting()},
       .steps = {{"Start",
                  "k-means++ draws each centre from the rows, favouring those far from the centres so far.",
                  "F = Σ_{i} |x_{i} − z_{label(i)}|^{2}"},
                 {"Assign", "Each row joins its nearest centre.",
                  "label(i) = argmin_{l} |x_{i} − z_{l}|^{2}"},
                 {"Update", "Each centre moves to the mean of its rows.",
                  "z_{l} = Σ_{i in l} x_{i} / n_{l}"}},
       .traits = {.alternating = true, .objective = "squared-distances"}},
      makeMeansSpace,
      startMethod<KMeans>};
}

}  // namespace formicarium
