#pragma once

#include "ui/tabs/generations/centres_view.hpp"
#include "ui/tabs/generations/inspector.hpp"
#include "ui/tabs/run_tab.hpp"

namespace formicarium::ui {

/// One clustering run, as the Watch and Understand views draw it.
class ClusteringRunView : public RunView {
 public:
  ClusteringRunView(RunContext context, RunTab& tab, SelectionState& selection);

  /// Clears selections that are out of range. Call it before each frame.
  void update();
  const GenerationScene& getScene() const { return scene_; }

  void drawMainView(Rect box) override;
  void drawDetails(Panel& panel) override;
  void drawMainChart(Panel& panel) override;
  void drawMapColumnControls(Panel& panel);
  std::string formatCaption() const override { return formatStepCaption(makeViewState()); }
  Facts getFacts() const override { return collectFacts(makeViewState()); }

  /// These serve the Understand view, which shows the best clustering computed so far.
  ClusteringRef getResultRef() const { return {getSize(getSummary().keyframes) - 1, ClusteringKind::best}; }
  /// Returns null while the run is computing or the detail is pending.
  const ClusteringDetail* getResultDetail();
  Inspector& getResultInspector() { return resultInspector_; }
  void drawResultDetails(Panel& panel);
  std::string formatResultCaption();
  Facts getResultFacts();

  /// Returns an empty string until the run has ended.
  std::string getFinalCost() const;
  std::vector<std::string> getClusterNames() const;

  /// Cuts a warning from the top of `box` if centres coincide.
  void drawCollapse(Rect& box, const ClusteringViewData& viewData);

  /// Adds the facts of the selected chromosome and row. Returns false until they have loaded.
  bool addSelectionFacts(Facts& facts, bool ofResult);

  std::vector<std::string> getStepSizes() const override;
  bool isRoundEnd(int keyframe) const override;
  bool load(Position& position) override;
  float getStepSeconds(Position position, int stepSize) const override;
  StepTiming getAutoplayTiming(Position from) const override;

 private:
  GenerationsViewState makeViewState() const;
  ClusteringRef getSelectedClustering() const;
  const std::vector<ChromosomeView>& getPopulation(const ClusteringRef& chromosome) const;
  void drawChromosome(Rect box);
  void drawDistributionSection(Panel& panel);

  RunTab& tab_;
  SelectionState& selection_;
  GenerationScene scene_;
  CachedRequest<ShowGeneration> frames_;
  std::shared_ptr<const GenerationFrame> frame_;
  MapColumns mapLoaded_;
  bool namesBound_ = false;
  CentresView centres_;
  Inspector chromosomeInspector_;
  Inspector resultInspector_;
};

}  // namespace formicarium::ui
