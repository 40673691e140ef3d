#include "engine/bindings.hpp"

#include <exception>
#include <new>

#include "base/error.hpp"

namespace formicarium::engine {
namespace {

using emscripten::val;

val makeObject(const char* field, const val& value) {
  val object = val::object();
  object.set(field, value);
  return object;
}

val makeErrorReply(const char* name, const Diagnostic& diagnostic) {
  val error = wire::encode(diagnostic);
  error.set("name", val(name));
  return makeObject("error", error);
}

}  // namespace

val invokeHandler(val (*handler)(const val&), const val& request) {
  try {
    return makeObject("reply", handler(request));
  } catch (const InputError& error) {
    return makeErrorReply("InputError", error.diagnostic);
  } catch (const std::bad_alloc&) {
    return makeErrorReply(
        "InputError",
        makeDiagnostic("outOfMemory", "There is not enough memory for this. Use fewer rows or columns."));
  } catch (const std::exception& error) {
    return makeErrorReply("Error", makeDiagnostic("internalError", "{}", error.what()));
  }
}

void reportProgress(double fraction) { val::module_property("onProgress")(fraction); }

}  // namespace formicarium::engine
