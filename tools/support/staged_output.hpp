#pragma once

#include <iosfwd>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "tools/support/interrupt.hpp"

namespace heapcast {

/// Which existing files an output may take the place of.
struct Replacing {
  bool any = true;                  ///< otherwise only what heapcast wrote, and nobody has changed
  std::vector<std::string> inputs;  ///< never these
  std::vector<std::string> known;   ///< always these, which the caller has found to be heapcast's
};

/// Files that appear together or not at all. Each is written beside its target and renamed by `commit`;
/// without that call they vanish, and earlier results stay whole. While this object lives Ctrl-C is
/// deferred, so long work must call `throw_if_interrupted`.
class StagedOutput {
 public:
  /// Makes the folder if need be. Throws InputError if it cannot.
  explicit StagedOutput(std::string folder);
  StagedOutput(std::string folder, Replacing replacing);
  StagedOutput(const StagedOutput&) = delete;
  StagedOutput& operator=(const StagedOutput&) = delete;
  ~StagedOutput();

  /// A binary stream that lives as long as this object, and throws std::system_error when a write fails.
  /// Throws InputError at once if the file cannot be made, or would replace one that it may not.
  std::ostream& open(const std::string& name);
  void write(const std::string& name, std::string_view content);

  /// Names a file that belongs with these results. If it is not written this time, `commit` removes an
  /// older one, provided that heapcast wrote it and nobody has changed it since.
  void replaces(const std::string& name);
  /// Returns the files named to `replaces` that had to be left in place.
  std::vector<std::string> commit();

  /// The names opened so far.
  std::vector<std::string> names() const;
  std::string path_of(const std::string& name) const;

 private:
  class File;

  void remove_new_folders();

  DeferInterrupts deferral_;
  std::string folder_;
  std::vector<std::string> new_folders_;  ///< innermost first
  std::vector<std::unique_ptr<File>> files_;
  std::vector<std::string> replaced_;
  Replacing replacing_;
};

/// Replaces one file, whole or not at all.
void write_file(const std::string& path, std::string_view content);
void write_file(const std::string& path, std::string_view content, const Replacing& replacing);

/// For use before long work: throws the InputError that writing these files would, and leaves nothing behind.
void check_writable(const std::string& folder, const std::vector<std::string>& names,
                    const Replacing& replacing);
void check_writable(const std::string& path, const Replacing& replacing);

bool file_exists(const std::string& path);
/// Whether both paths lead to one existing file.
bool same_file(const std::string& a, const std::string& b);

}  // namespace heapcast
