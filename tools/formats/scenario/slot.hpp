#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "sim/core/input_error.hpp"
#include "tools/formats/scenario/key_info.hpp"
#include "tools/formats/scenario/yaml.hpp"

namespace heapcast {

/// A fault in the value at a dotted path. Whoever holds the file turns the path into a line.
class KeyError : public InputError {
 public:
  KeyError(std::string path, std::string problem);

  const std::string& path() const { return path_; }
  /// The same fault as seen from one level further out.
  KeyError under(std::string_view step) const;

 private:
  std::string path_;
  std::string problem_;
};

class Slot;
using SlotPtr = std::unique_ptr<Slot>;

/// A view of one value inside a scenario. Reading, writing, --set and the schema all go through these.
class Slot {
 public:
  virtual ~Slot() = default;

  /// Throws InputError. A record keeps the keys that the node leaves out.
  virtual void read(const YamlNode& node) = 0;
  virtual YamlNode write() const = 0;
  virtual KeyInfo describe() const = 0;
  /// What one step of a path leads to: one slot, or for `*` in a list, all. Throws InputError.
  virtual std::vector<SlotPtr> select(const std::string& step);

 protected:
  static std::vector<SlotPtr> only(SlotPtr slot);
};

/// Reads `node` into `slot`, and puts `step` in front of the path of any fault.
void read_step(Slot& slot, const YamlNode& node, std::string_view step);
/// Throws InputError unless the node is of this kind, or null in place of a list or a map.
void expect_kind(const YamlNode& node, YamlNode::Kind kind);

struct Key {
  std::string_view name;
  std::string_view help;
  SlotPtr slot;
  bool is_required = false;
  bool is_always_written = false;

  void required() { is_required = is_always_written = true; }
  /// For what a reader of the file should see even where it is the default.
  void always_written() { is_always_written = true; }
};

/// A map with a fixed set of keys.
class RecordSlot : public Slot {
 public:
  void read(const YamlNode& node) override;
  YamlNode write() const override;
  KeyInfo describe() const override;
  std::vector<SlotPtr> select(const std::string& step) override;

 private:
  virtual std::vector<Key> keys() const = 0;
  /// The same keys on a default value, which is only read.
  virtual std::vector<Key> default_keys() const = 0;
};

}  // namespace heapcast
