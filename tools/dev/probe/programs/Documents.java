import java.util.ArrayList;
import java.util.List;
import java.util.PriorityQueue;
import java.util.SplittableRandom;
import java.util.TreeMap;

/** Two threads that parse documents into trees, keep some for a log-normal time, and index a few for good. */
public class Documents {
    static volatile Object sink;

    record Node(String text, List<Node> children) {}

    record Kept(long until, Node document) {}

    static Node parse(SplittableRandom random, int depth) {
        List<Node> children = new ArrayList<>();
        for (int i = depth == 0 ? 0 : 1 + random.nextInt(4); i > 0; i--) children.add(parse(random, depth - 1));
        return new Node("field-" + random.nextInt(100_000), children);
    }

    static void serve(int seed, long documents) {
        SplittableRandom random = new SplittableRandom(seed);
        PriorityQueue<Kept> open = new PriorityQueue<>((a, b) -> Long.compare(a.until(), b.until()));
        TreeMap<Long, String> index = new TreeMap<>();
        for (long i = 0; i < documents; i++) {
            Node document = parse(random, 3);
            sink = document;
            if (i % 16 == 0) open.add(new Kept(i + (long) Math.exp(10.3 + 1.2 * random.nextGaussian()), document));
            if (i % 10 == 0) index.put(random.nextLong(), document.text());
            while (!open.isEmpty() && open.peek().until() < i) open.poll();
        }
        sink = index;
    }

    public static void main(String[] args) throws InterruptedException {
        long documents = Long.parseLong(args[0]);
        Thread other = new Thread(() -> serve(2, documents));
        other.start();
        serve(1, documents);
        other.join();
    }
}
