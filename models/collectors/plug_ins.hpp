#pragma once

#include <any>
#include <map>
#include <typeindex>

namespace heapcast {

/// One value of each type, so that a collector can keep its own data in a shared record without editing it.
class PlugIns {
 public:
  template <class T>
  T& get() {
    return *std::any_cast<T>(&values_.try_emplace(typeid(T), T()).first->second);
  }

  /// A default value if none was stored.
  template <class T>
  const T& get() const {
    static const T absent{};
    const auto found = values_.find(typeid(T));
    return found == values_.end() ? absent : *std::any_cast<T>(&found->second);
  }

 private:
  std::map<std::type_index, std::any> values_;
};

}  // namespace heapcast
