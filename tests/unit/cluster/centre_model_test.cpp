// A kind of centre that the product does not have works in every analysis and view, given one table entry.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include <cmath>

#include "cluster/analysis/explain.hpp"
#include "cluster/methods/alternating_run.hpp"
#include "cluster/methods/common_settings.hpp"
#include "reference.hpp"
#include "scene/cluster_recorder.hpp"
#include "support/tables.hpp"

namespace formicarium::testing {
namespace {

/// Medians of a table's first column, under the absolute distance.
class MedianModel final : public CentreModel {
 public:
  explicit MedianModel(const Table& table)
      : values_(table.columns[0].numbers), rows_(makeIndexRange(table.rows)) {}

  CentreDescription getDescription() const override { return {.noun = "median", .title = "Medians"}; }
  int getColumnCount() const override { return 1; }
  std::string getColumnName(int /*column*/) const override { return "x"; }
  const std::vector<int>& getDistinctRows() const override { return rows_; }
  double estimateBytes(int /*k*/) const override { return 12.0 * getSize(rows_); }

  Matrix<double> computeDistances(const Centres& centres, std::span<const int> rows) const override {
    return computeGaps(makeCentresAtRows(rows).means.values, centres);
  }
  Matrix<double> computeCentreDistances(const Centres& centres) const override {
    return computeGaps(centres.means.values, centres);
  }
  AssignedRows assignRows(const Clustering& clustering, const Table& rows) const override {
    const Matrix<double> distances = computeGaps(rows.columns[0].numbers, clustering.centres);
    const Matrix<double> memberships = computeMemberships(distances, 1);
    return {computeArgmaxLabels(memberships), memberships, distances};
  }

  Centres makeCentresAtRows(std::span<const int> rows) const override {
    return {.means = {getSize(rows), 1, projectRowsOnColumn(rows, 0).positions}};
  }
  Centres fitCentres(const Matrix<double>& memberships, double /*alpha*/) const override {
    std::vector<int> medianRows;
    for (int l = 0; l < memberships.columns; ++l) {
      std::vector<int> members = rows_;
      std::erase_if(members, [&](int row) { return memberships[row][l] == 0; });
      std::ranges::sort(members, {}, [&](int row) { return values_[row]; });
      medianRows.push_back(members[members.size() / 2]);
    }
    return makeCentresAtRows(medianRows);
  }

  NamedCentres decodeCentres(const Centres& centres) const override { return {{"x"}, {}, centres.means}; }
  std::string formatCentreEntry(const Centres& centres, int cluster, int /*column*/) const override {
    return fmt::format("median {}", centres.means[cluster][0]);
  }

  int getEmbeddingSize() const override { return 1; }
  void accumulateRow(int row, double weight, std::span<double> sums) const override {
    sums[0] += weight * values_[row];
  }
  double projectRow(int row, std::span<const double> direction) const override {
    return values_[row] * direction[0];
  }
  double projectCentre(const Centres& centres, int cluster,
                       std::span<const double> direction) const override {
    return centres.means[cluster][0] * direction[0];
  }
  ColumnProjection projectRowsOnColumn(std::span<const int> rows, int /*column*/) const override {
    ColumnProjection projection;
    for (const int row : rows) projection.positions.push_back(values_[row]);
    return projection;
  }
  std::vector<double> projectCentresOnColumn(const Centres& centres, int /*column*/) const override {
    return centres.means.values;
  }

  void explainDistances(const Centres& centres, int row, RowArithmetic& arithmetic) const override {
    arithmetic.values = {fmt::format("{}", values_[row])};
    arithmetic.parts.values = computeDistances(centres, {&row, 1}).values;
  }
  std::vector<std::vector<ClusterTrait>> computeTraits(const Clustering& clustering) const override {
    std::vector<std::vector<ClusterTrait>> traits;
    for (const double median : clustering.centres.means.values)
      traits.push_back({{.column = "x", .inside = median, .strength = 1}});
    return traits;
  }

 private:
  static Matrix<double> computeGaps(const std::vector<double>& values, const Centres& centres) {
    Matrix<double> centreDistances{getSize(values), centres.count()};
    for (const double value : values) {
      for (const double median : centres.means.values)
        centreDistances.values.push_back(std::abs(value - median));
    }
    return centreDistances;
  }

  std::vector<double> values_;
  std::vector<int> rows_;
};

class KMedians final : public Clonable<KMedians, AlternatingRun> {
 public:
  using Clonable::Clonable;
  std::size_t byteCount() const override { return getAlternatingByteCount() + memberships_.byteCount(); }

 private:
  Assigned assign(const Centres& centres) override {
    const Matrix<double> previous = std::exchange(memberships_, computeMemberships(centres));
    return {.cost = computeCost(centres), .converged = previous == memberships_};
  }
  Updated update(const Centres& /*centres*/) override {
    const Centres fitted = getSpace().model->fitCentres(memberships_, 1);
    return {fitted, computeCost(fitted)};
  }
  double computeCost(const Centres& centres) const {
    const Matrix<double> distances =
        getSpace().model->computeDistances(centres, makeIndexRange(getSpace().rowCount()));
    double cost = 0;
    for (int i = 0; i < getSize(distances.values); ++i) cost += memberships_.values[i] * distances.values[i];
    return cost;
  }

  Matrix<double> memberships_;
};

ClusterMethod makeKMediansMethod() {
  using namespace clustering;
  return {{.id = "kmedians",
           .settings = {makeKSetting(), makeStartSetting({{"random", "Random rows"}}), makeStartRowsSetting(),
                        makeIterationsSetting("10"), makeSeedSetting()},
           .steps = {{"Start"}, {"Assign"}, {"Update"}},
           .traits = {.alternating = true, .objective = "absolute-distances"}},
          [](const ClusterProblem& problem, const Settings& /*settings*/) {
            return ClusterSpace{problem.getSharedTable(), std::make_shared<MedianModel>(problem.getTable())};
          },
          startMethod<KMedians>};
}

TEST_CASE("a third kind of centre is recorded, explained, profiled and mapped") {
  Table table = makeRandomPoints(6, 1, 1);
  table.columns[0].numbers = {1, 2, 6, 20, 21, 40};  // The medians are 2 and 21, and the mean is 15.
  const ClusterProblem problem = makeProblem(table);
  const auto startRun = [&] {
    return startClustering(problem, makeKMediansMethod(), {{"start-rows", "1,4"}});
  };
  ClusterRecorder recorder(startRun());
  const ClusteringRef result{getSize(recorder.advance(INFINITY).keyframes) - 1};
  CHECK(recorder.getScene().centre.noun == "median");
  CHECK(recorder.makeFrame(2, {}).centresMoved == 2);

  const ClusteringDetail detail = recorder.makeDetail(result, {});
  CHECK(detail.viewData.cost == 1 + 4 + 1 + 19);
  CHECK(detail.viewData.labels == std::vector{0, 0, 0, 1, 1, 1});
  CHECK(detail.centres.values == std::vector<std::string>{"median 2", "median 21"});
  CHECK(detail.viewData.centreX == std::vector<float>{2 - 15, 21 - 15});
  CHECK(detail.map.x.values[5] == 40 - 15);
  CHECK(recorder.makeDetail(result, {0, 0}).viewData.centreX == std::vector<float>{2, 21});
  const auto finishedRun = startRun();
  finishedRun->finish();
  const std::vector<ClusterProfile> profiles = computeClusterProfiles(finishedRun->getBestClustering(), 1);
  CHECK(profiles[1].typicalRow == 4);
  CHECK(profiles[1].centreIsRow);
  CHECK(profiles[1].traits[0].inside == 21);
  CHECK(detail.ambiguous[0].row == 5);
  CHECK(recorder.makeRowDetail(result, 2).arithmetic.parts.values == std::vector<double>{4, 15});

  const auto run = startRun();
  run->finish();
  CHECK(assignNewRows(run->getBestClustering(), table).labels == detail.viewData.labels);
  CHECK(run->getObjectiveKey() != startClustering(problem, "kmeans", {{"k", "2"}})->getObjectiveKey());
}

TEST_CASE("each model's update agrees with the reference") {
  const ClusterProblem problem = makeProblem(loadBundled("iris"));
  for (const char* method : {"fcm", "fkm"}) {
    const Clustering result = runToEnd(problem, method)->getBestClustering();
    const Centres actual = result.space.model->fitCentres(result.memberships, result.alpha);
    const Centres expected = computeReferenceCentres(result.space, result.memberships, result.alpha);
    CHECK(actual.modes == expected.modes);
    CHECK(computeMaxDifference(actual.means, expected.means) < 1e-12);
  }
}

TEST_CASE("each method's traits and steps agree with its runs") {
  const ClusterProblem problem = makeProblem(loadBundled("iris"));
  for (const ClusterMethod& method : getClusterMethods()) {
    INFO(method.spec.id);
    const auto run = startClustering(problem, method.spec.id);
    const MethodTraits& traits = method.spec.traits;
    CHECK(traits.hasPopulation() == (run->getPopulation() != nullptr));
    CHECK(traits.crossover == (std::ranges::count(run->getPhaseCycle(), ClusterPhase::crossover) > 0));
    CHECK(traits.alternating == (run->getPhaseCycle()[0] == ClusterPhase::assign));
    CHECK(traits.fuzzy ==
          (run->getSetup().alpha > 1 || run->getSpace().model->getDescription().probabilistic));
    CHECK(method.spec.steps.size() == run->getPhaseCycle().size() + 1);
  }
}

}  // namespace
}  // namespace formicarium::testing
