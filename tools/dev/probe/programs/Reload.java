import java.util.HashMap;
import java.util.Map;
import java.util.SplittableRandom;

/** A lookup service that now and then builds a new table beside the old one and swaps them: data that dies all at once. */
public class Reload {
    static volatile Object sink;

    record Product(String name, int[] prices) {}

    static Map<Integer, Product> load(SplittableRandom random, int products) {
        Map<Integer, Product> table = new HashMap<>();
        for (int id = 0; id < products; id++) {
            String[] row = (id + ";product " + random.nextInt(1_000_000) + ";" + (4 + random.nextInt(20))).split(";");
            table.put(Integer.valueOf(row[0]), new Product(row[1], new int[Integer.parseInt(row[2])]));
        }
        return table;
    }

    public static void main(String[] args) {
        SplittableRandom random = new SplittableRandom(1);
        Map<Integer, Product> table = Map.of();
        for (int edition = 0; edition < Integer.parseInt(args[0]); edition++) {
            table = load(random, 220_000);
            for (int request = 0; request < 120_000; request++) {
                StringBuilder page = new StringBuilder();
                for (int line = 0; line < 8; line++) {
                    Product product = table.get(random.nextInt(table.size()));
                    page.append("<li>").append(product.name()).append(product.prices().length).append("</li>");
                }
                sink = new Object[] {page.toString().getBytes(), new byte[3000]};
            }
        }
    }
}
