#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/matrix.hpp"

namespace formicarium {

/// Assigns consecutive codes to strings in insertion order. Every categorical cell is looked up in one, so it
/// is a flat hash table whose lookups do not copy the key.
class Dictionary {
 public:
  static constexpr int absent = -1;

  int find(std::string_view text) const { return slots_[findSlotIndex(text, computeKey(text))].code; }

  /// The code of `text`, which is added if it is new.
  int add(std::string_view text) {
    const std::uint64_t key = computeKey(text);
    const std::size_t index = findSlotIndex(text, key);
    return slots_[index].code == absent ? insert(text, key, index) : slots_[index].code;
  }

  /// Like `add`, keyed on the bytes of `number`. Adding zero normalises −0.
  int addNumber(double number) {
    const auto bytes = std::bit_cast<std::array<char, sizeof number>>(number + 0.0);
    return add({bytes.data(), bytes.size()});
  }

  int size() const { return getSize(texts_); }
  std::vector<std::string> takeTexts() && { return std::move(texts_); }

 private:
  struct Slot {
    std::uint64_t key = 0;
    int length = 0;
    int code = absent;
  };

  static constexpr int wordSize = 8;

  template <class Word = std::uint64_t>
  static std::uint64_t loadWord(std::string_view text, int offset) {
    Word word = 0;
    std::memcpy(&word, text.data() + offset, sizeof word);
    return word;
  }

  static std::uint64_t mixHash(std::uint64_t key) { return (key ^ key >> 32) * 0x9e3779b97f4a7c15; }

  /// The bytes themselves if they fit in a word, so that short texts need no comparing; or else a hash.
  static std::uint64_t computeKey(std::string_view text) {
    const int length = getSize(text);
    if (length == 0) return 0;
    if (length == 1) return loadWord<std::uint8_t>(text, 0);
    if (length < 4) return loadWord<std::uint16_t>(text, 0) << 16 | loadWord<std::uint16_t>(text, length - 2);
    if (length <= wordSize)
      return loadWord<std::uint32_t>(text, 0) << 32 | loadWord<std::uint32_t>(text, length - 4);
    std::uint64_t key = 0;
    for (int at = 0; at + wordSize < length; at += wordSize) key = mixHash(key ^ loadWord(text, at));
    return key ^ loadWord(text, length - wordSize);
  }

  /// For long texts of one length. WebAssembly's memcmp goes byte by byte.
  static bool isEqual(std::string_view text, std::string_view other) {
    for (int at = 0; at + wordSize < getSize(text); at += wordSize) {
      if (loadWord(text, at) != loadWord(other, at)) return false;
    }
    return loadWord(text, getSize(text) - wordSize) == loadWord(other, getSize(text) - wordSize);
  }

  std::size_t findSlotIndex(std::string_view text, std::uint64_t key) const {
    const std::size_t mask = slots_.size() - 1;
    for (std::size_t at = mixHash(mixHash(key)) >> 32 & mask;; at = (at + 1) & mask) {
      const Slot& slot = slots_[at];
      if (slot.code == absent) return at;
      if (slot.key != key || slot.length != getSize(text)) continue;
      if (slot.length <= wordSize || isEqual(text, texts_[slot.code])) return at;
    }
  }

  int insert(std::string_view text, std::uint64_t key, std::size_t index);

  std::vector<Slot> slots_ = std::vector<Slot>(16);
  std::vector<std::string> texts_;
};

}  // namespace formicarium
