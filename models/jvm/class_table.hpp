#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "models/jvm/classes_spec.hpp"
#include "sim/core/input_error.hpp"

namespace heapcast {

/// One row of a loader's table: `count` classes that are alike.
struct LoadedClass {
  enum class Kind : std::uint8_t { instance, interface, hidden, object_array, primitive_array };

  std::string name;
  Kind kind = Kind::instance;
  std::string superclass;
  int methods = 0;
  int vtable_length = 0;
  std::int64_t count = 1;
  Bytes metadata;  ///< of one of them

  bool is_array() const { return kind >= Kind::object_array; }
};

/// A fault in one of a loader's classes.
class ClassError : public InputError {
 public:
  ClassError(std::size_t class_index, const std::string& problem) : InputError(problem), index(class_index) {}
  std::size_t index;
};

/// Lays out classes as HotSpot does. A class sees those that were defined before it, by any loader.
class ClassTable {
 public:
  /// Defines java.lang.Object, its array class and the eight primitive array classes.
  explicit ClassTable(int jdk);

  const std::vector<LoadedClass>& core_classes() const { return core_; }
  /// The loader's classes, each followed by its array classes. Throws ClassError.
  std::vector<LoadedClass> define(const std::vector<ClassSpec>& classes);

 private:
  /// What a class's subclasses and implementers need to know of it.
  struct Linkage {
    bool is_interface = false;
    bool is_final = false;
    int vtable_length = 0;
    /// The signatures with a slot that any subclass can override; for an interface, all that it declares.
    std::set<std::string> virtuals;
    std::set<std::string> finals;
  };

  const Linkage& find(const std::string& name, bool as_interface) const;
  Linkage link(const ClassSpec& spec) const;
  LoadedClass array_class(std::string name, LoadedClass::Kind kind, std::int64_t count) const;

  Bytes header_;
  std::map<std::string, Linkage> linked_;
  std::vector<LoadedClass> core_;
};

/// The figures of HotSpot's -XX:+PrintVtableStats, with every class counted exactly once.
struct VtableStats {
  std::int64_t instance_classes = 0;
  std::int64_t array_classes = 0;
  Bytes fixed;   ///< a word for each vtable's length
  Bytes filler;  ///< that pads array classes to where every vtable starts
  /// HotSpot takes the padding's bytes for words, and so prints over eight times too much.
  Bytes filler_by_hotspot_formula;
  Bytes entries;
  Bytes array_entries;  ///< a part of `entries`

  void add(const LoadedClass& loaded, std::int64_t copies, int jdk);
  std::int64_t classes() const { return instance_classes + array_classes; }
  Bytes total() const { return fixed + filler + entries; }
  Bytes total_by_hotspot_formula() const { return fixed + filler_by_hotspot_formula + entries; }
};

}  // namespace heapcast
