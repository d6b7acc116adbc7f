import java.util.SplittableRandom;
import jdk.jfr.FlightRecorder;

/**
 * Keeps 20 MB of arrays and replaces them at random, with a large array now and then, and one System.gc().
 * Arguments: the steps, the bytes of scratch in each, and the chunks of its Flight Recorder file.
 */
public class Churn {
    static volatile Object sink;

    static byte[] entry() { return new byte[1000]; }

    static byte[] scratch(int size) { return new byte[size]; }

    static byte[] table() { return new byte[1_500_000]; }

    public static void main(String[] args) {
        int steps = Integer.parseInt(args[0]);
        int scratchSize = Integer.parseInt(args[1]);
        int stepsInChunk = steps / Integer.parseInt(args[2]) + 1;
        SplittableRandom random = new SplittableRandom(1);
        Object[] kept = new Object[20_000];
        for (int i = 1; i <= steps; i++) {
            kept[i < kept.length ? i : random.nextInt(kept.length)] = entry();
            sink = scratch(scratchSize);
            if (i % 10_000 == 0) sink = table();
            if (i == steps / 2) System.gc();
            if (i % stepsInChunk == 0) FlightRecorder.getFlightRecorder().takeSnapshot().close();
        }
    }
}
