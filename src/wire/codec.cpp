#include "wire/codec.hpp"

#include <algorithm>
#include <climits>
#include <cmath>
#include <span>

#include "base/error.hpp"
#include "base/text_format.hpp"
#include "wire/enum_name.hpp"

namespace formicarium::wire::detail {
namespace {

val makeKey(std::string_view name) { return val::u8string(std::string(name).c_str()); }

std::string formatPath(const FieldPath& path) {
  if (!path.parent) return "The message";
  return (path.parent->parent ? formatPath(*path.parent) + "." : "") + std::string(path.name);
}

val getKeyArray(const val& object) { return val::global("Object").call<val>("keys", object); }

}  // namespace

void setField(val& object, std::string_view name, const val& value) { object.set(makeKey(name), value); }

val getField(const val& object, std::string_view name) { return object[makeKey(name)]; }

bool isAbsent(const val& value) { return value.isUndefined() || value.isNull(); }

double toNumber(const val& value, const FieldPath& path) {
  if (!value.isNumber())
    throwInputError("expectedNumber", "{} must be a number, not \"{}\".", formatPath(path), toText(value));
  return value.as<double>();
}

int toInteger(const val& value, const FieldPath& path) {
  const double number = toNumber(value, path);
  if (number != std::floor(number) || std::abs(number) > INT_MAX) {
    throwInputError("expectedInteger", "{} must be a whole number up to {}, not {}.", formatPath(path),
                    formatInteger(INT_MAX), number);
  }
  return static_cast<int>(number);
}

std::string toText(const val& value) {
  return (value.isString() ? value : val::global("String")(value)).as<std::string>();
}

std::size_t getLength(const val& array, const FieldPath& path) {
  const val length = array["length"];
  if (array.isString() || !length.isNumber())
    throwInputError("expectedList", "{} must be a list, not \"{}\".", formatPath(path), toText(array));
  return length.as<std::size_t>();
}

std::vector<std::string> getKeys(const val& object) {
  return emscripten::vecFromJSArray<std::string>(getKeyArray(object));
}

val encodeEnumName(std::string_view name) { return makeKey(formatEnumName(name)); }

int decodeEnumIndex(const val& value, const std::string_view* names, std::size_t count,
                    const FieldPath& path) {
  const std::string given = toText(value);
  std::vector<std::string> known;
  for (std::size_t i = 0; i < count; ++i) {
    if (known.emplace_back(formatEnumName(names[i])) == given) return static_cast<int>(i);
  }
  throwInputError("expectedEnumerator", "{} must be {}, not \"{}\".", formatPath(path),
                  formatList(known, "or"), given);
}

ObjectReader::ObjectReader(const val& source, const FieldPath& path)
    : source_(&source), fieldPath_{.parent = &path, .rejectsUnknownKeys = path.rejectsUnknownKeys} {
  if (path.rejectsUnknownKeys && (source.isString() || source.isNumber()))
    throwInputError("expectedObject", "{} must be an object, not \"{}\".", formatPath(path), toText(source));
}

val ObjectReader::readField(std::string_view name) {
  fieldPath_.name = names_[fieldCount_++] = name;
  val field = getField(*source_, name);
  if (!field.isUndefined()) ++definedCount_;
  return field;
}

void ObjectReader::checkKeys() const {
  if (!fieldPath_.rejectsUnknownKeys) return;
  // Comparing counts first avoids copying every key out of JavaScript.
  if (getKeyArray(*source_)["length"].as<std::size_t>() == definedCount_) return;
  const std::span names(names_.data(), fieldCount_);
  for (const std::string& key : getKeys(*source_)) {
    if (std::ranges::find(names, key) != names.end()) continue;
    std::string known;
    for (const std::string_view name : names) known.append(known.empty() ? "" : ", ").append(name);
    throwInputError("unknownField", "{} has no field \"{}\". Choose from {}.", formatPath(*fieldPath_.parent),
                    key, known);
  }
}

}  // namespace formicarium::wire::detail
