#include "models/jvm/jvm.hpp"

#include <stdexcept>

namespace heapcast {
namespace {

template <class T>
const T& value_of(const Jvm& jvm, std::string_view flag) {
  const auto found = jvm.settings().find(flag);
  const T* value = found == jvm.settings().end() ? nullptr : std::get_if<T>(&found->second.value);
  if (value == nullptr) throw std::logic_error("no JVM flag of that name and type: " + std::string(flag));
  return *value;
}

}  // namespace

bool Jvm::has(std::string_view flag) const {
  return settings_.contains(flag);
}

bool Jvm::given(std::string_view flag) const {
  return has(flag) && settings_.find(flag)->second.given;
}

bool Jvm::enabled(std::string_view flag) const {
  return value_of<bool>(*this, flag);
}

std::int64_t Jvm::integer(std::string_view flag) const {
  return value_of<std::int64_t>(*this, flag);
}

double Jvm::real(std::string_view flag) const {
  const bool whole = has(flag) && std::holds_alternative<std::int64_t>(settings_.find(flag)->second.value);
  return whole ? static_cast<double>(integer(flag)) : value_of<double>(*this, flag);
}

const std::string& Jvm::text(std::string_view flag) const {
  return value_of<std::string>(*this, flag);
}

}  // namespace heapcast
