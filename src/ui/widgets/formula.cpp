#include "ui/widgets/formula.hpp"

#include <vector>

#include "ui/widgets/text.hpp"

namespace formicarium::ui {
namespace {

constexpr float formulaLine = 25;

struct Piece {
  std::string_view text;
  Font font;
  Vec at;
};

/// The length of the balanced `{...}` at the start of `text`, braces included.
std::size_t getGroupLength(std::string_view text) {
  int depth = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    depth += (text[i] == '{') - (text[i] == '}');
    if (depth == 0) return i + 1;
  }
  return text.size();
}

bool startsScript(std::string_view text) { return text.starts_with("_{") || text.starts_with("^{"); }

/// Typesets `text` from `cursor`, and returns the end position.
float typesetText(std::string_view text, Vec cursor, Font font, std::vector<Piece>& pieces) {
  while (!text.empty()) {
    // A subscript and a superscript of one symbol start at the same x.
    const float base = cursor.x;
    while (startsScript(text)) {
      const std::size_t size = getGroupLength(text.substr(1));
      const float rise = (text[0] == '^' ? -6.F : 4.5F) * (font == Font::body ? 1 : 0.6F);
      cursor.x = std::max(cursor.x, typesetText(text.substr(2, size - 2), {base + 0.5F, cursor.y + rise},
                                                Font::tiny, pieces));
      text.remove_prefix(size + 1);
    }
    const std::string_view plain = text.substr(0, std::min(text.find("_{"), text.find("^{")));
    pieces.push_back({plain, font, cursor});
    cursor.x += measureTextWidth(plain, font);
    text.remove_prefix(plain.size());
  }
  return cursor.x;
}

std::vector<Piece> layOutFormula(std::string_view formula, float width) {
  std::vector<Piece> pieces, trial;
  Vec cursor(0, formulaLine / 2);
  while (!formula.empty()) {
    std::size_t end = 0;
    while (end < formula.size() && formula[end] != ' ' && formula[end] != '\n') {
      end += startsScript(formula.substr(end)) ? 1 + getGroupLength(formula.substr(end + 1)) : 1;
    }
    const std::string_view word = formula.substr(0, end);
    if (cursor.x > 0 && typesetText(word, cursor, Font::body, trial) > width)
      cursor = {14, cursor.y + formulaLine};
    cursor.x = typesetText(word, cursor, Font::body, pieces) + measureTextWidth(" ");
    if (formula.substr(end).starts_with('\n')) cursor = {0, cursor.y + formulaLine};
    formula.remove_prefix(std::min(end + 1, formula.size()));
  }
  pieces.push_back({"", Font::body, cursor});
  return pieces;
}

}  // namespace

float measureFormulaHeight(std::string_view formula, float width) {
  return formula.empty() ? 0 : layOutFormula(formula, width).back().at.y + formulaLine / 2;
}

void drawFormula(Rect box, std::string_view formula) {
  for (const Piece& piece : layOutFormula(formula, box.width()))
    drawTextAt(box.min() + piece.at, piece.text, {piece.font});
}

}  // namespace formicarium::ui
