#include "models/workloads/resized_objects.hpp"

namespace heapcast {

namespace {

/// The size of a mean object, relative to the usual layout. Padding takes half the alignment on average.
double relative_size(const StatedLayout& objects, Bytes header, Bytes reference, Bytes alignment,
                     Bytes letter) {
  const StatedLayout usual;
  const Bytes more = header - usual.header + (alignment - usual.alignment) / 2;
  return 1 + more / objects.mean_object + objects.reference_share * (reference / usual.reference - 1) +
         objects.letter_share * (letter / usual.letter - 1);
}

/// How many times larger each shape becomes.
struct Growth {
  double objects;
  double reference_arrays;

  double of(const Population& population) const {
    if (population.shape == Shape::objects) return objects;
    return population.shape == Shape::reference_array ? reference_arrays : 1;
  }
};

void resize(Population& population, const Growth& growth) {
  for (std::optional<Bytes>* size :
       {&population.capacity, &population.size, &population.max_size, &population.clump}) {
    if (*size) *size = **size * growth.of(population);
  }
  population.initial = population.initial * growth.of(population);
  if (Bytes* life = population.mean ? std::get_if<Bytes>(&*population.mean) : nullptr)
    *life = *life * growth.objects;
}

void resize(WorkloadPhase& phase, const StatisticalSpec& program, const Growth& growth) {
  double whole = growth.objects;
  for (const Population& population : program.populations) {
    double& share = phase.shares.try_emplace(population.name, population.share).first->second;
    whole += share * (growth.of(population) - growth.objects);
    share *= growth.of(population);
    if (const auto capacity = phase.capacities.find(population.name); capacity != phase.capacities.end())
      capacity->second = capacity->second * growth.of(population);
  }
  for (auto& [name, share] : phase.shares) share /= whole;
  phase.allocation_rate.per_second *= whole;
  phase.object_size = phase.object_size.value_or(program.object_size) * growth.objects;
  phase.dirty_cards_per_mib = phase.dirty_cards_per_mib.value_or(program.dirty_cards_per_mib) / whole;
}

}  // namespace

StatisticalSpec with_layout(StatisticalSpec program, const ObjectLayout& layout) {
  if (!program.layout) return program;
  const StatedLayout& stated = *program.layout;
  const Growth growth{
      .objects = relative_size(stated, layout.header, layout.reference, layout.alignment, layout.letter) /
                 relative_size(stated, stated.header, stated.reference, stated.alignment, stated.letter),
      .reference_arrays = layout.reference / stated.reference};
  if (growth.objects == 1 && growth.reference_arrays == 1) return program;

  for (WorkloadPhase& phase : program.phases) resize(phase, program, growth);
  for (Population& population : program.populations) resize(population, growth);
  program.object_size = program.object_size * growth.objects;
  program.initial_garbage = program.initial_garbage * growth.objects;
  return program;
}

}  // namespace heapcast
