#pragma once

#include <memory>
#include <optional>
#include <string>

#include "ui/tabs/generations/experiment.hpp"
#include "ui/tabs/generations/subview.hpp"

namespace formicarium::ui {

/// A view that runs an `Experiment` while it is active, and restarts it when its inputs change.
class ExperimentView : public ResultView {
 public:
  using ResultView::ResultView;

  void update(bool active) final;
  Facts getFacts() const final;

 protected:
  /// Returns the inputs of the experiment on `data`. Their `data` field is the table handle.
  virtual Setup makeInputs(const DataSet& data) const = 0;
  virtual std::unique_ptr<Experiment> startExperiment(const DataSet& data, const Setup& inputs) = 0;

 private:
  void drawResult(Rect box) final;
  void drawResultDetails(Panel& panel) final;
  std::string formatCaption() const final { return experiment_ ? experiment_->formatCaption() : ""; }
  bool isCaptionChanging() const final { return experiment_ && experiment_->isComputing(); }
  void drawProgress(Rect& footer) final;

  std::unique_ptr<Experiment> experiment_;
  std::optional<Setup> inputs_;  ///< The inputs of `experiment_`.
};

}  // namespace formicarium::ui
