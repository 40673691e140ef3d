#include <fmt/format.h>

#include "base/validation.hpp"
#include "ui/tabs/data_set_picker.hpp"
#include "ui/tabs/generations/experiment_view.hpp"
#include "ui/tabs/setting_controls.hpp"

namespace formicarium::ui {
namespace {

/// "Race": runs several methods over many seeds with equal budgets.
class RaceView : public ExperimentView {
 public:
  explicit RaceView(SubviewContext& sharedContext)
      : ExperimentView(sharedContext, "On equal work, which lane will reach the lowest cost most often?") {}

  void drawSettings(Panel& panel) override {
    if (const auto id = drawDataSetPicker(panel, context.tab.getSetup().data, "categorical"))
      context.tab.useDataSet(*id);
    panel.addGap(8);
    const SettingValues values = getRaceSettings();
    for (const SettingSpec& choice : getRaceChoices()) {
      if (const auto value = drawSettingControl(panel, choice, values.at(choice.id)))
        choices_[choice.id] = *value;
    }
    for (const SettingSpec& setting : findMethodSpec(context.tab.getSetup().method)->settings) {
      if (!values.contains(setting.id)) continue;
      const ClusteringRunView* run = context.getRun();
      const std::string chosen = run && setting.id == "k" ? run->getSummary().chosen.at("k") : "";
      if (const auto value = drawSettingControl(panel, setting, values.at(setting.id), chosen)) {
        Setup next = removeStartSettings(context.tab.getSetup());
        next.settings[setting.id] = *value;
        context.tab.setSetup(next);
      }
    }
    panel.addNote(
        "The race uses this seed and the 99 after it. Every other setting is each method's default.");
  }

  std::string formatFigureSource() const override {
    std::string source = findDataSet(context.tab.getDataSet())->title;
    for (const auto& [id, value] : getRaceSettings())
      source += fmt::format(" · {} {}", id, value == "0" ? "automatic" : value);
    return source;
  }

  void addLinkKeys(Link& link) const override { link.insert(choices_.begin(), choices_.end()); }

  void takeLinkKeys(Link& link, bool active) override {
    choices_.clear();
    for (const SettingSpec& choice : getRaceChoices()) {
      if (active && link.contains(choice.id) && !findValidationError(choice, link[choice.id]))
        choices_[choice.id] = *takeLinkValue(link, choice.id);
    }
  }

 private:
  bool showsMethodSteps() const override { return false; }

  Setup makeInputs(const DataSet& data) const override { return {data.table, "", getRaceSettings()}; }

  std::unique_ptr<Experiment> startExperiment(const DataSet& data, const Setup& inputs) override {
    return startRace(data.table, inputs.settings);
  }

  /// Returns the race's choices, with the tab's `k` and `seed`. The settings that define the cost function
  /// are included only if the tab's method has the same objective as the lanes.
  SettingValues getRaceSettings() const {
    const Setup setup = context.tab.getSetup();
    const MethodSpec& method = *findMethodSpec(setup.method);
    const Settings settings(method, setup.settings);
    SettingValues values = Settings({.settings = getRaceChoices()}, choices_).getValues();
    values.insert({{"k", settings.getText("k")}, {"seed", settings.getText("seed")}});
    const MethodSpec& laneMethod = *findMethodSpec(getRaceLanes(values["lanes"]).front().method);
    if (method.traits.objective != laneMethod.traits.objective) return values;
    if (settings.contains("scale")) values["scale"] = settings.getText("scale");
    if (laneMethod.traits.fuzzy && settings.contains("alpha") && settings.getReal("alpha") > 1)
      values["alpha"] = settings.getText("alpha");
    if (setup.settings.contains("bins")) values["bins"] = settings.getText("bins");
    return values;
  }

  SettingValues choices_;  ///< The user's overrides of `getRaceChoices()`.
};

}  // namespace

std::unique_ptr<Subview> makeRaceView(SubviewContext& context) { return std::make_unique<RaceView>(context); }

}  // namespace formicarium::ui
