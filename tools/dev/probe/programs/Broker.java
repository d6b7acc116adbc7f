import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.SplittableRandom;

/** A half-idle message broker: a backlog that swells and drains, and batches of about a megabyte that are sent at once. */
public class Broker {
    static volatile Object sink;

    record Message(String topic, byte[] payload) {}

    public static void main(String[] args) throws InterruptedException {
        SplittableRandom random = new SplittableRandom(1);
        ArrayDeque<Message> backlog = new ArrayDeque<>();
        for (int tick = 0; tick < Integer.parseInt(args[0]); tick++) {
            for (int request = 0; request < 400; request++) {
                byte[] packet = new byte[200 + random.nextInt(3000)];
                sink = packet;
                if (request % 10 == 0) backlog.add(new Message("topic-" + random.nextInt(50), Arrays.copyOf(packet, packet.length - 40)));
            }
            double limit = 20_000 + 15_000 * Math.sin(tick / 150.0);
            while (backlog.size() > limit) backlog.poll();
            if (tick % 8 == 0) sink = new byte[600_000 + random.nextInt(900_000)];
            Thread.sleep(1);
        }
    }
}
