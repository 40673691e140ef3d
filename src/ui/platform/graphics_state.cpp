// ImGui's renderer reads the GL state before each frame and restores it afterwards. In a browser some of
// these reads block on the GPU process for up to half a frame. Only the renderer sets this state, so the
// first values are cached. libraries.cmake redirects its glGetIntegerv calls here.
#include <GLES3/gl3.h>

#include <algorithm>
#include <array>
#include <map>

extern "C" void getCachedIntegers(GLenum name, GLint* values) {
  const bool box = name == GL_VIEWPORT || name == GL_SCISSOR_BOX;
  const bool blending = name == GL_BLEND_EQUATION_RGB || name == GL_BLEND_EQUATION_ALPHA ||
                        (name >= GL_BLEND_DST_RGB && name <= GL_BLEND_SRC_ALPHA);
  if (!box && !blending) return glGetIntegerv(name, values);
  static std::map<GLenum, std::array<GLint, 4>> cachedValues;
  const auto [answer, first] = cachedValues.try_emplace(name);
  if (first) glGetIntegerv(name, answer->second.data());
  std::copy_n(answer->second.begin(), box ? 4 : 1, values);
}
