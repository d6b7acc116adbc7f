#pragma once

#include <cstdint>
#include <string_view>

#include "sim/core/roles.hpp"

namespace heapcast::shenandoah {

/// What a collection covers. All but the first belong to the generational mode.
enum class Scope : std::uint8_t {
  whole_heap,
  young,
  bootstrap,  ///< a young collection that also starts the marking of the old generation
  global,
  old,  ///< marking or filling it, in the gaps between young collections
};

constexpr bool is_young_only(Scope scope) {
  return scope == Scope::young || scope == Scope::bootstrap;
}

/// As the log has it in parentheses. Empty without generations.
constexpr std::string_view title_of(Scope scope) {
  if (scope == Scope::whole_heap) return "";
  return is_young_only(scope) ? "Young" : scope == Scope::old ? "Old" : "Global";
}

/// `whole_heap` for any other text.
constexpr Scope scope_titled(std::string_view title) {
  for (const Scope scope : {Scope::young, Scope::global, Scope::old}) {
    if (title == title_of(scope)) return scope;
  }
  return Scope::whole_heap;
}

/// Phases and cycles carry their generations among their roles.
constexpr Roles with_generations(Roles roles, Scope scope) {
  if (scope == Scope::global || is_young_only(scope)) roles = roles.with(Role::collects_young);
  return scope == Scope::global || scope == Scope::old ? roles.with(Role::collects_old) : roles;
}

constexpr Scope scope_of(Roles roles) {
  if (roles.has(Role::collects_old)) return roles.has(Role::collects_young) ? Scope::global : Scope::old;
  return roles.has(Role::collects_young) ? Scope::young : Scope::whole_heap;
}

}  // namespace heapcast::shenandoah
