#pragma once

#include "select/model/base_selector.hpp"

namespace formicarium {

/// Minimum redundancy, maximum relevance (Peng, Long and Ding, IEEE TPAMI 27, 2005), in its difference form,
/// on the three levels of information.hpp.
///
/// A feature's score is its criterion when it was picked, or after the last pick. Ties go to the first.
SelectMethod makeMrmrMethod();

}  // namespace formicarium
