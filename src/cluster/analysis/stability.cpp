#include "cluster/analysis/stability.hpp"

#include <fmt/format.h>

#include "cluster/analysis/evaluation.hpp"
#include "cluster/analysis/separation.hpp"
#include "cluster/methods/choose_k.hpp"
#include "cluster/methods/glca.hpp"
#include "cluster/model/table_sampling.hpp"
#include "stats/agreement.hpp"

namespace formicarium {
namespace {

/// Returns the distinct rows of a bootstrap sample, ascending. A large table gets fewer draws than it has
/// rows.
std::vector<int> drawBootstrapRows(int rowCount, int k, Random random) {
  std::vector<int> rows(std::min(rowCount, std::max(3000, 100 * k)));
  for (int& row : rows) row = random.nextInt(rowCount);
  std::ranges::sort(rows);
  rows.erase(std::unique(rows.begin(), rows.end()), rows.end());
  return rows;
}

int countDistinctRows(const ClusterProblem& problem, const ClusterMethod& method,
                      const SettingValues& values) {
  return getSize(method.makeSpace(problem, Settings(method.spec, values)).getDistinctRows());
}

std::string describeDoubt(const StabilityReport& report) {
  std::vector<std::string> unstable;
  for (int l = 0; l < getSize(report.jaccard); ++l) {
    if (report.jaccard[l] < StabilityReport::minStableJaccard) unstable.push_back(std::to_string(l + 1));
  }
  const std::string subject = unstable.size() == report.jaccard.size() ? "every cluster changes"
                              : unstable.size() == 1 ? "cluster " + unstable[0] + " changes"
                                                     : "clusters " + formatList(unstable) + " change";
  return fmt::format(
      "The table has groups, but these are doubtful: {} when the rows are resampled (stability below {}). "
      "Try another k or method.",
      subject, StabilityReport::minStableJaccard);
}

}  // namespace

StabilityRun::StabilityRun(const ClusterRun& run, int resampleCount)
    : StabilityRun(run.getSetup(), resampleCount) {
  takeLabels(run);
}

StabilityRun::StabilityRun(std::unique_ptr<ClusterRun> run, int resampleCount)
    : StabilityRun(run->getSetup(), resampleCount) {
  unfinished_ = InnerRun(std::move(run));
}

StabilityRun::StabilityRun(const ClusterSetup& setup, int resampleCount)
    : problem_(std::make_shared<const ClusterProblem>(setup.space.table)),
      method_(setup.method),
      settings_(setup.settings.getValues()),
      seed_(setup.seed),
      report_{.jaccard = std::vector<double>(setup.k), .resamples = resampleCount},
      appearanceCounts_(setup.k),
      pendingKs_{3, 2, 1} {
  if (constexpr int maxCount = 1000; resampleCount < 1 || resampleCount > maxCount) {
    throwInputError("invalidResampleCount", "resamples must be a whole number from 1 to {}, not \"{}\".",
                    maxCount, resampleCount);
  }
  if (setup.k > 3) pendingKs_.insert(pendingKs_.begin(), std::min(setup.k, maxChosenK));
  settings_.erase("start-rows");  // A given start belongs to the whole table.
  settings_.erase("centres");
}

void StabilityRun::takeLabels(const ClusterRun& run) {
  labels_ = std::make_shared<const std::vector<int>>(getAssignedBest(run).labels);
  unfinished_ = {};
}

void StabilityRun::step() {
  if (unfinished_) return unfinished_->isDone() ? takeLabels(*unfinished_) : unfinished_->step();
  if (report_.resamplesDone < report_.resamples) return stepResample();
  if (!pendingKs_.empty()) return stepGroupTest();
  decideVerdict();
}

void StabilityRun::stepResample() {
  const int k = getSize(report_.jaccard);
  if (!runs_) {
    Random random(seed_, {report_.resamplesDone});
    SettingValues values = settings_;
    values["seed"] = std::to_string(random.nextInt(1 << 30));
    sampleRows_ = drawBootstrapRows(getSize(*labels_), k, random);
    const auto sample =
        std::make_shared<const ClusterProblem>(selectFeatureRows(problem_->getTable(), sampleRows_));
    const ClusterMethod& method = findClusterMethod(sample->getTable(), method_);
    values["k"] = std::to_string(std::min(k, countDistinctRows(*sample, method, values)));
    // Several starts keep one poor local minimum from counting as instability of the data.
    runs_.emplace(sample, method_, values, method.spec.traits.alternating ? 5 : 1);
  }
  runs_->step();
  if (!runs_->isDone()) return;
  addJaccardIndices(runs_->getBest().getBestClustering().labels, runs_->getBest().clusterCount());
  runs_.reset();
  ++report_.resamplesDone;
}

void StabilityRun::addJaccardIndices(const std::vector<int>& labels, int k) {
  std::vector<int> originalLabels;
  for (const int row : sampleRows_) originalLabels.push_back((*labels_)[row]);
  const auto indices =
      computeBestJaccardIndices(computeContingencyTable(originalLabels, getSize(report_.jaccard), labels, k));
  for (int l = 0; l < getSize(indices); ++l) {
    if (indices[l]) report_.jaccard[l] += (*indices[l] - report_.jaccard[l]) / ++appearanceCounts_[l];
  }
}

void StabilityRun::stepGroupTest() {
  if (!runs_) {
    const auto sample = std::make_shared<const ClusterProblem>(sampleForChoosingK(*problem_));
    const int k = std::min(pendingKs_.back(), getSize(makeAdaptiveMixtureSpace(*sample).getDistinctRows()));
    runs_.emplace(sample, "glca", SettingValues{{"k", std::to_string(k)}}, 1);
  }
  runs_->step();
  if (!runs_->isDone()) return;
  const double criterion = runs_->getBest().getCriterion().value();
  runs_.reset();
  pendingKs_.pop_back();
  if (!oneClusterCriterion_) oneClusterCriterion_ = criterion;
  hasGroups_ = criterion < *oneClusterCriterion_;
  if (hasGroups_) pendingKs_.clear();
}

void StabilityRun::decideVerdict() {
  const int k = getSize(report_.jaccard);
  const auto decide = [&](GroupVerdict verdict, std::string sentence) {
    report_.verdict = verdict;
    report_.sentence = std::move(sentence);
  };
  if (!hasGroups_) {
    return decide(
        GroupVerdict::none,
        fmt::format("No groups were found: one cluster describes these rows as well as several do.{}",
                    k > 1 ? " The differences between these clusters may be chance." : ""));
  }
  if (k == 1)
    return decide(GroupVerdict::doubtful,
                  "The table has groups, but k = 1 does not show them. Try a larger k.");
  if (isContinuum(*makeAdaptiveMixtureSpace(*problem_).model, *labels_, k)) {
    return decide(
        GroupVerdict::continuum,
        "The rows form a continuum, not separate groups: they are as dense between these clusters as inside "
        "them, so the boundaries are arbitrary.");
  }
  const double minJaccard = std::ranges::min(report_.jaccard);
  if (minJaccard < StabilityReport::minStableJaccard)
    return decide(GroupVerdict::doubtful, describeDoubt(report_));
  decide(GroupVerdict::real, fmt::format("These {} groups look real: each is found again when the rows are "
                                         "resampled (lowest stability {:.2f}).",
                                         k, minJaccard));
}

double StabilityRun::getProgress() const {
  return isDone() ? 1 : report_.resamplesDone / (report_.resamples + 2.0);
}

std::size_t StabilityRun::byteCount() const {
  return unfinished_.byteCount() + (runs_ ? runs_->byteCount() : 0) + sampleRows_.size() * sizeof(int);
}

}  // namespace formicarium
