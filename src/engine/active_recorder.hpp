#pragma once

#include "engine/workspace.hpp"
#include "scene/run_recorder.hpp"

namespace formicarium::engine {

inline constexpr const char* recorderHandle = "watch";

/// Makes a `Kind` the engine's one watch. The last one goes first, so that the two need not fit together.
template <class Kind, class... Args>
void startRecorder(Args&&... arguments) {
  releaseObject(recorderHandle);
  storeObject<RunRecorder>(recorderHandle, std::make_shared<Kind>(std::forward<Args>(arguments)...));
}

template <class Kind = RunRecorder>
Kind& getActiveRecorder() {
  return dynamic_cast<Kind&>(*getObject<RunRecorder>(recorderHandle));
}

}  // namespace formicarium::engine
