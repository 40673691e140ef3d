#pragma once

#include <string>
#include <string_view>

#include "data/table.hpp"
#include "study/types.hpp"

namespace formicarium::study {

/// The 64-bit FNV-1a hash of `text`, in hexadecimal. It is not cryptographic.
std::string computeFingerprint(std::string_view text);

DataSetInfo makeFacts(const Table& table);

}  // namespace formicarium::study
