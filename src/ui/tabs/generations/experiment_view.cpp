#include "ui/tabs/generations/experiment_view.hpp"

#include <utility>

namespace formicarium::ui {

void ExperimentView::update(bool active) {
  const DataSet* data = active ? findDataSet(context.tab.getDataSet()) : nullptr;
  const std::optional<Setup> inputs = data ? std::optional(makeInputs(*data)) : std::nullopt;
  if (std::exchange(inputs_, inputs) == inputs) return;
  experiment_.reset();
  if (inputs) experiment_ = startExperiment(*data, *inputs);
}

Facts ExperimentView::getFacts() const {
  const DataSet* data = findDataSet(context.tab.getDataSet());
  if (!experiment_ || !data || makeInputs(*data) != inputs_) return {};
  const std::optional<std::string>& failure = experiment_->getFailure();
  Facts facts = failure ? Facts{{"failure", *failure}} : experiment_->getFacts();
  facts["state"] = experiment_->isDone() ? "ended" : experiment_->isComputing() ? "working" : "paused";
  return facts;
}

void ExperimentView::drawResult(Rect box) {
  if (!experiment_) return;
  if (const std::optional<std::string>& failure = experiment_->getFailure()) {
    RunTab::drawFailure(box, *failure);
  } else {
    experiment_->drawMainView(box);
  }
}

void ExperimentView::drawResultDetails(Panel& panel) {
  if (experiment_) experiment_->drawDetails(panel);
}

void ExperimentView::drawProgress(Rect& footer) {
  if (experiment_ && !experiment_->isDone() && !experiment_->getFailure())
    drawJobProgress(footer, *experiment_);
}

}  // namespace formicarium::ui
