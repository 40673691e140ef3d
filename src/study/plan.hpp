#pragma once

#include <string>
#include <vector>

#include "study/types.hpp"

namespace formicarium::study {

/// One method on one data set, at one value of the swept setting.
struct ResultIndex {
  int data = 0;
  int method = 0;
  int point = 0;
};

/// A design that has been checked and completed, and the jobs that it expands to.
///
/// A setting comes from the first of these that gives it: the sweep, the method, the data set, the design.
class Plan {
 public:
  explicit Plan(StudyDesign design);

  const StudyDesign& getDesign() const { return design_; }
  const Settings& getProtocol() const { return protocol_; }
  Task getTask() const { return task_; }
  bool isSelection() const { return task_ == Task::select; }
  /// The values swept, or 1.
  int sweepPointCount() const { return design_.sweep ? getSize(design_.sweep->values) : 1; }
  int splitCount() const;
  /// Of a clustering method, on each data set.
  int runCount(int method) const;
  /// By data set, then swept value, then method.
  std::vector<ResultIndex> listResultIndices() const;

  /// Null for an external selector.
  const MethodSpec* getSpec(int method) const;
  /// It keeps fewer features than all, or may.
  bool hasSizeSetting(int method) const;
  SplitRule getSplitRule(int part) const;

  std::vector<Job> makeJobsAt(ResultIndex index) const;
  /// Each job once. The first part of every cell leads, so that every cell soon has a figure and a pace.
  std::vector<Job> makeJobs() const;

 private:
  /// The jobs of a cell: one for each split, or for each few runs.
  int partCount(int method) const;
  void checkNames();
  void checkSettingIsUsed(const std::string& id) const;
  void checkSweep();
  SettingValues getGivenSettings(ResultIndex index) const;
  Job makePatternAt(ResultIndex index) const;

  StudyDesign design_;
  Task task_;
  Settings protocol_;
};

}  // namespace formicarium::study
