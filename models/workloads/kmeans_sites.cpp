#include "models/workloads/kmeans_sites.hpp"

#include <string>

namespace heapcast::kmeans {
namespace {

using Stack = std::vector<std::string>;

Stack operator+(Stack outer, const Stack& inner) {
  outer.insert(outer.end(), inner.begin(), inner.end());
  return outer;
}

std::string ours(const std::string& name) {
  return "org.renaissance.jdk.concurrent.JavaKMeans" + name;
}
std::string util(const std::string& name) {
  return "java.util." + name;
}

}  // namespace

std::vector<SiteTotals> empty_sites() {
  const Stack data{"org.renaissance.jdk.concurrent.FjKmeans.setUpBeforeAll", ours(".generateData")};
  const Stack point = data + Stack{ours(".lambda$generateData$5")};
  const Stack worker{util("concurrent.ForkJoinWorkerThread.run"), util("concurrent.ForkJoinPool.runWorker"),
                     util("concurrent.ForkJoinTask.doExec")};
  const Stack task = worker + Stack{util("concurrent.RecursiveTask.exec"), ours("$RangedTask.compute")};
  const Stack leaf = task + Stack{ours("$AssignmentTask.computeDirectly")};
  const Stack collect = leaf + Stack{ours("$AssignmentTask.collectClusters")};
  const Stack absent = collect + Stack{util("HashMap.computeIfAbsent")};
  const Stack merge = task + Stack{ours("$AssignmentTask.combineResults"), ours(".merge")};
  const Stack map_copy = merge + Stack{util("HashMap.<init>"), util("HashMap.putMapEntries")};
  const Stack lists = merge + Stack{util("HashMap.forEach"), ours(".lambda$merge$7"), util("HashMap.merge"),
                                    ours(".lambda$merge$6")};
  const Stack averages =
      task + Stack{ours("$UpdateTask.computeDirectly"), ours("$UpdateTask.computeClusterAverages")};
  const Stack average = averages + Stack{ours("$UpdateTask.average")};
  const Stack add{util("ArrayList.add"), util("ArrayList.grow")};
  const Stack copy{util("Arrays.copyOf")};
  const Stack to_array = Stack{util("ArrayList.toArray")} + copy;

  std::vector<SiteTotals> sites(centroid + 1);
  sites[point_array].frames = point + Stack{ours(".lambda$generateData$4")};
  sites[point_coordinate].frames = point + Stack{"java.lang.Double.valueOf"};
  sites[point_stream].frames = point + Stack{util("stream.IntPipeline.mapToObj")};
  sites[point_list_array].frames = data + add + copy;
  sites[root_task].frames = worker + Stack{ours(".lambda$run$0")};
  sites[assignment_task].frames = task + Stack{ours("$AssignmentTask.createSubtask")};
  sites[nearest_indices].frames = leaf + Stack{ours("$AssignmentTask.findNearestCentroid")};
  sites[leaf_map].frames = collect;
  sites[leaf_table].frames = absent + Stack{util("HashMap.resize")};
  sites[leaf_node].frames = absent + Stack{util("HashMap.newNode")};
  sites[leaf_list].frames = absent + Stack{ours("$AssignmentTask.lambda$collectClusters$0")};
  sites[leaf_first_array].frames = collect + add;
  sites[leaf_grown_array].frames = collect + add + copy;
  sites[merged_map].frames = merge;
  sites[merged_view].frames = map_copy + Stack{util("HashMap.entrySet")};
  sites[merged_table].frames = map_copy + Stack{util("HashMap.putVal"), util("HashMap.resize")};
  sites[merged_node].frames = map_copy + Stack{util("HashMap.putVal"), util("HashMap.newNode")};
  sites[merged_list].frames = lists;
  sites[left_copy].frames = lists + Stack{util("ArrayList.<init>")} + to_array;
  sites[right_copy].frames = lists + Stack{util("ArrayList.addAll")} + to_array;
  sites[merged_array].frames = lists + Stack{util("ArrayList.addAll"), util("ArrayList.grow")} + copy;
  sites[presized_array].frames = lists + Stack{util("ArrayList.<init>")};
  sites[update_task].frames = task + Stack{ours("$UpdateTask.createSubtask")};
  sites[update_map].frames = averages;
  sites[sum_root_task].frames = average;
  sites[sum_task].frames = task + Stack{ours("$VectorSumTask.createSubtask")};
  sites[leaf_sum].frames =
      task + Stack{ours("$VectorSumTask.computeDirectly"), ours("$VectorSumTask.vectorSum")};
  sites[merged_sum].frames = task + Stack{ours("$VectorSumTask.combineResults"), ours("$VectorSumTask.add")};
  sites[centroid].frames = average + Stack{ours("$UpdateTask.div")};
  return sites;
}

}  // namespace heapcast::kmeans
