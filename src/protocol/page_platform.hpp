#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "protocol/common.hpp"

// Services and events for the canvas, input, text rendering, downloads and workers. See page.hpp.

namespace formicarium::ui {

struct Preferences {
  bool dark = false;
  bool reducedMotion = false;
  bool embedded = false;
};

/// In CSS pixels.
struct WheelDelta {
  float x = 0;
  float y = 0;
};

struct TextRequest {
  std::string text;
  float size = 0;
  bool bold = false;
  float density = 1;
};

struct TextBitmap {
  int width = 0;
  int height = 0;
  int margin = 0;
  std::vector<std::uint8_t> pixels;  ///< RGBA, top row first.
};

struct Image {
  int width = 0;
  int height = 0;
  std::vector<std::uint8_t> pixels;  ///< RGBA, bottom row first.
};

struct ImageFile {
  std::string name;
  Image picture;
};

struct CsvFile {
  std::string name;
  std::vector<std::vector<std::string>> rows;
};

template <class Request>
struct WorkerMessage {
  std::string worker;
  std::string operation;
  Request request;
};

namespace service {

/// Forwards an engine request to a worker. `Value` is the type that holds any encoded request or reply.
template <class Value>
struct SendWorkerRequest {
  static constexpr const char* name = "workers.sendRequest";
  using Argument = WorkerMessage<Value>;
  using Reply = Value;
};

/// The argument is the worker's name.
struct CancelWorkerRequests {
  static constexpr const char* name = "workers.cancelRequests";
  using Argument = std::string;
  using Reply = Done;
};

/// The progress of the named worker's current request, from 0 to 1.
struct GetWorkerProgress {
  static constexpr const char* name = "workers.getProgress";
  using Argument = std::string;
  using Reply = double;
};

struct GetPreferences {
  static constexpr const char* name = "screen.getPreferences";
  using Argument = Done;
  using Reply = Preferences;
};

struct SetDarkTheme {
  static constexpr const char* name = "screen.setDarkMode";
  using Argument = bool;
  using Reply = Done;
};

struct GetPixelRatio {
  static constexpr const char* name = "screen.getPixelRatio";
  using Argument = Done;
  using Reply = float;
};

struct RequestFrame {
  static constexpr const char* name = "screen.requestFrame";
  using Argument = Done;
  using Reply = Done;
};

struct WaitForFrameEnd {
  static constexpr const char* name = "screen.waitForFrameEnd";
  using Argument = Done;
  using Reply = Done;
};

struct SetFullScreen {
  static constexpr const char* name = "screen.setFullScreen";
  using Argument = bool;
  using Reply = Done;
};

/// The regular and the bold TrueType file.
struct GetFontFiles {
  static constexpr const char* name = "text.getFontFiles";
  using Argument = Done;
  using Reply = std::vector<std::vector<std::uint8_t>>;
};

struct MeasureText {
  static constexpr const char* name = "text.measureText";
  using Argument = TextRequest;
  using Reply = float;
};

struct RasteriseText {
  static constexpr const char* name = "text.rasteriseText";
  using Argument = TextRequest;
  using Reply = TextBitmap;
};

struct SaveImage {
  static constexpr const char* name = "files.saveImage";
  using Argument = ImageFile;
  using Reply = Done;
};

struct SaveCsv {
  static constexpr const char* name = "files.saveRows";
  using Argument = CsvFile;
  using Reply = Done;
};

struct SaveNotices {
  static constexpr const char* name = "files.saveNotices";
  using Argument = Done;
  using Reply = Done;
};

}  // namespace service

namespace event {

struct Frame {
  static constexpr const char* name = "frame";
  using Payload = Done;
};

/// The WebGL context was lost and has been restored.
struct ContextRestored {
  static constexpr const char* name = "contextRestored";
  using Payload = Done;
};

/// Has no listener: every event schedules a frame.
struct Resized {
  static constexpr const char* name = "resize";
  using Payload = Done;
};

/// Has no listener: every event schedules a frame.
struct ProgressChanged {
  static constexpr const char* name = "progress";
  using Payload = Done;
};

struct KeyPressed {
  static constexpr const char* name = "key";
  using Payload = std::string;
};

struct WheelMoved {
  static constexpr const char* name = "wheel";
  using Payload = WheelDelta;
};

struct PreferencesChanged {
  static constexpr const char* name = "preferences";
  using Payload = Preferences;
};

struct ProjectorChanged {
  static constexpr const char* name = "projector";
  using Payload = bool;
};

}  // namespace event
}  // namespace formicarium::ui
