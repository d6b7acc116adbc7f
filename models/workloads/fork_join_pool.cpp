#include "models/workloads/fork_join_pool.hpp"

#include <algorithm>

namespace heapcast {
namespace {

// Less than this is never taken apart: a pause inside it would find nearly the same live data.
constexpr Bytes smallest_lump = kib(128);
constexpr Duration shortest_lump = milliseconds(1);
// Larger objects are placed one by one when their step runs alone.
constexpr Bytes largest_batched_object = kib(16);
// Lumps per thread that a tree is cut into, so that stealing can even out the threads.
constexpr int lumps_per_thread = 4;
constexpr double step_jitter = 0.1;  // a guess; keeps the threads from running in lockstep
// How much slower a thread runs among very many than alone; fitted to K-means on one and two threads.
constexpr double memory_contention = 0.16;

}  // namespace

void ForkJoinPool::submit(TaskShape& root, double slowness, Mutator& mutator) {
  slowness_ = slowness;
  const auto threads = std::ssize(threads_);
  longest_lump_ = threads == 1 ? Duration::unlimited() : root.subtree.work / (lumps_per_thread * threads);
  start(threads_.front(), make_task(root, no_task, mutator), mutator);
  employ_idle_threads(mutator);
}

int ForkJoinPool::make_task(TaskShape& shape, int parent, Mutator& mutator) {
  if (spare_tasks_.empty()) {
    spare_tasks_.push_back(static_cast<int>(tasks_.size()));
    tasks_.emplace_back();
  }
  const int index = spare_tasks_.back();
  spare_tasks_.pop_back();
  Task& task = tasks_[index];
  task.children.clear();
  task = {&shape, parent, mutator.fates().acquire_handle(), std::move(task.children)};
  return index;
}

void ForkJoinPool::advance(Mutator& mutator) {
  Thread* first = nullptr;
  for (Thread& thread : threads_) {
    if (thread.task != no_task && (first == nullptr || thread.left < first->left)) first = &thread;
  }
  if (first == nullptr) return;
  const double stretch = 1 + memory_contention * (1 - 1.0 / busy_);
  const Duration needed = first->left * stretch;
  const Duration elapsed = mutator.execute({needed, static_cast<double>(busy_)});
  const Duration done = elapsed == needed ? first->left : elapsed / stretch;
  for (Thread& thread : threads_) thread.left -= done;
  if (first->left.positive()) return;
  complete(*first, mutator);
  employ_idle_threads(mutator);
}

bool ForkJoinPool::fits(const Lump& lump, const Budget& budget) const {
  const Bytes own_room = budget.bytes / (2 * std::ssize(threads_));
  return lump.bytes <= std::max(own_room, smallest_lump) && lump.largest <= budget.largest_ordinary &&
         (lump.work <= std::max(budget.time, shortest_lump) || lump.bytes <= smallest_lump);
}

void ForkJoinPool::begin(Thread& thread, Lump* lump, Duration work) {
  thread.lump = lump;
  thread.left = work * (slowness_ * random_.uniform(1 - step_jitter, 1 + step_jitter));
  ++busy_;
}

void ForkJoinPool::start(Thread& thread, int task, Mutator& mutator) {
  while (!tasks_[task].shape->children.empty()) {
    TaskShape& shape = *tasks_[task].shape;
    if (shape.subtree.work <= longest_lump_ && fits(shape.subtree, mutator.budget())) {
      thread.task = task;
      return begin(thread, &shape.subtree, shape.subtree.work);
    }
    fork(task, mutator);
    const std::vector<int>& children = tasks_[task].children;
    if (!shape.sequential) {
      thread.queue.insert(thread.queue.end(), children.begin() + 1, children.end());
      queued_ += static_cast<int>(children.size()) - 1;
    }
    task = children.front();
  }
  start_body(thread, task, mutator);
}

void ForkJoinPool::fork(int task, Mutator& mutator) {
  TaskShape& shape = *tasks_[task].shape;
  cohorts_.clear();
  Bytes bytes;
  for (TaskShape* child_shape : shape.children) {
    const int child = make_task(*child_shape, task, mutator);
    tasks_[task].children.push_back(child);
    const Objects& object = child_shape->task_object;
    bytes += object.bytes();
    cohorts_.push_back({.fate = tasks_[child].result,
                        .bytes = object.bytes(),
                        .object_size = static_cast<float>(object.size.real()),
                        .site = object.site});
  }
  mutator.allocate(Batch{bytes, cohorts_});
  ++shape.forks;
}

void ForkJoinPool::start_body(Thread& thread, int task, Mutator& mutator) {
  thread.task = task;
  TaskShape& shape = *tasks_[task].shape;
  if (shape.body.empty() || fits(shape.body_lump, mutator.budget())) {
    return begin(thread, &shape.body_lump, shape.body_lump.work);
  }
  begin(thread, nullptr, shape.body.front().work);
}

void ForkJoinPool::complete(Thread& thread, Mutator& mutator) {
  const int index = thread.task;
  Task& task = tasks_[index];
  --busy_;
  if (thread.lump != nullptr) {
    allocate_lump(task, *thread.lump, mutator);
    ++thread.lump->runs;
  } else {
    std::vector<TaskStep>& body = task.shape->body;
    allocate_step(task, body[task.next_step], mutator);
    ++body[task.next_step].runs;
    if (++task.next_step < body.size()) return begin(thread, nullptr, body[task.next_step].work);
  }
  thread.task = no_task;
  finish(thread, index, mutator);
}

void ForkJoinPool::allocate_lump(const Task& task, const Lump& lump, Mutator& mutator) {
  const TaskShape& shape = *task.shape;
  mutator.allocate(Batch{lump.bytes - shape.result_bytes, {}});
  cohorts_ = shape.result;
  for (Cohort& cohort : cohorts_) cohort.fate = task.result;
  mutator.allocate(Batch{shape.result_bytes, cohorts_});
}

void ForkJoinPool::allocate_step(Task& task, const TaskStep& step, Mutator& mutator) {
  Fates& fates = mutator.fates();
  const Objects& objects = step.objects;
  if (step.kept == Kept::as_scratch && !task.scratch) task.scratch = fates.acquire_handle();
  const FateId fate = step.kept == Kept::as_result    ? task.result
                      : step.kept == Kept::as_scratch ? *task.scratch
                                                      : fates.acquire_handle();
  if (objects.size > largest_batched_object) {
    for (std::int64_t i = 0; i < objects.count; ++i) {
      mutator.allocate(LargeObject{objects.size, fate, 0, objects.site, objects.shape});
    }
  } else {
    const Cohort cohort{fate,         {},           objects.bytes(), static_cast<float>(objects.size.real()),
                        objects.site, objects.shape};
    mutator.allocate(Batch{objects.bytes(), {&cohort, step.kept == Kept::no_time ? 0U : 1U}});
  }
  if (step.kept == Kept::no_time) fates.release(fate);
  if (step.drops_scratch && task.scratch) {
    fates.release(*task.scratch);
    task.scratch.reset();
  }
}

void ForkJoinPool::finish(Thread& thread, int task, Mutator& mutator) {
  const Task& done = tasks_[task];
  for (const int child : done.children) release(child, mutator);
  if (done.scratch) mutator.fates().release(*done.scratch);
  if (done.parent == no_task) return release(task, mutator);

  Task& parent = tasks_[done.parent];
  if (++parent.joined == parent.children.size()) {
    start_body(thread, done.parent, mutator);
  } else if (parent.shape->sequential) {
    start(thread, parent.children[parent.joined], mutator);
  } else if (!thread.queue.empty()) {
    start(thread, take_task(thread), mutator);
  }
}

void ForkJoinPool::release(int task, Mutator& mutator) {
  mutator.fates().release(tasks_[task].result);
  spare_tasks_.push_back(task);
}

void ForkJoinPool::employ_idle_threads(Mutator& mutator) {
  for (auto thread = threads_.begin(); queued_ > 0 && thread != threads_.end(); ++thread) {
    if (thread->task == no_task) start(*thread, take_task(*thread), mutator);
  }
}

int ForkJoinPool::take_task(Thread& thread) {
  --queued_;
  if (!thread.queue.empty()) {
    const int own = thread.queue.back();
    thread.queue.pop_back();
    return own;
  }
  std::size_t victim = random_.below(static_cast<int>(threads_.size()));
  while (threads_[victim].queue.empty()) victim = (victim + 1) % threads_.size();
  const int stolen = threads_[victim].queue.front();
  threads_[victim].queue.pop_front();
  return stolen;
}

}  // namespace heapcast
