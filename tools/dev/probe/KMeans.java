import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.RecursiveTask;
import java.util.stream.IntStream;

/**
 * The fork/join K-means that the kmeans workload simulates, for running on a real JVM.
 *
 * <p>Usage: java -Xmx384m tools/dev/probe/KMeans.java [POINTS [LOOPS [THREADS]]]
 */
public final class KMeans {
  private static final int DIMENSIONS = 5;
  private static final int CLUSTERS = 5;
  private static final int ITERATIONS = 50;
  private static final int FORK_THRESHOLD = 131072 / (20 + 24 * DIMENSIONS);

  private KMeans() {}

  /** Halves a range of indices until it is shorter than a threshold. */
  private abstract static class Split<R> extends RecursiveTask<R> {
    private static final long serialVersionUID = 1;
    final int from;
    final int to;
    private final int threshold;

    Split(int from, int to, int threshold) {
      this.from = from;
      this.to = to;
      this.threshold = threshold;
    }

    abstract Split<R> part(int start, int end);

    abstract R leaf();

    abstract R combine(R left, R right);

    @Override
    protected R compute() {
      if (to - from < threshold) {
        return leaf();
      }
      int middle = from + (to - from) / 2;
      Split<R> left = part(from, middle);
      Split<R> right = part(middle, to);
      left.fork();
      right.fork();
      return combine(left.join(), right.join());
    }
  }

  /** A task whose result maps each centroid to its points. */
  @SuppressWarnings("serial")
  private abstract static class Grouping extends Split<Map<Double[], List<Double[]>>> {
    Grouping(int from, int to, int threshold) {
      super(from, to, threshold);
    }

    @Override
    Map<Double[], List<Double[]>> combine(
        Map<Double[], List<Double[]>> left, Map<Double[], List<Double[]>> right) {
      Map<Double[], List<Double[]>> both = new HashMap<>(left);
      right.forEach((centroid, points) -> both.merge(centroid, points, KMeans::concatenate));
      return both;
    }
  }

  @SuppressWarnings("serial")
  private static final class Assignment extends Grouping {
    private final List<Double[]> points;
    private final List<Double[]> centroids;

    Assignment(List<Double[]> points, List<Double[]> centroids, int from, int to) {
      super(from, to, FORK_THRESHOLD);
      this.points = points;
      this.centroids = centroids;
    }

    @Override
    Assignment part(int start, int end) {
      return new Assignment(points, centroids, start, end);
    }

    @Override
    Map<Double[], List<Double[]>> leaf() {
      int[] nearest = new int[to - from];
      for (int i = from; i < to; i++) {
        nearest[i - from] = nearestCentroid(points.get(i), centroids);
      }
      Map<Double[], List<Double[]>> clusters = new HashMap<>();
      for (int i = from; i < to; i++) {
        Double[] centroid = centroids.get(nearest[i - from]);
        clusters.computeIfAbsent(centroid, key -> new ArrayList<>()).add(points.get(i));
      }
      return clusters;
    }
  }

  @SuppressWarnings("serial")
  private static final class Update extends Grouping {
    private final List<List<Double[]>> clusters;

    Update(List<List<Double[]>> clusters, int from, int to) {
      super(from, to, 2);
      this.clusters = clusters;
    }

    @Override
    Update part(int start, int end) {
      return new Update(clusters, start, end);
    }

    @Override
    Map<Double[], List<Double[]>> leaf() {
      List<Double[]> points = clusters.get(from);
      double[] sum = new VectorSum(points, 0, points.size()).invoke();
      Double[] centroid = new Double[DIMENSIONS];
      for (int d = 0; d < DIMENSIONS; d++) {
        centroid[d] = sum[d] / points.size();
      }
      Map<Double[], List<Double[]>> result = new HashMap<>();
      result.put(centroid, points);
      return result;
    }
  }

  @SuppressWarnings("serial")
  private static final class VectorSum extends Split<double[]> {
    private final List<Double[]> points;

    VectorSum(List<Double[]> points, int from, int to) {
      super(from, to, FORK_THRESHOLD);
      this.points = points;
    }

    @Override
    VectorSum part(int start, int end) {
      return new VectorSum(points, start, end);
    }

    @Override
    double[] leaf() {
      double[] sum = new double[DIMENSIONS];
      for (int i = from; i < to; i++) {
        Double[] point = points.get(i);
        for (int d = 0; d < DIMENSIONS; d++) {
          sum[d] += point[d];
        }
      }
      return sum;
    }

    @Override
    double[] combine(double[] left, double[] right) {
      double[] sum = new double[DIMENSIONS];
      for (int d = 0; d < DIMENSIONS; d++) {
        sum[d] = left[d] + right[d];
      }
      return sum;
    }
  }

  private static List<Double[]> concatenate(List<Double[]> left, List<Double[]> right) {
    List<Double[]> both = new ArrayList<>(left);
    both.addAll(right);
    return both;
  }

  private static int nearestCentroid(Double[] point, List<Double[]> centroids) {
    int nearest = 0;
    double least = Double.MAX_VALUE;
    for (int c = 0; c < centroids.size(); c++) {
      Double[] centroid = centroids.get(c);
      double distance = 0;
      for (int d = 0; d < DIMENSIONS; d++) {
        double step = point[d] - centroid[d];
        distance += step * step;
      }
      if (distance < least) {
        least = distance;
        nearest = c;
      }
    }
    return nearest;
  }

  /** Five equal groups, interleaved. Each point is made by a stream, whose garbage is part of the workload. */
  private static List<Double[]> generatePoints(int count) {
    Random[] noise = new Random[DIMENSIONS];
    for (int d = 0; d < DIMENSIONS; d++) {
      noise[d] = new Random(2L * d + 1);
    }
    List<Double[]> points = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      int index = i;
      points.add(
          IntStream.range(0, DIMENSIONS)
              .mapToObj(
                  d -> (index + 2 * d + 1) % CLUSTERS / (double) CLUSTERS + noise[d].nextDouble() / 2)
              .toArray(Double[]::new));
    }
    return points;
  }

  /** Returns the clusters' sizes after the last iteration. */
  private static List<Integer> cluster(List<Double[]> points) {
    Random picker = new Random(100);
    List<Double[]> centroids = new ArrayList<>();
    for (int c = 0; c < CLUSTERS; c++) {
      centroids.add(points.get(picker.nextInt(points.size())));
    }
    List<Integer> sizes = List.of();
    for (int iteration = 0; iteration < ITERATIONS; iteration++) {
      List<List<Double[]>> clusters =
          new ArrayList<>(new Assignment(points, centroids, 0, points.size()).invoke().values());
      centroids = new ArrayList<>(new Update(clusters, 0, clusters.size()).invoke().keySet());
      sizes = clusters.stream().map(List::size).sorted().toList();
    }
    return sizes;
  }

  /** By the threads that are alive, so the pool must still be running. */
  private static long allocatedBytes() {
    var threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
    long total = 0;
    for (long bytes : threads.getThreadAllocatedBytes(threads.getAllThreadIds())) {
      total += Math.max(bytes, 0);
    }
    return total;
  }

  private static int argument(String[] args, int index, int fallback) {
    if (index >= args.length) {
      return fallback;
    }
    if (!args[index].matches("[1-9][0-9]{0,8}")) {
      System.err.println("usage: KMeans [POINTS [LOOPS [THREADS]]], each a whole number above 0");
      System.exit(2);
    }
    return Integer.parseInt(args[index]);
  }

  public static void main(String[] args) {
    int count = argument(args, 0, 500_000);
    int loops = argument(args, 1, 4);
    ForkJoinPool pool = new ForkJoinPool(argument(args, 2, 2));

    long allocatedBefore = allocatedBytes();
    long start = System.nanoTime();
    List<Double[]> points = generatePoints(count);
    List<Integer> sizes = List.of();
    for (int loop = 0; loop < loops; loop++) {
      sizes = pool.submit(() -> cluster(points)).join();
    }
    double seconds = (System.nanoTime() - start) / 1e9;
    System.out.printf(
        Locale.ROOT,
        "elapsed_s=%.3f%nallocated_bytes=%d%ncluster_sizes=%s%n",
        seconds,
        allocatedBytes() - allocatedBefore,
        sizes);
    pool.shutdown();
  }
}
