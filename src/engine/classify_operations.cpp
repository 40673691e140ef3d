#include "engine/bindings.hpp"
#include "engine/workspace.hpp"
#include "protocol/classify.hpp"

namespace formicarium::engine {
namespace {

Classification handleClassify(const Classify& request) {
  return evaluateClassifier(*getObject<const Table>(request.table), request.options);
}

}  // namespace

EMSCRIPTEN_BINDINGS(classifying) { bindOperation<handleClassify>(); }

}  // namespace formicarium::engine
