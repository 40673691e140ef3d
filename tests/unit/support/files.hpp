#pragma once

#include <functional>
#include <string>

// The unit tests run from the project's root.

namespace formicarium::testing {

/// A file's bytes. Throws if it is not there.
std::string readFileText(const std::string& path);

/// Whether the test-only data has the file or directory `path`. A test case that reads it is decorated with
/// `doctest::skip(!hasTestOnlyData(path))`.
bool hasTestOnlyData(const std::string& path);

/// The bytes of a test-only file, such as "paper/arcene.csv". Throws if it is absent.
std::string readTestOnlyText(const std::string& path);

/// The message of the InputError that `action` throws, or "" if it throws none.
std::string captureErrorMessage(const std::function<void()>& action);

}  // namespace formicarium::testing
