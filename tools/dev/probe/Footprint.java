import java.util.Random;

/**
 * Keeps a live set of small linked objects, and replaces parts of it amid garbage, so that a collector uses all its
 * structures. Arguments: MiB kept, MiB allocated, and whether to call System.gc() before the second half.
 */
public class Footprint {
    static volatile Object sink;

    public static void main(String[] args) {
        Object[] kept = new Object[Integer.parseInt(args[0]) * 4096];
        for (int i = 0; i < kept.length; i++) kept[i] = new Object[] {new byte[96], new byte[96]};
        Random random = new Random(1);
        long steps = Long.parseLong(args[1]) * 128;
        for (long step = 0; step < steps; step++) {
            if (step == steps / 2 && Boolean.parseBoolean(args[2])) System.gc();
            sink = new byte[8000];
            kept[random.nextInt(kept.length)] = new Object[] {new byte[96], new byte[96]};
        }
        sink = kept;
    }
}
