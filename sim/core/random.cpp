#include "sim/core/random.hpp"

#include <cmath>
#include <numbers>

namespace heapcast {

Random::Random(std::uint64_t seed, std::string_view name) : key_(mix(0, seed)) {
  for (const char letter : name) key_ = mix(key_, static_cast<unsigned char>(letter));
}

double Random::normal() {
  const double radius = std::sqrt(-2 * std::log(1 - uniform()));
  return radius * std::cos(2 * std::numbers::pi * uniform());
}

double Random::factor(double sigma) {
  return sigma > 0 ? std::exp(sigma * normal() - sigma * sigma / 2) : 1;
}

}  // namespace heapcast
