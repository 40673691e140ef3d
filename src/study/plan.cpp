#include "study/plan.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "base/seeds.hpp"
#include "classify/classifier.hpp"
#include "cluster/methods/methods.hpp"
#include "select/methods.hpp"
#include "study/fingerprint.hpp"
#include "study/prepared_split.hpp"
#include "study/protocols.hpp"

namespace formicarium::study {
namespace {

/// A clustering run on a small table takes less time than a message to a worker.
constexpr int runsPerJob = 10;
constexpr int maxJobs = 50000;

Task inferTask(const StudyDesign& design) {
  for (const ClusterMethod& known : getClusterMethods()) {
    for (const StudyMethod& method : design.methods) {
      if (!method.external && method.id == known.spec.id) return Task::cluster;
    }
  }
  return Task::select;
}

/// A selector runs once on each split, so `runs` is another name for `splitCount`.
StudyDesign convertRunsToSplits(StudyDesign design) {
  if (inferTask(design) == Task::cluster) return design;
  if (auto runs = design.settings.extract("runs")) {
    if (!design.settings.emplace("splits", runs.mapped()).second)
      throwInputError("runsAndSplits", "runs and splits mean the same here. Give one.");
  }
  return design;
}

Settings makeProtocol(const StudyDesign& design, Task task) {
  const MethodSpec& protocol = getProtocolSpec(task);
  SettingValues specific = design.settings;
  std::erase_if(specific, [&](const auto& entry) { return findSetting(protocol, entry.first) == nullptr; });
  return Settings(protocol, specific);
}

std::string formatSettings(const SettingValues& values, std::string_view separator) {
  std::string text;
  for (const auto& [id, value] : values) text += fmt::format("{}{}={}", separator, id, value);
  return text;
}

/// Headings are narrow, so "Relevance-redundancy (RRFS)" is "RRFS" there.
std::string shortenLabel(const std::string& label) {
  const std::size_t open = label.find('(');
  return open == std::string::npos ? label : label.substr(open + 1, label.size() - open - 2);
}

std::string getBaseName(const std::string& path) { return path.substr(path.find_last_of("/\\") + 1); }

void requireDistinct(std::vector<std::string> names, std::string_view kind) {
  if (names.empty()) throwInputError("emptyStudyList", "A comparison needs at least one {}.", kind);
  std::ranges::sort(names);
  if (const auto duplicate = std::ranges::adjacent_find(names); duplicate != names.end()) {
    throwInputError("duplicateStudyEntry", "The {} \"{}\" is listed twice. List it once, or under two names.",
                    kind, *duplicate);
  }
}

/// These fix how many features every selector keeps, whether or not it has them as settings.
bool isSizeSetting(std::string_view id) { return id == "size" || id == "omega" || id == "theta"; }

Settings filterSizeSettings(SettingValues given) {
  std::erase_if(given, [](const auto& entry) { return !isSizeSetting(entry.first); });
  return Settings(findMethod(getSelectMethods(), "gcaco", "selector").spec, given);
}

}  // namespace

Plan::Plan(StudyDesign design)
    : design_(convertRunsToSplits(std::move(design))),
      task_(inferTask(design_)),
      protocol_(makeProtocol(design_, task_)) {
  if (isSelection() && protocol_.getInteger("folds") == 1)
    throwInputError("invalidFoldCount", "folds must be 2 or more, or 0 for random splits, not 1.");
  checkNames();
  for (const auto& [id, value] : design_.settings) {
    if (!protocol_.contains(id)) checkSettingIsUsed(id);
  }
  for (const StudyData& data : design_.data) {
    for (const auto& [id, value] : data.settings) checkSettingIsUsed(id);
  }
  if (design_.sweep) checkSweep();
  double count = 0;
  for (int method = 0; method < getSize(design_.methods); ++method)
    count += 1.0 * getSize(design_.data) * sweepPointCount() * partCount(method);
  if (count > maxJobs) {
    throwInputError("tooManyJobs",
                    "This study has {} jobs, and the maximum is {}. Use fewer splits, runs or values.",
                    formatInteger(static_cast<std::int64_t>(count)), formatInteger(maxJobs));
  }
}

void Plan::checkNames() {
  std::vector<std::string> names;
  for (int index = 0; index < getSize(design_.methods); ++index) {
    StudyMethod& method = design_.methods[index];
    const MethodSpec* spec = getSpec(index);
    if (method.title.empty()) method.title = method.name;
    if (method.title.empty())
      method.title =
          (spec != nullptr ? shortenLabel(spec->label) : method.id) + formatSettings(method.settings, ", ");
    if (method.name.empty()) method.name = method.id + formatSettings(method.settings, ":");
    if (isSelection() && !method.runs.empty())
      throwInputError("perMethodRuns",
                      "Selectors are compared on the same splits. Give their number to the study.");
    if (method.settings.contains("seed"))
      throwInputError("perMethodSeed", "The methods of a study share one seed. Give it to the study.");
    names.push_back(method.name);
  }
  requireDistinct(std::exchange(names, {}), "method");
  for (StudyData& data : design_.data) {
    const auto alike = [&](const StudyData& other) {
      return getBaseName(other.name) == getBaseName(data.name);
    };
    if (data.title.empty())
      data.title = std::ranges::count_if(design_.data, alike) > 1 ? data.name : getBaseName(data.name);
    names.push_back(data.name);
  }
  requireDistinct(names, "data set");
  if (!isSelection()) return;

  for (const std::string& id : design_.classifiers) findMethod(getClassifiers(), id, "classifier");
  requireDistinct(design_.classifiers, "classifier");
  std::map<std::string, std::string> nameOfHash;
  for (const StudyData& data : design_.data) {
    if (const auto [first, isNew] = nameOfHash.emplace(data.facts.hash, data.name); !isNew) {
      throwInputError(
          "duplicateTable",
          "\"{}\" and \"{}\" are the same table, which would count twice in the tests. List it once.",
          first->second, data.name);
    }
  }
}

void Plan::checkSettingIsUsed(const std::string& id) const {
  if (isSelection() && isSizeSetting(id)) return;
  if (protocol_.contains(id))
    throwInputError("studyWideSetting",
                    "{} holds for a whole study, so it cannot be swept or set for one data set.", id);
  std::vector<std::string> known;
  for (const auto& [specific, value] : protocol_.getValues()) known.push_back(specific);
  for (int method = 0; method < getSize(design_.methods); ++method) {
    if (design_.methods[method].external) return;
    for (const SettingSpec& setting : getSpec(method)->settings) {
      if (setting.id == id) return;
      if (std::ranges::find(known, setting.id) == known.end()) known.push_back(setting.id);
    }
  }
  throwInputError("unknownStudySetting",
                  "Neither the study nor its methods have a setting \"{}\". They have {}.", id,
                  formatList(known));
}

void Plan::checkSweep() {
  auto& [setting, values] = *design_.sweep;
  checkSettingIsUsed(setting);
  if (!std::ranges::all_of(values, [](double value) { return std::isfinite(value); })) {
    throwInputError("nonNumericSweep", "The values of a sweep must be numbers.");
  }
  std::ranges::sort(values);
  values.erase(std::unique(values.begin(), values.end()), values.end());
  if (values.size() < 2)
    throwInputError("tooFewSweepValues", "A sweep of {} needs two or more different values.", setting);
  if (!isSelection()) return;
  if (setting == "size" && values[0] < 1)
    throwInputError("invalidSweptSize", "A swept size must be 1 or more, not {}.", values[0]);
  for (const ResultIndex index : listResultIndices()) {
    if (setting == "omega" && makePatternAt(index).size > 0) {
      throwInputError(
          "omegaWithSize",
          "omega does nothing once a size is given. Leave the size automatic, or sweep the size.");
    }
  }
}

int Plan::runCount(int method) const {
  const std::string& specific = design_.methods[method].runs;
  return specific.empty() ? protocol_.getInteger("runs")
                          : Settings(getProtocolSpec(Task::cluster), {{"runs", specific}}).getInteger("runs");
}

int Plan::partCount(int method) const {
  return isSelection() ? splitCount() : (runCount(method) + runsPerJob - 1) / runsPerJob;
}

int Plan::splitCount() const {
  const int folds = protocol_.getInteger("folds");
  return folds > 0 ? folds * protocol_.getInteger("repeats") : protocol_.getInteger("splits");
}

std::vector<ResultIndex> Plan::listResultIndices() const {
  std::vector<ResultIndex> all;
  for (int data = 0; data < getSize(design_.data); ++data) {
    for (int point = 0; point < sweepPointCount(); ++point) {
      for (int method = 0; method < getSize(design_.methods); ++method) all.push_back({data, method, point});
    }
  }
  return all;
}

const MethodSpec* Plan::getSpec(int method) const {
  const StudyMethod& entry = design_.methods[method];
  if (!isSelection()) return &findMethod(getClusterMethods(), entry.id, "clustering method").spec;
  return entry.external ? nullptr : &findMethod(getSelectMethods(), entry.id, "selection method").spec;
}

bool Plan::hasSizeSetting(int method) const {
  const MethodSpec* spec = getSpec(method);
  return spec == nullptr || findSetting(*spec, "size") != nullptr;
}

SplitRule Plan::getSplitRule(int part) const {
  return {protocol_.getInteger("seed"), part, protocol_.getInteger("folds"), protocol_.getReal("train-share"),
          protocol_.getBool("stratify")};
}

SettingValues Plan::getGivenSettings(ResultIndex index) const {
  SettingValues given = design_.methods[index.method].settings;
  if (design_.sweep) given[design_.sweep->setting] = fmt::format("{}", design_.sweep->values[index.point]);
  for (const auto& entry : design_.data[index.data].settings) given.insert(entry);
  for (const auto& entry : design_.settings) {
    if (!protocol_.contains(entry.first) || entry.first == "size") given.insert(entry);
  }
  return given;
}

/// What the jobs of a cell have in common. It leaves out whatever has no effect, so that cells which differ
/// only in that share their jobs.
Job Plan::makePatternAt(ResultIndex index) const {
  const StudyMethod& method = design_.methods[index.method];
  const MethodSpec* spec = getSpec(index.method);
  const SettingValues given = getGivenSettings(index);
  Job job{
      .data = index.data, .task = task_, .method = method.id, .settings = given, .external = spec == nullptr};
  if (spec != nullptr) {
    std::erase_if(job.settings, [&](const auto& entry) {
      const bool specific =
          method.settings.contains(entry.first) && !(isSelection() && isSizeSetting(entry.first));
      return !specific && findSetting(*spec, entry.first) == nullptr;
    });
    const Settings checked(*spec, job.settings);
  }
  if (!isSelection()) return job;

  job.classifiers = design_.classifiers;
  const Settings sizing = filterSizeSettings(given);
  if (hasSizeSetting(index.method)) job.size = sizing.getInteger("size");
  if (hasSizeSetting(index.method) && job.size == 0) {
    job.omega = sizing.getInteger("omega");
    job.theta = sizing.getReal("theta");
  }
  return job;
}

std::vector<Job> Plan::makeJobsAt(ResultIndex index) const {
  Job job = makePatternAt(index);
  std::string identity = fmt::format("{} {}{} {} {} {}", design_.data[index.data].facts.hash, job.method,
                                     formatSettings(job.settings, ":"), job.size, job.omega, job.theta);
  if (job.external) identity += " external " + design_.methods[index.method].name;
  for (const std::string& classifier : job.classifiers) identity += " " + classifier;
  if (isSelection()) {
    const SplitRule rule = getSplitRule(0);
    identity += fmt::format(" {} {} {}", rule.folds, rule.trainShare, rule.stratified);
  }
  job.cell = computeFingerprint(identity);

  const int seed = protocol_.getInteger("seed");
  const int count = partCount(index.method);
  std::vector<Job> jobs;
  for (int part = 0; part < count; ++part) {
    if (isSelection()) {
      job.split = getSplitRule(part);
    } else {
      job.runs = std::min(runsPerJob, runCount(index.method) - part * runsPerJob);
    }
    job.batch = part * getSize(design_.data) + index.data;
    job.settings["seed"] = std::to_string(offsetSeed(seed, isSelection() ? part : part * runsPerJob));
    job.key = fmt::format("{} {} {} {}", job.cell, seed, part, job.runs);
    jobs.push_back(job);
  }
  return jobs;
}

std::vector<Job> Plan::makeJobs() const {
  std::map<std::tuple<bool, int, int>, std::vector<Job>> batches;
  std::set<std::string> keys;
  for (const ResultIndex index : listResultIndices()) {
    for (Job& job : makeJobsAt(index)) {
      if (keys.insert(job.key).second)
        batches[{job.batch >= getSize(design_.data), job.data, job.batch}].push_back(std::move(job));
    }
  }
  std::vector<Job> ordered;
  for (auto& [order, batch] : batches) std::ranges::move(batch, std::back_inserter(ordered));
  return ordered;
}

}  // namespace formicarium::study
