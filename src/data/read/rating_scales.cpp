#include "data/read/rating_scales.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <string_view>

#include "base/matrix.hpp"
#include "data/cells.hpp"

namespace formicarium {
namespace {

using Positions = std::optional<std::vector<int>>;

/// Scales that are lists of labels, in ascending order.
constexpr auto listedScales = std::to_array<std::string_view>({
    "|never|almost never|hardly ever|very rarely|rarely|seldom|infrequently|once in a while|occasionally|"
    "sometimes|some of the time|about half the time|regularly|fairly often|often|frequently|very often|"
    "very frequently|usually|most of the time|almost always|nearly always|always|all the time|all of the "
    "time|",
    "|never|rarely|less often|yearly|annually|once a year|a few times a year|several times a year|quarterly|"
    "less than once a month|less than monthly|monthly|once a month|a few times a month|several times a month|"
    "fortnightly|less than once a week|weekly|once a week|twice a week|a few times a week|several times a "
    "week|"
    "most days|almost every day|daily|every day|once a day|several times a day|hourly|",
    "|none of the time|a little of the time|some of the time|most of the time|all of the time|",
    "|not at all|several days|more than half the days|nearly every day|",
    "|terrible|awful|very poor|very bad|poor|bad|below average|fair|average|neutral|ok|okay|acceptable|"
    "satisfactory|above average|good|very good|great|excellent|outstanding|",
    "|none|none at all|not at all|very little|not much|a little|a little "
    "bit|slightly|some|somewhat|moderately|"
    "a moderate amount|quite a bit|quite a lot|very|a lot|very much|a great deal|extremely|completely|",
    "|definitely not|definitely no|probably not|probably no|possibly|maybe|might or might not|not "
    "sure|unsure|"
    "probably|probably yes|very probably|definitely|definitely yes|",
    "|none|very low|low|below average|medium|moderate|average|above average|high|very high|",
    "|none|minimal|mild|moderate|severe|very severe|",
    "|very small|small|medium|large|very large|extra large|",
});

/// Intensity modifiers in ascending order. The empty one is the bare adjective.
constexpr auto modifiers = std::to_array<std::string_view>(
    {"not at all ", "not ",       "not very ",      "not so ",   "not too ",
     "slightly ",   "a little ",  "mildly ",        "somewhat ", "tend to ",
     "partly ",     "fairly ",    "moderately ",    "rather ",   "",
     "mostly ",     "quite ",     "much ",          "very ",     "highly ",
     "strongly ",   "extremely ", "very strongly ", "totally ",  "completely "});
constexpr int negatingModifierCount = 5;

/// Opposites, negative first, that are not formed with a prefix.
constexpr std::string_view antonyms =
    "|difficult easy|hard easy|bad good|poor good|negative positive|oppose support|oppose favor|oppose "
    "favour|"
    "worse better|sad happy|false true|";

std::string normaliseLabel(std::string_view label) {
  std::string text;
  for (const char character : toLowerCase(label)) {
    const bool isGap = character == ' ' || character == '-' || character == '_';
    if (!isGap || (!text.empty() && text.back() != ' ')) text += isGap ? ' ' : character;
  }
  text.erase(text.find_last_not_of(" .") + 1);
  return text;
}

Positions findListedPositions(std::span<const std::string> labels, std::string_view scale) {
  std::vector<int> positions;
  for (const std::string& label : labels) {
    const std::size_t offset = scale.find("|" + label + "|");
    if (offset == std::string_view::npos) return std::nullopt;
    positions.push_back(static_cast<int>(offset));
  }
  return positions;
}

bool isMidpoint(std::string_view label) {
  return label == "neutral" || label == "undecided" || label == "uncertain" || label == "indifferent" ||
         label == "not sure" || label == "unsure" || label == "about the same" ||
         label.starts_with("neither");
}

bool areOpposites(const std::string& negative, const std::string& positive) {
  const auto isPrefix = [&](const char* prefix) { return negative == prefix + positive; };
  return std::ranges::any_of(std::array{"dis", "un", "in", "im", "ir"}, isPrefix) ||
         antonyms.find("|" + negative + " " + positive + "|") != std::string_view::npos;
}

/// A label such as "strongly agree" or "agree strongly".
struct GradedLabel {
  std::string adjective;  ///< Empty for the midpoint.
  int modifierIndex = 0;
};

GradedLabel parseGradedLabel(const std::string& label) {
  if (isMidpoint(label)) return {};
  GradedLabel parsed{label, static_cast<int>(std::ranges::find(modifiers, "") - modifiers.begin())};
  for (int index = 0; index < getSize(modifiers); ++index) {
    const std::string_view modifier = modifiers[index];
    if (label.size() <= modifier.size() || label.size() - modifier.size() >= parsed.adjective.size())
      continue;
    if (label.starts_with(modifier)) {
      parsed = {label.substr(modifier.size()), index};
    } else if (label.ends_with(" " + std::string(trimWhitespace(modifier)))) {
      parsed = {label.substr(0, label.size() - modifier.size()), index};
    }
  }
  return parsed;
}

/// For scales that grade one adjective, or an adjective and its opposite.
Positions findGradedPositions(std::span<const std::string> labels) {
  std::vector<GradedLabel> parsed;
  std::set<std::string> adjectives;
  for (const std::string& label : labels) {
    if (!parsed.emplace_back(parseGradedLabel(label)).adjective.empty())
      adjectives.insert(parsed.back().adjective);
  }
  if (adjectives.empty() || adjectives.size() > 2) return std::nullopt;
  const std::string& first = *adjectives.begin();
  const std::string& last = *adjectives.rbegin();
  std::string negative;
  if (first == last) {
    if (first.starts_with("dis") || first.starts_with("un")) negative = first;
  } else if (areOpposites(first, last) || areOpposites(last, first)) {
    negative = areOpposites(first, last) ? first : last;
  } else {
    return std::nullopt;
  }
  std::vector<int> positions;
  for (const auto& [adjective, modifierIndex] : parsed) {
    const bool isNegated = modifierIndex < negatingModifierCount;
    if (!adjective.empty() && isNegated && first != last) return std::nullopt;
    const int intensity = modifierIndex - negatingModifierCount + (isNegated ? 0 : 1);
    positions.push_back(adjective.empty() ? 0 : adjective == negative ? -intensity : intensity);
  }
  return positions;
}

}  // namespace

Positions findScalePositions(std::span<const std::string> labels) {
  std::vector<std::string> normalised;
  for (const std::string& label : labels) normalised.push_back(normaliseLabel(label));
  Positions positions;
  for (const std::string_view scale : listedScales) {
    if (!positions) positions = findListedPositions(normalised, scale);
  }
  if (!positions) positions = findGradedPositions(normalised);
  if (positions && std::set(positions->begin(), positions->end()).size() < labels.size()) return std::nullopt;
  return positions;
}

}  // namespace formicarium
