#include "ui/widgets/fonts.hpp"

#include <GLES3/gl3.h>
#include <imgui_impl_opengl3.h>

#include <array>
#include <map>
#include <utility>

#include "ui/platform/browser.hpp"

namespace formicarium::ui {
namespace {

struct Face {
  float size;
  bool bold;
};

constexpr std::array<Face, 8> faces{{{11.5F, false},
                                     {13, false},
                                     {13, true},
                                     {15, false},
                                     {15, true},
                                     {16.5F, true},
                                     {17.5F, false},
                                     {21, true}}};

/// IBM Plex Sans's ascent plus descent, in ems.
constexpr float lineInEms = 1.3F;
constexpr std::size_t maxCachedLabels = 1500;

using Key = std::pair<Font, std::string>;

struct FontContext {
  std::map<Key, Label> labels;
  std::map<Key, float> widths;
  float atlasDensity = 0;
  std::vector<std::vector<std::uint8_t>> fontFiles;
} context;

TextRequest makeTextRequest(const Key& key) {
  const Face face = faces[static_cast<int>(key.first)];
  return {key.second, face.size, face.bold, context.atlasDensity};
}

void clearLabelCache() {
  for (const auto& [key, label] : context.labels) {
    const auto texture = static_cast<GLuint>(reinterpret_cast<std::uintptr_t>(label.texture));
    glDeleteTextures(1, &texture);
  }
  context.labels.clear();
  context.widths.clear();
}

}  // namespace

float getLineHeight(Font font) { return faces[static_cast<int>(font)].size * lineInEms; }

ImFont* getAtlasFont(Font font) { return ImGui::GetIO().Fonts->Fonts[static_cast<int>(font)]; }

void prepareFonts(float density) {
  if (context.labels.size() > maxCachedLabels || context.widths.size() > 20 * maxCachedLabels)
    clearLabelCache();
  if (density == context.atlasDensity) return;
  const bool first = context.atlasDensity == 0;
  context.atlasDensity = density;
  clearLabelCache();
  if (first) context.fontFiles = browser::call<service::GetFontFiles>();
  // The font files are subset by the build, so the ranges can be wide.
  static constexpr std::array<ImWchar, 7> ranges{0x20, 0xff, 0x391, 0x3c9, 0x2010, 0x2270, 0};
  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  atlas.Clear();
  atlas.Flags =
      ImFontAtlasFlags_NoMouseCursors | ImFontAtlasFlags_NoPowerOfTwoHeight | ImFontAtlasFlags_NoBakedLines;
  ImFontConfig config;
  config.FontDataOwnedByAtlas = false;
  config.RasterizerDensity = density;
  config.OversampleH = density < 2 ? 3 : 1;
  config.RasterizerMultiply = density < 2 ? 1.12F : 1;  // Compensates for the lack of hinting.
  for (const Face face : faces) {
    std::vector<std::uint8_t>& file = context.fontFiles[face.bold];
    atlas.AddFontFromMemoryTTF(file.data(), static_cast<int>(file.size()), face.size * lineInEms, &config,
                               ranges.data());
  }
  if (first) return;  // The renderer creates the first texture.
  ImGui_ImplOpenGL3_DestroyFontsTexture();
  ImGui_ImplOpenGL3_CreateFontsTexture();
}

void releaseTextures() { context.labels.clear(); }

float measureBrowserText(std::string_view text, Font font) {
  const auto [entry, isNew] = context.widths.try_emplace({font, std::string(text)});
  if (isNew) entry->second = browser::call<service::MeasureText>(makeTextRequest(entry->first));
  return entry->second;
}

const Label& getBrowserLabel(std::string_view text, Font font) {
  const auto [entry, isNew] = context.labels.try_emplace({font, std::string(text)});
  if (!isNew) return entry->second;

  const auto bitmap = browser::call<service::RasteriseText>(makeTextRequest(entry->first));
  GLuint texture = 0;
  glGenTextures(1, &texture);
  glBindTexture(GL_TEXTURE_2D, texture);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, bitmap.width, bitmap.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
               bitmap.pixels.data());
  const auto toLayoutUnits = [](int x, int y) {
    return Vec(static_cast<float>(x), static_cast<float>(y)) / context.atlasDensity;
  };
  // NOLINTNEXTLINE(performance-no-int-to-ptr): this is how ImGui names an OpenGL texture.
  return entry->second = {reinterpret_cast<ImTextureID>(static_cast<std::uintptr_t>(texture)),
                          toLayoutUnits(bitmap.width, bitmap.height),
                          toLayoutUnits(bitmap.margin, bitmap.margin)};
}

}  // namespace formicarium::ui
