import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.SplittableRandom;

/** Shortest paths in a road map that never changes: a large permanent graph, and searches of very different sizes. */
public class Routes {
    static final int SIDE = 500;

    record Road(int to, double length) {}

    record Step(int place, double distance, Step previous) {}

    static int search(List<List<Road>> map, int from, int places) {
        Map<Integer, Step> reached = new HashMap<>();
        PriorityQueue<Step> open = new PriorityQueue<>((a, b) -> Double.compare(a.distance(), b.distance()));
        open.add(new Step(from, 0, null));
        while (!open.isEmpty() && reached.size() < places) {
            Step step = open.poll();
            if (reached.putIfAbsent(step.place(), step) != null) continue;
            for (Road road : map.get(step.place())) open.add(new Step(road.to(), step.distance() + road.length(), step));
        }
        return reached.size();
    }

    public static void main(String[] args) {
        SplittableRandom random = new SplittableRandom(1);
        List<List<Road>> map = new ArrayList<>();
        for (int place = 0; place < SIDE * SIDE; place++) {
            List<Road> roads = new ArrayList<>();
            for (int way : new int[] {-SIDE, -1, 1, SIDE}) {
                roads.add(new Road(Math.floorMod(place + way, SIDE * SIDE), 1 + random.nextDouble()));
            }
            map.add(roads);
        }
        long places = 0;
        for (int query = 0; query < Integer.parseInt(args[0]); query++) {
            places += search(map, random.nextInt(map.size()), (int) (300 * Math.pow(100, random.nextDouble())));
        }
        System.out.println(places + " places");
    }
}
