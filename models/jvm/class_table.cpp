#include "models/jvm/class_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>

#include "models/jvm/runtime_traits.hpp"

namespace heapcast {
namespace {

constexpr std::string_view root_class = "java.lang.Object";
constexpr int root_vtable_length = 5;
constexpr int longest_vtable = 1'000'000;
// Sizes of HotSpot's structures on x86-64.
constexpr Bytes array_klass_size{224};
constexpr Bytes object_array_klass_size{240};
constexpr Bytes primitive_array_klass_size{232};
// Fitted to the metaspace that JDK 25 used for classes of 0 to 40 two-line methods.
constexpr Bytes metadata_per_class{600};
constexpr Bytes metadata_per_method{230};

struct MethodDeclaration {
  std::string signature;
  bool dispatched = true;  ///< neither static, private nor a constructor
  bool package_private = true;
  bool is_final = false;
};

MethodDeclaration parse_method(const std::string& text) {
  const auto open = std::min(text.find('('), text.size());
  std::vector<std::string> words;
  std::istringstream head(text.substr(0, open));
  for (std::string word; head >> word;) words.push_back(word);
  if (words.empty() || (open < text.size() && !text.ends_with(')')))
    throw InputError(fmt::format("'{}' is not a method; write it like \"public run(int)\"", text));

  MethodDeclaration method{.signature = words.back() + (open < text.size() ? text.substr(open) : "()"),
                           .dispatched = !words.back().starts_with('<')};
  std::erase(method.signature, ' ');
  words.pop_back();
  for (const std::string& word : words) {
    if (word == "public" || word == "protected") {
      method.package_private = false;
    } else if (word == "private" || word == "static") {
      method.dispatched = false;
    } else if (word == "final") {
      method.is_final = true;
    } else if (word != "abstract" && word != "default" && word != "native" && word != "synchronized") {
      throw InputError(fmt::format(
          "'{}' in '{}' is not a modifier; leave out the return type, and quote a method that has commas",
          word, text));
    }
  }
  return method;
}

}  // namespace

ClassTable::ClassTable(int jdk) : header_(runtime_traits(jdk).instance_klass_size) {
  linked_[std::string(root_class)] = {
      .vtable_length = root_vtable_length,
      .virtuals = {"equals(Object)", "hashCode()", "toString()", "clone()", "finalize()"},
      .finals = {"getClass()", "notify()", "notifyAll()", "wait()", "wait(long)", "wait(long,int)"}};
  const Linkage& root = linked_.begin()->second;
  const int methods = static_cast<int>(root.virtuals.size() + root.finals.size());
  core_.push_back({.name = std::string(root_class),
                   .methods = methods,
                   .vtable_length = root_vtable_length,
                   .metadata = header_ + word_size * root_vtable_length + metadata_per_class +
                               metadata_per_method * methods});
  core_.push_back(array_class(std::string(root_class) + "[]", LoadedClass::Kind::object_array, 1));
  for (const char* type : {"boolean", "byte", "char", "short", "int", "long", "float", "double"})
    core_.push_back(array_class(std::string(type) + "[]", LoadedClass::Kind::primitive_array, 1));
}

LoadedClass ClassTable::array_class(std::string name, LoadedClass::Kind kind, std::int64_t count) const {
  return {.name = std::move(name),
          .kind = kind,
          .superclass = std::string(root_class),
          .vtable_length = root_vtable_length,
          .count = count,
          .metadata = header_ + word_size * root_vtable_length};
}

const ClassTable::Linkage& ClassTable::find(const std::string& name, bool as_interface) const {
  const auto found = linked_.find(name);
  if (found == linked_.end()) throw InputError(fmt::format("there is no '{}' yet; declare it earlier", name));
  if (found->second.is_interface != as_interface) {
    throw InputError(fmt::format("'{}' is {} interface; name it under `{}`", name, as_interface ? "no" : "an",
                                 as_interface ? "extends" : "implements"));
  }
  if (found->second.is_final) throw InputError(fmt::format("'{}' is final, and cannot be extended", name));
  return found->second;
}

ClassTable::Linkage ClassTable::link(const ClassSpec& spec) const {
  const bool is_interface = spec.kind == ClassKind::interface;
  if (is_interface && (spec.is_final || !spec.extends.empty()))
    throw InputError("an interface is never final, and names its superinterfaces under `implements`");
  Linkage linkage = is_interface ? Linkage{.is_interface = true, .vtable_length = root_vtable_length}
                                 : find(spec.extends.empty() ? std::string(root_class) : spec.extends, false);
  linkage.is_final = spec.is_final;
  int slots = spec.is_final ? 0 : spec.more_methods;
  for (const std::string& text : spec.methods) {
    const MethodDeclaration method = parse_method(text);
    if (!method.dispatched) continue;
    if (linkage.finals.contains(method.signature))
      throw InputError(fmt::format("{} overrides a final method", method.signature));
    if (method.is_final || spec.is_final) {
      linkage.virtuals.erase(method.signature);
      linkage.finals.insert(method.signature);
    } else if (method.package_private && !is_interface) {
      ++slots;
    } else {
      slots += linkage.virtuals.insert(method.signature).second ? 1 : 0;
    }
  }
  // An interface's method that the class leaves undeclared gets a slot too: a miranda.
  for (const std::string& name : spec.implements) {
    for (const std::string& signature : find(name, true).virtuals) {
      if (!linkage.finals.contains(signature) && linkage.virtuals.insert(signature).second) ++slots;
    }
  }
  if (!is_interface) linkage.vtable_length += slots;
  if (linkage.vtable_length > longest_vtable)
    throw InputError("its vtable is longer than the limit of a million");
  return linkage;
}

std::vector<LoadedClass> ClassTable::define(const std::vector<ClassSpec>& classes) {
  std::vector<LoadedClass> rows;
  std::set<std::string> names{std::string(root_class)};
  for (std::size_t index = 0; index < classes.size(); ++index) {
    const ClassSpec& spec = classes[index];
    const bool hidden = spec.kind == ClassKind::hidden;
    Linkage linkage;
    try {
      if (spec.name.empty()) throw InputError("a class needs a name");
      if (!hidden && !names.insert(spec.name).second)
        throw InputError("the loader has a class of this name already");
      linkage = link(spec);
    } catch (const InputError& error) {
      throw ClassError(index, error.what());
    }
    using Kind = LoadedClass::Kind;
    const int methods = static_cast<int>(spec.methods.size()) + spec.more_methods;
    const Bytes estimate =
        header_ + word_size * linkage.vtable_length + metadata_per_class + metadata_per_method * methods;
    rows.push_back({.name = spec.name,
                    .kind = hidden ? Kind::hidden : linkage.is_interface ? Kind::interface : Kind::instance,
                    .superclass = spec.extends.empty() ? std::string(root_class) : spec.extends,
                    .methods = methods,
                    .vtable_length = linkage.vtable_length,
                    .count = spec.count,
                    .metadata = spec.metadata.value_or(estimate)});
    for (int dimension = 0; dimension < spec.array_dimensions; ++dimension)
      rows.push_back(array_class(rows.back().name + "[]", Kind::object_array, spec.count));
    if (!hidden) linked_[spec.name] = std::move(linkage);
  }
  return rows;
}

void VtableStats::add(const LoadedClass& loaded, std::int64_t copies, int jdk) {
  const std::int64_t count = loaded.count * copies;
  const Bytes slots = word_size * loaded.vtable_length * count;
  fixed += word_size * count;
  entries += slots;
  (loaded.is_array() ? array_classes : instance_classes) += count;
  if (!loaded.is_array()) return;
  const Bytes header = runtime_traits(jdk).instance_klass_size;
  const bool of_objects = loaded.kind == LoadedClass::Kind::object_array;
  array_entries += slots;
  filler += (header - (of_objects ? object_array_klass_size : primitive_array_klass_size)) * count;
  filler_by_hotspot_formula += word_size * ((header - array_klass_size).count() - 1) * count;
}

}  // namespace heapcast
