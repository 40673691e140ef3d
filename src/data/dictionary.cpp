#include "data/dictionary.hpp"

namespace formicarium {

int Dictionary::insert(std::string_view text, std::uint64_t key, std::size_t index) {
  slots_[index] = {key, getSize(text), size()};
  texts_.emplace_back(text);
  if (texts_.size() * 2 > slots_.size()) {
    for (const Slot& old : std::exchange(slots_, std::vector<Slot>(slots_.size() * 2))) {
      if (old.code != absent) slots_[findSlotIndex(texts_[old.code], old.key)] = old;
    }
  }
  return size() - 1;
}

}  // namespace formicarium
