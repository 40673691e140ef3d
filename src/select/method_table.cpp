// The table of selectors. It is a separate file so that the opening engine can link a shorter one.
#include "select/ants/methods.hpp"
#include "select/baselines/methods.hpp"
#include "select/methods.hpp"

namespace formicarium {

const std::vector<SelectMethod>& getSelectMethods() {
  static const std::vector<SelectMethod> methods = [] {
    std::vector<SelectMethod> all{makeGcacoPlusMethod(), makeGcacoMethod(), makeUfsacoMethod(),
                                  makeAcofsMethod()};
    for (SelectMethod& competitor : makeBaselineMethods()) all.push_back(std::move(competitor));
    return all;
  }();
  return methods;
}

}  // namespace formicarium
