#include "base/run.hpp"
#include "engine/active_recorder.hpp"
#include "engine/bindings.hpp"
#include "protocol/common.hpp"
#include "protocol/recording.hpp"

namespace formicarium::engine {
namespace {

Done releaseHandle(const Release& request) {
  releaseObject(request.handle);
  return {};
}

RunState stepRun(const StepRun& request) {
  const auto run = getObject<Run>(request.run);
  run->stepFor(request.milliseconds);
  return {run->isDone(), run->getProgress()};
}

RecordingSummary advanceRecording(const AdvanceRecording& request) {
  return getActiveRecorder().advance(request.milliseconds);
}

}  // namespace

EMSCRIPTEN_BINDINGS(common) {
  bindOperation<releaseHandle>();
  bindOperation<stepRun>();
  bindOperation<advanceRecording>();
}

}  // namespace formicarium::engine
