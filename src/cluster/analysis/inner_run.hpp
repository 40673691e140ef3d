#pragma once

#include <memory>

#include "cluster/model/cluster_run.hpp"

namespace formicarium {

/// A run, or none, inside another run. Copying it copies the run.
class InnerRun {
 public:
  InnerRun() = default;
  explicit InnerRun(std::unique_ptr<ClusterRun> run) : run_(std::move(run)) {}
  InnerRun(const InnerRun& other) : run_(other.run_ ? cloneRun(*other.run_) : nullptr) {}
  InnerRun(InnerRun&&) = default;
  InnerRun& operator=(InnerRun&&) = default;

  explicit operator bool() const { return run_ != nullptr; }
  ClusterRun& operator*() const { return *run_; }
  ClusterRun* operator->() const { return run_.get(); }
  std::size_t byteCount() const { return run_ ? run_->byteCount() : 0; }

 private:
  std::unique_ptr<ClusterRun> run_;
};

}  // namespace formicarium
