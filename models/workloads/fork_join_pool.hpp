#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "models/workloads/task_shape.hpp"
#include "sim/core/random.hpp"
#include "sim/workload.hpp"

namespace heapcast {

/// A work-stealing pool. A thread takes its own newest task, or else another's oldest; the thread that
/// ends the last child goes on with the parent. Whatever no collection can interrupt runs as one lump.
class ForkJoinPool {
 public:
  ForkJoinPool(int threads, Random random) : threads_(threads), random_(random) {}

  /// The pool must be idle. All work of this tree takes `slowness` times as long as its shape says.
  void submit(TaskShape& root, double slowness, Mutator& mutator);
  bool idle() const { return busy_ == 0; }
  /// Runs until the next thread ends what it is doing, or an event falls due.
  void advance(Mutator& mutator);

 private:
  static constexpr int no_task = -1;

  struct Task {
    TaskShape* shape = nullptr;
    int parent = no_task;
    FateId result;
    std::vector<int> children;  ///< kept, with their results, until this task ends
    std::size_t joined = 0;
    std::size_t next_step = 0;
    std::optional<FateId> scratch;
  };

  struct Thread {
    int task = no_task;
    Lump* lump = nullptr;  ///< null while it runs a single step
    Duration left;
    std::deque<int> queue;
  };

  int make_task(TaskShape& shape, int parent, Mutator& mutator);
  bool fits(const Lump& lump, const Budget& budget) const;
  void begin(Thread& thread, Lump* lump, Duration work);
  void start(Thread& thread, int task, Mutator& mutator);
  void fork(int task, Mutator& mutator);
  void start_body(Thread& thread, int task, Mutator& mutator);
  void complete(Thread& thread, Mutator& mutator);
  void allocate_lump(const Task& task, const Lump& lump, Mutator& mutator);
  void allocate_step(Task& task, const TaskStep& step, Mutator& mutator);
  void finish(Thread& thread, int task, Mutator& mutator);
  void release(int task, Mutator& mutator);
  void employ_idle_threads(Mutator& mutator);
  int take_task(Thread& thread);

  std::vector<Thread> threads_;
  Random random_;
  std::deque<Task> tasks_;  ///< a deque, so that a reference to one survives a fork
  std::vector<int> spare_tasks_;
  std::vector<Cohort> cohorts_;
  int busy_ = 0;
  int queued_ = 0;
  double slowness_ = 1;
  Duration longest_lump_;
};

}  // namespace heapcast
