#pragma once

#include <cstddef>
#include <memory>

#include "base/stopwatch.hpp"

namespace formicarium {

/// An algorithm in progress. Its whole state, random streams included, is in the object, so that a copy is
/// a checkpoint. Prepared data is shared between copies through `shared_ptr<const ...>`.
class Run {
 public:
  virtual ~Run() = default;

  /// Does a bounded piece of work. Not called once `isDone()`.
  virtual void step() = 0;
  virtual bool isDone() const = 0;

  /// From 0 to 1; an estimate for a method that stops when it has converged.
  virtual double getProgress() const = 0;

  /// Roughly the memory that a copy would add.
  virtual std::size_t byteCount() const = 0;

  virtual std::unique_ptr<Run> clone() const = 0;

  void finish() {
    while (!isDone()) step();
  }

  /// Steps at least once, and on until the time is used up or the run is done.
  void stepFor(double milliseconds) {
    const Stopwatch stopwatch;
    while (!isDone()) {
      step();
      if (stopwatch.getElapsedMs() >= milliseconds) break;
    }
  }

 protected:
  Run() = default;
  Run(const Run&) = default;
  Run& operator=(const Run&) = default;
};

/// Implements `Method`'s `clone()`: `class KMeans : public Clonable<KMeans, ClusterRun>`.
template <class Method, class Base>
class Clonable : public Base {
 public:
  using Base::Base;
  std::unique_ptr<Run> clone() const override {
    return std::make_unique<Method>(static_cast<const Method&>(*this));
  }
};

/// A copy of `run` that keeps its static type.
template <class Kind>
std::unique_ptr<Kind> cloneRun(const Kind& run) {
  return std::unique_ptr<Kind>(static_cast<Kind*>(run.clone().release()));
}

}  // namespace formicarium
