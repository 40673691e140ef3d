#pragma once

#include <boost/pfr/core.hpp>
#include <boost/pfr/core_name.hpp>
#include <magic_enum/magic_enum.hpp>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "wire/enum_name.hpp"

// Declares, in TypeScript, the values that codec.hpp encodes. Only the build uses it.

namespace formicarium::wire {

class TypeScriptWriter {
 public:
  /// Returns the TypeScript type of an encoded `T`, and declares each struct and enum that it refers to.
  template <class T>
  std::string formatType() {
    return format(static_cast<T*>(nullptr));
  }

  const std::string& getDeclarations() const { return declarations_; }

 private:
  template <class T>
  std::string format(std::optional<T>* /*tag*/) {
    return "(" + formatType<T>() + " | null)";
  }

  template <class T, class Compare>
  std::string format(std::map<std::string, T, Compare>* /*tag*/) {
    return "Record<string, " + formatType<T>() + ">";
  }

  template <class T>
  std::string format(std::vector<T>* /*tag*/) {
    if constexpr (std::is_arithmetic_v<T> && !std::is_same_v<T, bool>) {
      const std::string kind = std::is_floating_point_v<T> ? "Float" : std::is_signed_v<T> ? "Int" : "Uint";
      return kind + std::to_string(8 * sizeof(T)) + "Array<ArrayBuffer>";
    } else {
      return formatType<T>() + "[]";
    }
  }

  template <class T>
  std::string format(T* /*tag*/) {
    if constexpr (std::is_same_v<T, bool>) {
      return "boolean";
    } else if constexpr (std::is_same_v<T, std::string>) {
      return "string";
    } else if constexpr (std::is_arithmetic_v<T>) {
      return "number";
    } else if constexpr (std::is_enum_v<T>) {
      return declareType(__PRETTY_FUNCTION__, &TypeScriptWriter::formatEnumerators<T>);
    } else {
      return declareType(__PRETTY_FUNCTION__, &TypeScriptWriter::formatFields<T>);
    }
  }

  template <class T>
  std::string formatEnumerators() {
    std::string text;
    for (const std::string_view name : magic_enum::enum_names<T>()) {
      text.append(text.empty() ? "'" : " | '").append(formatEnumName(name)).append("'");
    }
    return text;
  }

  template <class T>
  std::string formatFields() {
    std::string text = "{";
    [&]<std::size_t... index>(std::index_sequence<index...>) {
      (appendField(text, boost::pfr::get_name<index, T>(),
                   formatType<boost::pfr::tuple_element_t<index, T>>()),
       ...);
    }(std::make_index_sequence<boost::pfr::tuple_size_v<T>>());
    return text + "\n}";
  }

  static void appendField(std::string& text, std::string_view name, const std::string& type) {
    text.append("\n  ").append(name).append(": ").append(type).append(";");
  }

  /// Declares the type `T` that the function `signature` ends with, once, and returns its TypeScript name.
  /// That is its unqualified name, with namespaces added only to resolve a clash. A template is inlined.
  std::string declareType(std::string_view signature, std::string (TypeScriptWriter::*formatDefinition)()) {
    const std::size_t start = signature.rfind("T = ") + 4;
    const std::string qualifiedName(signature.substr(start, signature.size() - start - 1));
    if (qualifiedName.ends_with('>')) return (this->*formatDefinition)();
    std::string name;
    for (std::size_t end = qualifiedName.size();;) {
      const std::size_t colon = qualifiedName.rfind(':', end - 1);
      name.insert(0, qualifiedName.substr(colon + 1, end - colon - 1) + (name.empty() ? "" : "_"));
      const auto [entry, isNew] = qualifiedNames_.emplace(name, qualifiedName);
      if (isNew) break;
      if (entry->second == qualifiedName) return name;
      end = colon - 1;
    }
    const std::string definition = (this->*formatDefinition)();
    declarations_ += "export type " + name + " = " + definition + ";\n";
    return name;
  }

  std::map<std::string, std::string> qualifiedNames_;  ///< By TypeScript name.
  std::string declarations_;
};

}  // namespace formicarium::wire
