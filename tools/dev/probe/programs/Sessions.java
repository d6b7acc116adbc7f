import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.SplittableRandom;

/** A service whose sessions gather history and end at random, under a load that triples for a while: many stores into old objects. */
public class Sessions {
    static volatile Object sink;

    record Visit(String path, long[] timings) {}

    public static void main(String[] args) throws InterruptedException {
        SplittableRandom random = new SplittableRandom(1);
        Map<Integer, ArrayDeque<Visit>> sessions = new HashMap<>();
        int ticks = Integer.parseInt(args[0]);
        for (int tick = 0; tick < ticks; tick++) {
            boolean rush = tick > ticks / 2 && tick < ticks * 3 / 4;
            for (int request = rush ? 1800 : 600; request > 0; request--) {
                int user = random.nextInt(rush ? 60_000 : 30_000);
                String path = "/shop/" + random.nextInt(100) + "/item/" + random.nextInt(100_000);
                sink = String.join("|", path.toUpperCase().split("/")).repeat(30).getBytes();
                if (random.nextInt(4) > 0) continue;
                ArrayDeque<Visit> history = sessions.computeIfAbsent(user, key -> new ArrayDeque<>());
                history.add(new Visit(path, new long[4 + random.nextInt(24)]));
                if (history.size() > 8) history.poll();
                if (random.nextInt(20) == 0) sessions.remove(user);
            }
            Thread.sleep(1);
        }
    }
}
