#pragma once

#include <memory>
#include <vector>

#include "scene/colony_frames.hpp"
#include "scene/run_recorder.hpp"
#include "select/methods.hpp"

namespace formicarium {

/// A selector's run, as the Ants tab sees it.
class SelectionRecorder : public RunRecorder {
 public:
  /// `groupMoments` is how many moments the view spends on Louvain's method.
  SelectionRecorder(std::unique_ptr<SelectionRun> run, int groupMoments);

  ColonyFrame makeFrame(int iteration, int ant);
  /// Once the run is done.
  const Selection& getSelection() const { return selection_; }

 private:
  void observe(const Run& head) override;
  void observeIteration(const ColonyRun& colony);
  void observeEnd(const SelectionRun& run);
  const ColonyRun& getColonyAfter(int iterations);

  std::vector<int> stepAfter_;  ///< By the number of iterations done.
  Selection selection_;
};

}  // namespace formicarium
