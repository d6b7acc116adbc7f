import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/** A stream of sensor readings, grouped in windows of which the last four are kept: data that ages and dies in batches. */
public class Windows {
    static volatile Object sink;

    record Reading(long time, String place, double value) {}

    public static void main(String[] args) {
        SplittableRandom random = new SplittableRandom(1);
        ArrayDeque<Map<String, List<Reading>>> windows = new ArrayDeque<>();
        for (long time = 0; time < Long.parseLong(args[0]); time++) {
            if (time % 500_000 == 0) windows.add(new HashMap<>());
            if (windows.size() > 4) sink = windows.poll().size();
            String line = "sensor-" + random.nextInt(5000) + ",hall " + random.nextInt(90) + "," + random.nextInt(1000);
            String[] fields = line.split(",");
            if (time % 4 != 0) continue;
            Reading reading = new Reading(time, fields[1], Integer.parseInt(fields[2]));
            windows.getLast().computeIfAbsent(fields[0], sensor -> new ArrayList<>()).add(reading);
        }
    }
}
