#include "study/job_executor.hpp"

namespace formicarium::study {

void JobExecutor::prepare(const std::shared_ptr<const Table>& table, const Job& job) {
  if (table != table_) {
    table_ = table;
    split_.reset();
    problem_ = std::make_shared<const ClusterProblem>(table);
  }
  if (job.task == Task::cluster || (split_ && split_->getSplit().getRule() == job.split)) return;
  split_.reset();  // A graph may be too large to hold two.
  split_ = std::make_shared<SharedSplit>(*table, job.split);
}

std::optional<JobResult> JobExecutor::advance(const std::shared_ptr<const Table>& table, const Job& job,
                                              double milliseconds) {
  std::unique_ptr<JobWork> work = std::move(work_);
  if (job.key != key_) work.reset();
  key_ = job.key;
  if (!work) {
    prepare(table, job);
    work = job.task == Task::cluster ? startClusteringJob(job, problem_) : startSelectionJob(job, split_);
  }
  std::optional<JobResult> result = work->advance(milliseconds);
  if (!result) work_ = std::move(work);
  return result;
}

TrainingPart JobExecutor::getTrainingPart(const std::shared_ptr<const Table>& table, const Job& job) {
  prepare(table, job);
  return {split_->getSplit().getTraining()->getSamples(), split_->getSubsetSize(job)};
}

}  // namespace formicarium::study
