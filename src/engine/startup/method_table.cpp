// The opening engine's table of selectors. It takes the place of the core's, so no other method is linked.
#include "select/ants/methods.hpp"
#include "select/methods.hpp"

namespace formicarium {

const std::vector<SelectMethod>& getSelectMethods() {
  static const std::vector<SelectMethod> methods{makeGcacoMethod()};
  return methods;
}

}  // namespace formicarium
