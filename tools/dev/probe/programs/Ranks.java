import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/** PageRank on boxed maps: each step replaces the ranks of the last, and each round builds a graph and ends in System.gc(). */
public class Ranks {
    static final int PAGES = 120_000;
    static volatile Object sink;

    record Share(Integer page, double rank) {}

    static Map<Integer, List<Integer>> links(SplittableRandom random) {
        Map<Integer, List<Integer>> links = new HashMap<>();
        for (int page = 0; page < PAGES; page++) {
            List<Integer> targets = new ArrayList<>();
            for (int link = 1 + random.nextInt(10); link > 0; link--) targets.add((page + random.nextInt(500)) % PAGES);
            links.put(page, targets);
        }
        return links;
    }

    static Map<Integer, Double> step(Map<Integer, List<Integer>> links, Map<Integer, Double> ranks) {
        Map<Integer, Double> next = new HashMap<>();
        links.forEach((page, targets) -> {
            double rank = 0.15 + 0.85 * ranks.getOrDefault(page, 1.0) / targets.size();
            List<Share> shares = targets.stream().map(target -> new Share(target, rank)).toList();
            for (Share share : shares) next.merge(share.page(), share.rank(), Double::sum);
        });
        return next;
    }

    public static void main(String[] args) {
        for (int round = 0; round < Integer.parseInt(args[0]); round++) {
            Map<Integer, List<Integer>> links = links(new SplittableRandom(round));
            Map<Integer, Double> ranks = Map.of();
            for (int i = 0; i < 25; i++) ranks = step(links, ranks);
            sink = ranks;
            System.gc();
        }
    }
}
