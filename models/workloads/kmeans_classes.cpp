#include "models/workloads/kmeans_classes.hpp"

namespace heapcast::kmeans {

// `more_methods` gives each the vtable length that was read from a running JDK 25.
std::vector<ClassSpec> library_classes() {
  return {
      {.name = "java.lang.Number", .more_methods = 6},
      {.name = "java.lang.Double", .is_final = true, .extends = "java.lang.Number", .array_dimensions = 1},
      {.name = "java.util.AbstractCollection", .more_methods = 19},
      {.name = "java.util.AbstractList", .extends = "java.util.AbstractCollection", .more_methods = 21},
      {.name = "java.util.ArrayList", .extends = "java.util.AbstractList", .more_methods = 10},
      {.name = "java.util.AbstractMap", .more_methods = 23},
      {.name = "java.util.HashMap", .extends = "java.util.AbstractMap", .more_methods = 11},
      {.name = "java.util.HashMap$Node", .array_dimensions = 1},
      {.name = "java.util.Random", .more_methods = 33, .array_dimensions = 1},
      {.name = "java.util.concurrent.ForkJoinTask", .more_methods = 12, .array_dimensions = 1},
      {.name = "java.util.concurrent.RecursiveTask",
       .extends = "java.util.concurrent.ForkJoinTask",
       .methods = {"protected abstract compute()"}},
      {.name = "java.util.concurrent.AbstractExecutorService", .more_methods = 16},
      {.name = "java.util.concurrent.ForkJoinPool",
       .extends = "java.util.concurrent.AbstractExecutorService",
       .more_methods = 34},
  };
}

// The methods are those that the benchmark's allocation stacks show.
std::vector<ClassSpec> own_classes() {
  const std::string outer = "org.renaissance.jdk.concurrent.JavaKMeans";
  const auto task = [&](const char* name, std::vector<std::string> methods) {
    methods.insert(methods.end(), {"protected computeDirectly()", "protected createSubtask(int, int)",
                                   "protected combineResults(Object, Object)"});
    return ClassSpec{
        .name = outer + name, .is_final = true, .extends = outer + "$RangedTask", .methods = methods};
  };
  return {
      {.name = outer,
       .is_final = true,
       .methods = {"public run(int, List, int)", "public static generateData(int, int, int)",
                   "private static merge(Map, Map)"}},
      {.name = outer + "$RangedTask",
       .extends = "java.util.concurrent.RecursiveTask",
       .methods = {"protected compute()", "protected abstract computeDirectly()",
                   "protected abstract createSubtask(int, int)",
                   "protected abstract combineResults(Object, Object)"}},
      task("$AssignmentTask", {"private findNearestCentroid()", "private collectClusters(int[])"}),
      task("$UpdateTask", {"private computeClusterAverages()", "private average(List)",
                           "private div(double[], int)", "private boxed(double[])"}),
      task("$VectorSumTask", {"private vectorSum()", "private add(double[], double[])"}),
      {.name = outer + "$$Lambda",
       .kind = ClassKind::hidden,
       .is_final = true,
       .methods = {"public apply(Object)"},
       .count = 10},
  };
}

}  // namespace heapcast::kmeans
