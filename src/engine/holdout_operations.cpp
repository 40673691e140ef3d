#include "engine/bindings.hpp"
#include "engine/workspace.hpp"
#include "protocol/holdout.hpp"
#include "study/holdout_evaluation.hpp"

namespace formicarium::engine {
namespace {

Done startHoldout(const StartHoldout& request) {
  storeObject<Run>(request.run,
                   std::make_shared<study::HoldoutRun>(getObject<const Table>(request.table), request.method,
                                                       request.settings, request.splits));
  return {};
}

HoldoutReport reportHoldout(const ReportHoldout& request) {
  const auto run = std::dynamic_pointer_cast<study::HoldoutRun>(getObject<Run>(request.run));
  if (!run) throwInputError("wrongHandleType", "\"{}\" is not the scoring of a selection.", request.run);
  return run->getReport();
}

}  // namespace

EMSCRIPTEN_BINDINGS(holdout) {
  bindOperation<startHoldout>();
  bindOperation<reportHoldout>();
}

}  // namespace formicarium::engine
