#include <algorithm>

#include "base/seeds.hpp"
#include "cluster/analysis/evaluation.hpp"
#include "cluster/methods/methods.hpp"
#include "study/job_executor.hpp"

namespace formicarium::study {
namespace {

constexpr int maxRowsShown = 50;

std::vector<int> findLeastCertainRows(const Matrix<double>& memberships) {
  std::vector<double> doubt(memberships.rows);
  for (int row = 0; row < memberships.rows; ++row) doubt[row] = -std::ranges::max(memberships[row]);
  std::vector<int> rows = rankByScore(doubt);
  rows.resize(std::min(memberships.rows, maxRowsShown));
  std::ranges::sort(rows);
  return rows;
}

/// Runs a method from a few successive seeds.
class ClusteringJob final : public JobWork {
 public:
  ClusteringJob(Job job, std::shared_ptr<const ClusterProblem> problem)
      : job_(std::move(job)), problem_(std::move(problem)) {}

  std::optional<JobResult> advance(double milliseconds) override {
    const Stopwatch slice;
    while (getSize(result_.objectives) < job_.runs) {
      const Stopwatch stopwatch;
      if (!run_)
        run_ = startClustering(*problem_, job_.method,
                               applySeedOffset(job_.settings, getSize(result_.objectives)));
      run_->stepFor(milliseconds - slice.getElapsedMs());
      ms_ += stopwatch.getElapsedMs();
      if (run_->isDone()) scoreRun(*std::exchange(run_, nullptr));
      if (slice.getElapsedMs() >= milliseconds) return std::nullopt;
    }
    describeBest();
    return JobResult{.key = job_.key, .ms = ms_ / job_.runs, .clustering = result_};
  }

 private:
  void scoreRun(const ClusterRun& run) {
    Clustering clustering = run.getBestClustering();
    const ClusterScore score = scoreClustering(run, clustering);
    if (result_.objectives.empty()) result_.firstSeed = score.seed;
    result_.objectives.push_back(score.objective);
    if (score.ari) result_.aris.push_back(*score.ari);
    if (score.misclassified) result_.misclassified.push_back(*score.misclassified);
    if (best_ && !isCostImprovement(clustering.objective, best_->objective)) return;
    result_.k = run.clusterCount();
    result_.bestSeed = score.seed;
    result_.objectiveKind = run.getObjectiveKey();
    best_ = std::move(clustering);
  }

  void describeBest() {
    if (const std::optional<ClassConfusion> confusion = computeConfusion(*best_))
      result_.confusion = confusion->counts;
    const Column* classes = problem_->getTable().findColumnByRole(Role::class_);
    result_.shownRows = findLeastCertainRows(best_->memberships);
    result_.memberships = {getSize(result_.shownRows), result_.k, {}};
    for (const int row : result_.shownRows) {
      result_.shownClasses.push_back(classes != nullptr ? classes->codes[row] : Column::missingCode);
      std::ranges::copy(best_->memberships[row], std::back_inserter(result_.memberships.values));
    }
  }

  Job job_;
  std::shared_ptr<const ClusterProblem> problem_;
  std::unique_ptr<ClusterRun> run_;
  std::optional<Clustering> best_;
  ClusteringResult result_;
  double ms_ = 0;
};

}  // namespace

std::unique_ptr<JobWork> startClusteringJob(const Job& job, std::shared_ptr<const ClusterProblem> problem) {
  return std::make_unique<ClusteringJob>(job, std::move(problem));
}

}  // namespace formicarium::study
