import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Parallel streams that group and sort batches of many sizes, and never drop a report: a slow leak under bursts. */
public class Reports {
    record Sale(String shop, String item, double amount) {}

    static Sale sale(long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        return new Sale("shop " + random.nextInt(900), "item " + random.nextInt(50_000), random.nextDouble(100));
    }

    static String line(Map.Entry<String, List<Sale>> shop) {
        return shop.getValue().stream().sorted(Comparator.comparingDouble(Sale::amount).reversed()).limit(8)
            .map(Sale::item).collect(Collectors.joining(", ", shop.getKey() + ": ", "."));
    }

    public static void main(String[] args) {
        SplittableRandom random = new SplittableRandom(1);
        List<List<String>> reports = new ArrayList<>();
        for (int batch = 0; batch < Integer.parseInt(args[0]); batch++) {
            long first = random.nextLong();
            Map<String, List<Sale>> byShop = IntStream.range(0, (int) (10_000 * Math.pow(15, random.nextDouble())))
                .parallel().mapToObj(i -> sale(first + i)).collect(Collectors.groupingBy(Sale::shop));
            reports.add(byShop.entrySet().parallelStream().map(Reports::line).toList());
        }
        System.out.println(reports.size() + " reports");
    }
}
