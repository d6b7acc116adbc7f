#include "models/workloads/task_shape.hpp"

#include <algorithm>
#include <map>

namespace heapcast {
namespace {

void add_to_result(const Objects& objects, std::vector<Cohort>& result) {
  auto cohort = std::ranges::find(result, objects.site, &Cohort::site);
  if (cohort == result.end()) cohort = result.insert(cohort, {.site = objects.site, .shape = objects.shape});
  const double earlier = cohort->bytes.positive() ? cohort->bytes.real() / cohort->object_size : 0;
  cohort->bytes += objects.bytes();
  cohort->object_size = static_cast<float>(cohort->bytes.real() / (earlier + objects.count));
}

}  // namespace

void TaskShape::add_up() {
  std::erase_if(body, [](const TaskStep& step) { return step.objects.count == 0; });
  for (const TaskStep& step : body) {
    body_lump.work += step.work;
    body_lump.bytes += step.objects.bytes();
    body_lump.largest = std::max(body_lump.largest, step.objects.size);
    if (step.kept != Kept::as_result) continue;
    add_to_result(step.objects, result);
    result_bytes += step.objects.bytes();
  }
  subtree = body_lump;
  for (const TaskShape* child : children) {
    subtree.work += child->subtree.work;
    subtree.bytes += child->subtree.bytes + child->task_object.bytes();
    subtree.largest = std::max(subtree.largest, child->subtree.largest);
  }
}

void count_allocation(const Objects& objects, std::int64_t times, std::vector<SiteTotals>& sites) {
  const std::int64_t count = objects.count * times;
  if (count == 0) return;
  std::vector<SizeCount>& sizes = sites[objects.site].allocated;
  const auto has_size = [&](const SizeCount& known) { return known.bytes == objects.size * known.objects; };
  auto entry = std::ranges::find_if(sizes, has_size);
  if (entry == sizes.end()) entry = sizes.emplace(entry);
  entry->bytes += objects.size * count;
  entry->objects += count;
}

void count_allocations(const std::vector<const TaskShape*>& shapes, std::vector<SiteTotals>& sites) {
  std::map<const TaskShape*, std::int64_t> runs_within_lumps;
  for (std::size_t i = shapes.size(); i-- > 0;) {
    const TaskShape& shape = *shapes[i];
    const std::int64_t whole = shape.subtree.runs + runs_within_lumps[&shape];
    for (const TaskShape* child : shape.children) {
      runs_within_lumps[child] += whole;
      count_allocation(child->task_object, whole + shape.forks, sites);
    }
    for (const TaskStep& step : shape.body) {
      count_allocation(step.objects, whole + shape.body_lump.runs + step.runs, sites);
    }
  }
}

}  // namespace heapcast
