#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.hpp"
#include "base/text_format.hpp"

// The table of methods and settings. It feeds the page's controls, validation, links, command-line flags and
// the reference docs.

namespace formicarium {

/// Setting ids and their values, as a flag, a link or a control spells them.
using SettingValues = std::map<std::string, std::string, std::less<>>;

enum class SettingKind { integer, real, choice, toggle, text };

struct Choice {
  std::string id;
  std::string label;
};

struct Range {
  double low = 0;
  double high = 0;
};

struct SettingSpec {
  std::string id;     ///< In flags and links: lower case, with hyphens.
  std::string label;  ///< Plain words, then the paper's symbol: "Evaporation ρ".
  std::string help;   ///< One sentence.
  SettingKind kind = SettingKind::real;
  std::string initial;          ///< The default. A toggle is "on" or "off".
  Range valid;                  ///< What a number may be, both ends included.
  std::optional<Range> slider;  ///< The useful part of `valid`, when that is less than all of it.
  std::string zeroMeans;        ///< A word to show for 0, where it stands for "automatic" or "all".
  std::vector<Choice> choices;
  bool primary = false;  ///< One of the few that the page shows first.
};

/// A named set of values that departs from the defaults.
struct Preset {
  std::string id;
  std::string label;
  std::string help;
  SettingValues values;
};

/// One step of a method, as the page's method panel and the docs give it.
struct MethodStep {
  std::string name;     ///< The phase's name on the stage: "Improve".
  std::string text;     ///< A sentence or two.
  std::string formula;  ///< Plain text, where x_{ij} is a subscript and x^{α} a superscript. May be empty.
};

enum class Task { cluster, select, classify };

/// What an individual of a genetic method encodes.
enum class ChromosomeEncoding { none, labels, memberships, centres };

/// What views and analyses need to know about a clustering method. Its phases are the spec's `steps`.
struct MethodTraits {
  ChromosomeEncoding chromosome = ChromosomeEncoding::none;  ///< Not `none` if there is a population.
  bool crossover = false;                                    ///< A child can have two parents.
  bool fuzzy = false;                                        ///< A row can belong to several clusters.
  bool alternating =
      false;              ///< It alternates assignment and update, so it ends in its start's local minimum.
  std::string objective;  ///< Identifies the cost function. Methods that share it can be compared.
  std::string roundName = "Iteration";
  std::string improveStep;  ///< For captions: what the Improve phase takes one step of, if it takes one.
  std::vector<std::string> defaultFor;  ///< The table kinds for which it is the default method.

  bool hasPopulation() const { return chromosome != ChromosomeEncoding::none; }
};

struct MethodSpec {
  std::string id;
  std::string label;
  Task task = Task::cluster;
  std::string summary;  ///< One sentence.
  std::string source;   ///< The paper, or "Ours".
  std::vector<SettingSpec> settings;
  std::vector<Preset> presets;
  std::vector<MethodStep> steps;
  MethodTraits traits;
};

/// The `getSeed` setting, which every method that draws random numbers lists.
SettingSpec makeSeedSetting();

/// A method's settings, complete and checked. Reading one is a look-up, so read it once, outside loops.
class Settings {
 public:
  /// Fills in the defaults, then the preset that `given["preset"]` names, if any, then the rest of `given`.
  /// Throws InputError for an unknown id and a value out of range.
  explicit Settings(const MethodSpec& method, const SettingValues& given = {});

  double getReal(std::string_view id) const;
  int getInteger(std::string_view id) const;
  bool getBool(std::string_view id) const;
  /// The value of a choice or a text.
  const std::string& getText(std::string_view id) const;
  std::uint32_t getSeed() const;

  bool contains(std::string_view id) const { return values_.contains(id); }
  const SettingValues& getValues() const { return values_; }

 private:
  SettingValues values_;
};

/// `value` in canonical form. Throws InputError, listing the valid values, if it is invalid.
std::string validateValue(const SettingSpec& setting, std::string_view value);

/// The entry of a method table whose `spec.id` is `id`. `kind` names the table in the error message.
template <class Entry>
const Entry& findMethod(const std::vector<Entry>& table, std::string_view id, std::string_view kind) {
  std::vector<std::string> known;
  for (const Entry& entry : table) {
    if (entry.spec.id == id) return entry;
    known.push_back(entry.spec.id);
  }
  throwInputError("unknownMethod", "There is no {} called \"{}\". Choose {}.", kind, id,
                  formatList(known, "or"));
}

}  // namespace formicarium
