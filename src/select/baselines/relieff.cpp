#include "select/baselines/relieff.hpp"

#include <algorithm>
#include <cmath>

#include "base/indices.hpp"
#include "base/random.hpp"
#include "classify/min_max_scaler.hpp"
#include "select/baselines/ranking.hpp"

namespace formicarium {

ReliefF::ReliefF(const Samples& samples, const ReliefOptions& options) : weights_(samples.featureCount()) {
  std::vector<int> classRows(samples.classes);
  for (const int label : samples.y) ++classRows[label];
  const bool weighted = !options.distanceWeights.empty();
  shared_ = std::make_shared<const Shared>(
      Shared{.neighbours = options.neighbours,
             .rows = options.rows.empty() ? makeIndexRange(samples.rowCount()) : options.rows,
             .labels = samples.y,
             .classRows = std::move(classRows),
             .search = {MinMaxScaler(samples.x, options.distanceWeights).transform(samples.x),
                        Metric::manhattan, samples.y},
             .unweighted = weighted ? MinMaxScaler(samples.x).transform(samples.x) : Matrix<float>{}});
}

void ReliefF::step() {
  const Shared& data = *shared_;
  const Matrix<float>& points = data.unweighted.rows > 0 ? data.unweighted : data.search.getPoints();
  const int count =
      std::min(computeItemsPerStep(points.rows * (points.columns + 8.0)), getSize(data.rows) - next_);
  std::vector<float> differences(points.columns);

  const auto update = [&](int row, int label, std::span<const NeighbourRow> nearest) {
    if (nearest.empty()) return;
    // A feature loses for differing from the row's own class (hits), and gains for differing from the others
    // (misses), each in proportion to its fraction of the other classes' rows.
    const int rowClass = data.labels[row];
    const double classWeight =
        label == rowClass ? -1 : 1.0 * data.classRows[label] / (points.rows - data.classRows[rowClass]);
    const double factor = classWeight / getSize(nearest) / getSize(data.rows);
    sumDifferences(points, row, nearest, differences);
    for (int f = 0; f < getSize(weights_); ++f) weights_[f] += factor * differences[f];
  };
  data.search.findNearestOtherRows(std::span(data.rows).subspan(next_, count), data.neighbours, update);
  next_ += count;
}

std::vector<double> computeReliefWeights(const Samples& samples, const ReliefOptions& options) {
  ReliefF relief(samples, options);
  while (!relief.isDone()) relief.step();
  return relief.getWeights();
}

namespace {

ReliefOptions makeOptions(const Settings& settings, int rows) {
  ReliefOptions options{.neighbours = settings.getInteger("neighbours")};
  if (const int sample = settings.getInteger("sample"); sample > 0 && sample < rows) {
    options.rows = Random(settings.getSeed()).sample(rows, sample);
  }
  return options;
}

class ReliefRun : public Clonable<ReliefRun, BaseSelector> {
 public:
  ReliefRun(const std::shared_ptr<const SelectionProblem>& problem, const Settings& settings, int size)
      : relief_(problem->getSamples(), makeOptions(settings, problem->getSamples().rowCount())),
        size_(size) {}

  void step() override { relief_.step(); }
  bool isDone() const override { return relief_.isDone(); }
  double getProgress() const override { return relief_.getProgress(); }
  std::size_t byteCount() const override { return relief_.byteCount(); }
  Selection getSelection() const override {
    return selectKBest(relief_.getWeights(), "ReliefF weight", size_);
  }

 private:
  ReliefF relief_;
  int size_;
};

}  // namespace

SelectMethod makeRelieffMethod() {
  return {
      .spec = {.id = "relieff",
               .label = "ReliefF",
               .task = Task::select,
               .summary = "Prefers features that differ between nearby rows of different classes, and so "
                          "finds those that matter only together.",
               .source = "Kononenko 1994",
               .settings = {makeSizeSetting(),
                            {.id = "neighbours",
                             .label = "Neighbours",
                             .help = "Each row is compared with this many nearest rows of every class.",
                             .kind = SettingKind::integer,
                             .initial = "10",
                             .valid = {1, 200},
                             .slider = Range{1, 50},
                             .primary = true},
                            {.id = "sample",
                             .label = "Rows looked at",
                             .help = "A random sample of the rows is quicker on a long table, and noisier.",
                             .kind = SettingKind::integer,
                             .initial = "0",
                             .valid = {0, 1e9},
                             .slider = Range{0, 2000},
                             .zeroMeans = "all",
                             .primary = true},
                            makeSeedSetting()},
               .steps = {{"Find neighbours",
                          "For each row, find the nearest rows of its own class (hits) and of "
                          "every other class (misses).",
                          "d(x, z) = Σ_{j} |x_{j} − z_{j}| / range_{j}"},
                         {"Weigh",
                          "A feature gains its mean difference from the misses and loses that from the hits.",
                          "W_{j} += (Σ_{c} P(c) / (1 − P(own)) miss_{cj} − hit_{j}) / n"}}},
      .start = startRun<ReliefRun>};
}

}  // namespace formicarium
