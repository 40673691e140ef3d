#pragma once

#include <emscripten/val.h>

#include <array>
#include <boost/pfr/core.hpp>
#include <boost/pfr/core_name.hpp>
#include <magic_enum/magic_enum.hpp>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

// Converts the plain structs of src/protocol to JavaScript values and back, field by field under the same
// names. The engine and the page both use it, and the JavaScript API sees the same objects.
//
//   struct, std::map         object
//   std::vector of numbers   typed array
//   other std::vector        array
//   empty std::optional      null
//   enum                     its name, without a trailing underscore
//
// typescript.hpp declares the same mapping for the type checker.
// A field that is absent or null keeps its default.

namespace formicarium::wire {

using emscripten::val;

/// The position of a value in the message being decoded, for error messages.
struct FieldPath {
  const FieldPath* parent = nullptr;
  std::string_view name;
  bool rejectsUnknownKeys = false;
};

template <class T>
val encode(const T& value);
template <class T>
void decode(const val& source, T& target, const FieldPath& path);

namespace detail {

template <class T, template <class...> class Template>
inline constexpr bool isSpecialisation = false;
template <template <class...> class Template, class... Args>
inline constexpr bool isSpecialisation<Template<Args...>, Template> = true;

template <class T>
concept Number = std::is_arithmetic_v<T> && !std::is_same_v<T, bool>;

// These are not templates, so that each field costs a call and no more code.
void setField(val& object, std::string_view name, const val& value);
val getField(const val& object, std::string_view name);
bool isAbsent(const val& value);
double toNumber(const val& value, const FieldPath& path);
int toInteger(const val& value, const FieldPath& path);
std::string toText(const val& value);
std::size_t getLength(const val& array, const FieldPath& path);
std::vector<std::string> getKeys(const val& object);
val encodeEnumName(std::string_view name);
int decodeEnumIndex(const val& value, const std::string_view* names, std::size_t count,
                    const FieldPath& path);

/// Reads the fields of one object, and tracks their names and the path of the current one.
class ObjectReader {
 public:
  static constexpr std::size_t maxFieldCount = 64;

  ObjectReader(const val& source, const FieldPath& path);
  val readField(std::string_view name);
  const FieldPath& getFieldPath() const { return fieldPath_; }
  /// Throws InputError if the path rejects unknown keys and the object has a key that was not read.
  void checkKeys() const;

 private:
  // No member has a destructor, which would add unwinding code for each struct.
  const val* source_;
  FieldPath fieldPath_;
  std::array<std::string_view, maxFieldCount> names_;
  std::size_t fieldCount_ = 0;
  std::size_t definedCount_ = 0;
};

template <class T>
val encodeVector(const std::vector<T>& items) {
  if constexpr (Number<T>) {
    return val(emscripten::typed_memory_view(items.size(), items.data())).call<val>("slice");
  } else {
    val array = val::array();
    for (std::size_t i = 0; i < items.size(); ++i) array.set(i, encode<T>(items[i]));
    return array;
  }
}

template <class T>
void decodeVector(const val& source, std::vector<T>& items, const FieldPath& path) {
  items.assign(getLength(source, path), T{});
  if constexpr (Number<T>) {
    val(emscripten::typed_memory_view(items.size(), items.data())).call<void>("set", source);
  } else {
    for (std::size_t i = 0; i < items.size(); ++i) decode(source[i], items[i], path);
  }
}

}  // namespace detail

template <class T>
val encode(const T& value) {
  if constexpr (std::is_same_v<T, val>) {
    return value;
  } else if constexpr (std::is_same_v<T, bool> || std::is_same_v<T, std::string>) {
    return val(value);
  } else if constexpr (detail::Number<T>) {
    return val(static_cast<double>(value));
  } else if constexpr (std::is_enum_v<T>) {
    return detail::encodeEnumName(magic_enum::enum_name(value));
  } else if constexpr (detail::isSpecialisation<T, std::optional>) {
    return value ? encode(*value) : val::null();
  } else if constexpr (detail::isSpecialisation<T, std::vector>) {
    return detail::encodeVector(value);
  } else if constexpr (detail::isSpecialisation<T, std::map>) {
    val object = val::object();
    for (const auto& [key, item] : value) detail::setField(object, key, encode(item));
    return object;
  } else {
    val object = val::object();
    boost::pfr::for_each_field_with_name(value, [&](std::string_view name, const auto& field) {
      detail::setField(object, name, encode(field));
    });
    return object;
  }
}

template <class T>
void decode(const val& source, T& target, const FieldPath& path) {
  if (detail::isAbsent(source)) return;
  if constexpr (std::is_same_v<T, val>) {
    target = source;
  } else if constexpr (std::is_same_v<T, bool>) {
    target = source.as<bool>();
  } else if constexpr (std::is_same_v<T, std::string>) {
    target = detail::toText(source);
  } else if constexpr (std::is_same_v<T, int>) {
    target = detail::toInteger(source, path);
  } else if constexpr (detail::Number<T>) {
    target = static_cast<T>(detail::toNumber(source, path));
  } else if constexpr (std::is_enum_v<T>) {
    static constexpr auto names = magic_enum::enum_names<T>();
    target = magic_enum::enum_value<T>(detail::decodeEnumIndex(source, names.data(), names.size(), path));
  } else if constexpr (detail::isSpecialisation<T, std::optional>) {
    decode(source, target.emplace(), path);
  } else if constexpr (detail::isSpecialisation<T, std::vector>) {
    detail::decodeVector(source, target, path);
  } else if constexpr (detail::isSpecialisation<T, std::map>) {
    for (const std::string& key : detail::getKeys(source)) {
      if (const val item = detail::getField(source, key); !detail::isAbsent(item))
        decode(item, target[key], {&path, key, path.rejectsUnknownKeys});
    }
  } else {
    static_assert(boost::pfr::tuple_size_v<T> <= detail::ObjectReader::maxFieldCount);
    detail::ObjectReader reader(source, path);
    boost::pfr::for_each_field_with_name(target, [&](std::string_view name, auto& field) {
      decode(reader.readField(name), field, reader.getFieldPath());
    });
    reader.checkKeys();
  }
}

/// Ignores unknown keys. For the views, which cannot catch exceptions and read state that other versions
/// stored.
template <class T>
T decodeAs(const val& source) {
  T target{};
  decode(source, target, {});
  return target;
}

/// Throws InputError for an unknown key at any depth. For requests to the engine.
template <class T>
T decodeStrictly(const val& source) {
  T target{};
  decode(source, target, {.rejectsUnknownKeys = true});
  return target;
}

}  // namespace formicarium::wire
