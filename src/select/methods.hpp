#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "select/model/base_selector.hpp"
#include "select/model/colony_run.hpp"
#include "select/model/problem.hpp"

namespace formicarium {

/// The ant methods, then the others.
const std::vector<SelectMethod>& getSelectMethods();

/// A selector's run, under the rules that hold for every selector:
/// - `size` is an exact count, or an upper bound for a method that chooses its own, and at most every
/// feature;
/// - constant features rank last;
/// - a copy of the class is named in a note, and a supervised method ranks it first.
class SelectionRun final : public BaseSelector {
 public:
  SelectionRun(std::shared_ptr<const SelectionProblem> problem, const SelectMethod& method,
               const Settings& settings, int size);
  SelectionRun(const SelectionRun& other);
  SelectionRun& operator=(const SelectionRun&) = delete;

  void step() override { run_->step(); }
  bool isDone() const override { return run_->isDone(); }
  double getProgress() const override { return run_->getProgress(); }
  std::size_t byteCount() const override { return run_->byteCount(); }
  std::unique_ptr<Run> clone() const override { return std::make_unique<SelectionRun>(*this); }
  Selection getSelection() const override;

  const SelectionProblem& getProblem() const { return *problem_; }
  const std::string& getMethodId() const { return method_->spec.id; }
  /// Complete, as the method received them.
  const Settings& getSettings() const { return *settings_; }
  /// The ants, or null for a method that has none.
  const ColonyRun* getColony() const { return dynamic_cast<const ColonyRun*>(run_.get()); }

 private:
  std::shared_ptr<const SelectionProblem> problem_;
  const SelectMethod* method_;
  std::shared_ptr<const Settings> settings_;
  int size_;
  std::unique_ptr<BaseSelector> run_;
};

/// Validates the settings and starts `methodId`, or `defaultSelector` if it is empty. Any method takes `size`
/// and `seed`, even one with no use for them. Without a size, a method that has no rule of its own keeps as
/// many features as published GCACO would: ω for each group of the feature graph. A supervised method rejects
/// rows of fewer than two classes.
std::unique_ptr<SelectionRun> startSelection(std::shared_ptr<const SelectionProblem> problem,
                                             std::string_view methodId, const SettingValues& values = {});

}  // namespace formicarium
