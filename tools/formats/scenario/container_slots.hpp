#pragma once

#include <map>
#include <optional>
#include <type_traits>

#include "tools/formats/scenario/value_slots.hpp"

// Slots for values made of other values. A struct needs a `declare_keys(Keys&, T&)`, and an enum a
// `value_names(T)`, each in namespace heapcast.
namespace heapcast {

class Keys;

template <class T>
concept DeclaredRecord = requires(Keys& keys, T& value) {
  declare_keys(keys, value);
};

template <DeclaredRecord T>
SlotPtr make_slot(T& value, const KeyRange& range);
template <class T>
SlotPtr make_slot(std::optional<T>& value, const KeyRange& range);
template <class T>
SlotPtr make_slot(std::vector<T>& items, const KeyRange& range);
template <class T>
SlotPtr make_slot(std::map<std::string, T>& entries, const KeyRange& range);

template <class T, std::enable_if_t<std::is_enum_v<T>, int> = 0>
SlotPtr make_slot(T& value, const KeyRange& /*range*/) {
  return choice_slot(value_names(value), static_cast<std::size_t>(value),
                     [&value](std::size_t index) { value = static_cast<T>(index); });
}

/// Collects the keys of one record.
class Keys {
 public:
  /// The range of a list or a table holds for each of its values.
  template <class T>
  Key& add(std::string_view name, T& value, const KeyRange& range, std::string_view help) {
    return add_slot(name, make_slot(value, range), help);
  }
  template <class T>
  Key& add(std::string_view name, T& value, std::string_view help) {
    return add(name, value, {}, help);
  }
  Key& add_slot(std::string_view name, SlotPtr slot, std::string_view help) {
    return keys_.emplace_back(Key{name, help, std::move(slot)});
  }
  std::vector<Key> take() { return std::move(keys_); }

 private:
  std::vector<Key> keys_;
};

template <class T>
class RecordOf : public RecordSlot {
 public:
  using Declare = void (*)(Keys&, T&);
  RecordOf(T& value, Declare declare) : value_(value), declare_(declare) {}

 private:
  std::vector<Key> keys_on(T& value) const {
    Keys keys;
    declare_(keys, value);
    return keys.take();
  }
  std::vector<Key> keys() const override { return keys_on(value_); }
  std::vector<Key> default_keys() const override {
    thread_local T defaults{};  // not shared, because a key may make its value on first use
    return keys_on(defaults);
  }

  T& value_;
  Declare declare_;
};

template <class T>
SlotPtr record_slot(T& value, typename RecordOf<T>::Declare declare) {
  return SlotPtr(new RecordOf<T>(value, declare));
}

template <class T>
KeyInfo describe_type(const KeyRange& range) {
  T sample{};
  return make_slot(sample, range)->describe();
}

template <class T>
class OptionalSlot : public Slot {
 public:
  OptionalSlot(std::optional<T>& value, const KeyRange& range) : value_(value), range_(range) {}

  void read(const YamlNode& node) override {
    value_.reset();
    if (node.kind != YamlNode::Kind::null) make_slot(value_.emplace(), range_)->read(node);
  }
  YamlNode write() const override { return value_ ? make_slot(*value_, range_)->write() : YamlNode(); }
  KeyInfo describe() const override { return describe_type<T>(range_); }
  std::vector<SlotPtr> select(const std::string& step) override {
    return make_slot(value_ ? *value_ : value_.emplace(), range_)->select(step);
  }

 private:
  std::optional<T>& value_;
  KeyRange range_;
};

/// The indices that a step of a path means in a list whose items have these names: an index from 0, a
/// name, or `*` for all. Throws InputError if there is none.
std::vector<std::size_t> select_items(const std::vector<std::string>& names, const std::string& step);

template <class T>
class ListSlot : public Slot {
 public:
  ListSlot(std::vector<T>& items, const KeyRange& range) : items_(items), range_(range) {}

  void read(const YamlNode& node) override {
    expect_kind(node, YamlNode::Kind::list);
    items_.assign(node.items.size(), T{});
    for (std::size_t i = 0; i < items_.size(); ++i) {
      read_step(*make_slot(items_[i], range_), node.items[i], std::to_string(i));
    }
  }
  YamlNode write() const override {
    YamlNode list{.kind = YamlNode::Kind::list, .one_line = std::is_arithmetic_v<T>};
    for (T& item : items_) list.add(make_slot(item, range_)->write()).one_line = true;
    return list;
  }
  KeyInfo describe() const override {
    return {.type = KeyType::list, .children = {describe_type<T>(range_)}};
  }
  std::vector<SlotPtr> select(const std::string& step) override {
    std::vector<std::string> names(items_.size());
    if constexpr (requires(T item) { item.name; }) {
      for (std::size_t i = 0; i < items_.size(); ++i) names[i] = items_[i].name;
    }
    std::vector<SlotPtr> slots;
    for (const std::size_t i : select_items(names, step)) slots.push_back(make_slot(items_[i], range_));
    return slots;
  }

 private:
  std::vector<T>& items_;
  KeyRange range_;
};

template <class T>
class TableSlot : public Slot {
 public:
  TableSlot(std::map<std::string, T>& entries, const KeyRange& range) : entries_(entries), range_(range) {}

  void read(const YamlNode& node) override {
    expect_kind(node, YamlNode::Kind::map);
    entries_.clear();
    for (const YamlNode& item : node.items) read_step(*make_slot(entries_[item.key], range_), item, item.key);
  }
  YamlNode write() const override {
    YamlNode map{.kind = YamlNode::Kind::map, .one_line = !std::is_same_v<T, std::vector<double>>};
    for (auto& [name, value] : entries_) map.add(make_slot(value, range_)->write(), name);
    return map;
  }
  KeyInfo describe() const override {
    return {.type = KeyType::table, .children = {describe_type<T>(range_)}};
  }
  std::vector<SlotPtr> select(const std::string& step) override {
    return only(make_slot(entries_[step], range_));
  }

 private:
  std::map<std::string, T>& entries_;
  KeyRange range_;
};

template <DeclaredRecord T>
SlotPtr make_slot(T& value, const KeyRange& /*range*/) {
  return record_slot(value, [](Keys& keys, T& record) { declare_keys(keys, record); });
}

template <class T>
SlotPtr make_slot(std::optional<T>& value, const KeyRange& range) {
  return SlotPtr(new OptionalSlot<T>(value, range));
}

template <class T>
SlotPtr make_slot(std::vector<T>& items, const KeyRange& range) {
  return SlotPtr(new ListSlot<T>(items, range));
}

template <class T>
SlotPtr make_slot(std::map<std::string, T>& entries, const KeyRange& range) {
  return SlotPtr(new TableSlot<T>(entries, range));
}

}  // namespace heapcast
