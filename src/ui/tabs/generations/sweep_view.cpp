
#include "ui/tabs/generations/experiment_view.hpp"

namespace formicarium::ui {
namespace {

/// "Choose k": runs the method for each k in a range.
class SweepView : public ExperimentView {
 public:
  explicit SweepView(SubviewContext& sharedContext)
      : ExperimentView(sharedContext, "How many groups are there, if any?") {}

  void drawSettings(Panel& panel) override { drawMethodSettings(panel); }

 private:
  Setup makeInputs(const DataSet& data) const override {
    Setup inputs = removeStartSettings(context.tab.getSetup());
    inputs.data = data.table;
    inputs.settings.erase("k");
    if (picked_ && picked_->inputs == inputs) return picked_->sweepInputs;
    return inputs;
  }

  std::unique_ptr<Experiment> startExperiment(const DataSet& data, const Setup& inputs) override {
    return startSweep(data, inputs, [this, inputs](const SweepPoint& point) {
      Setup setup = removeStartSettings(context.tab.getSetup());
      setup.settings["k"] = std::to_string(point.k);
      setup.settings["seed"] = std::to_string(point.score.seed);
      picked_ = {inputs, inputs};
      picked_->inputs.settings["seed"] = setup.settings["seed"];
      context.tab.setSetup(setup);
      context.activeView = View::understand;
    });
  }

  /// Picking a k sets the tab's seed to that of its best run. On return, the same sweep is shown.
  struct Pick {
    Setup inputs;
    Setup sweepInputs;
  };
  std::optional<Pick> picked_;
};

}  // namespace

std::unique_ptr<Subview> makeSweepView(SubviewContext& context) {
  return std::make_unique<SweepView>(context);
}

}  // namespace formicarium::ui
