#pragma once

#include <string>

#include "protocol/cluster_analysis.hpp"
#include "scene/generation_frames.hpp"

namespace formicarium {

struct RecordGenerations {
  static constexpr const char* operation = "recordGenerations";
  using Reply = GenerationScene;
  std::string table;
  std::string method;
  SettingValues settings;
};

struct ShowGeneration {
  static constexpr const char* operation = "showGeneration";
  using Reply = GenerationFrame;
  int keyframe = 0;
  MapColumns map;

  bool operator==(const ShowGeneration&) const = default;
};

struct ShowClustering {
  static constexpr const char* operation = "showClustering";
  using Reply = ClusteringDetail;
  ClusteringRef clustering;
  MapColumns map;

  bool operator==(const ShowClustering&) const = default;
};

struct ShowVote {
  static constexpr const char* operation = "showVote";
  using Reply = ModeVote;
  ClusteringRef clustering;
  int cluster = 0;
  int column = 0;

  bool operator==(const ShowVote&) const = default;
};

struct ShowMembers {
  static constexpr const char* operation = "showMembers";
  using Reply = MemberPage;
  ClusteringRef clustering;
  int key = byRow;
  bool descending = false;
  int first = 0;
  int count = 0;

  bool operator==(const ShowMembers&) const = default;
};

struct ShowRow {
  static constexpr const char* operation = "showRow";
  using Reply = RowDetail;
  ClusteringRef clustering;
  int row = 0;

  bool operator==(const ShowRow&) const = default;
};

}  // namespace formicarium
