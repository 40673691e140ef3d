#include <algorithm>

#include "study/job_executor.hpp"
#include "study/protocols.hpp"
#include "study/split_evaluator.hpp"

namespace formicarium::study {

const SharedSplit::CachedGraph& SharedSplit::buildGraph(double theta) {
  if (!graphed_) {
    auto problem = std::make_shared<const SelectionProblem>(*split_.getTraining());
    const Stopwatch stopwatch;
    problem->getCorrelations();
    correlationsMs_ = stopwatch.getElapsedMs();
    graphed_ = std::move(problem);
  }
  const Stopwatch stopwatch;
  const int groups = getSize(graphed_->getGraph(theta)->groups);
  return built_.try_emplace(theta, CachedGraph{groups, correlationsMs_ + stopwatch.getElapsedMs()})
      .first->second;
}

std::pair<std::shared_ptr<const SelectionProblem>, double> SharedSplit::getProblemWithGraph(double theta) {
  const double ms = buildGraph(theta).ms;
  return {graphed_, ms};
}

int SharedSplit::groupCount(double theta) {
  return (built_.contains(theta) ? built_.at(theta) : buildGraph(theta)).groups;
}

int SharedSplit::getSubsetSize(const Job& job) {
  const int features = split_.getTraining()->featureCount();
  if (job.size > 0) return std::min(job.size, features);
  return job.omega > 0 ? std::min(job.omega * groupCount(job.theta), features) : features;
}

namespace {

/// Selects once, then scores that subset with each classifier.
class SelectionJob final : public JobWork {
 public:
  SelectionJob(const Job& job, std::shared_ptr<SharedSplit> shared)
      : job_(job), shared_(std::move(shared)), ms_(shared_->getSplit().getScalingMs()) {
    const PreparedSplit& split = shared_->getSplit();
    result_.testToTrain = 1.0 * split.testRowCount() / split.trainRowCount();
    if (!split.getUntestedClasses().empty()) result_.untestedClass = split.getUntestedClasses().front();
    const int size = shared_->getSubsetSize(job);
    if (job.omega > 0) result_.groups = shared_->groupCount(job.theta);
    if (job.external) {
      acceptExternal(size);
    } else {
      startSelector(size);
    }
  }

  std::optional<JobResult> advance(double milliseconds) override {
    const Stopwatch stopwatch;
    if (evaluator_.isSelecting()) {
      const std::optional<Selection> selection = evaluator_.advanceSelector(milliseconds);
      ms_ += stopwatch.getElapsedMs();
      if (!selection) return std::nullopt;
      planTrials(selection->features);
    }
    while (evaluator_.hasPendingTrials()) {
      scoreNext();
      if (stopwatch.getElapsedMs() >= milliseconds) return std::nullopt;
    }
    const std::vector<int> leaks = shared_->getSplit().getTraining()->findLikelyLeaks();
    result_.leak = std::ranges::find_first_of(result_.features, leaks) != result_.features.end();
    return JobResult{.key = job_.key, .ms = ms_, .selection = result_};
  }

 private:
  /// So that times can be compared, a method that walks the graph is charged for building it, and any other
  /// gets the rows with nothing worked out.
  void startSelector(int size) {
    const MethodSpec& spec = findMethod(getSelectMethods(), job_.method, "selection method").spec;
    std::shared_ptr<const SelectionProblem> problem;
    if (findSetting(spec, "theta") != nullptr) {
      const double theta = Settings(spec, job_.settings).getReal("theta");
      double graphMs = 0;
      std::tie(problem, graphMs) = shared_->getProblemWithGraph(theta);
      ms_ += graphMs;
      result_.groups = shared_->groupCount(theta);
    } else {
      problem = std::make_shared<const SelectionProblem>(*shared_->getSplit().getTraining());
    }
    job_.settings["size"] = std::to_string(size);
    const Stopwatch stopwatch;
    evaluator_ = {getSplit(), startSelection(std::move(problem), job_.method, job_.settings)};
    ms_ += stopwatch.getElapsedMs();
  }

  void acceptExternal(int size) {
    const int features = shared_->getSplit().getTraining()->featureCount();
    if (job_.features.empty() || getSize(job_.features) > size) {
      throwInputError("invalidSelectionSize", "{} chose {}, but must choose from 1 to {}.", job_.method,
                      formatCount(getSize(job_.features), "feature"), size);
    }
    std::vector<bool> chosen(features);
    for (const int feature : job_.features) {
      if (chosen.at(feature))
        throwInputError("duplicateSelectedFeature", "{} chose feature {} twice.", job_.method, feature);
      chosen[feature] = true;
    }
    evaluator_ = {getSplit(), nullptr};
    planTrials(job_.features);
  }

  std::shared_ptr<const PreparedSplit> getSplit() const { return {shared_, &shared_->getSplit()}; }

  void planTrials(const std::vector<int>& features) {
    result_.features = features;
    for (const std::string& classifier : job_.classifiers) evaluator_.addTrial(classifier, features);
  }

  void scoreNext() {
    try {
      result_.classifiers.push_back({.scores = evaluator_.scoreNextTrial()});
    } catch (const InputError& error) {
      result_.classifiers.push_back({.error = error.what()});
    }
  }

  Job job_;
  std::shared_ptr<SharedSplit> shared_;
  double ms_;
  SplitEvaluator evaluator_;
  SelectionResult result_;
};

}  // namespace

std::unique_ptr<JobWork> startSelectionJob(const Job& job, std::shared_ptr<SharedSplit> shared) {
  return std::make_unique<SelectionJob>(job, std::move(shared));
}

}  // namespace formicarium::study
