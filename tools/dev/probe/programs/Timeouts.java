import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;

/** Calls on a pool of threads, of which some wait for a timeout: lifetimes that are set by the clock, not by allocation. */
public class Timeouts {
    static volatile Object sink;

    static void call(ExecutorService pool, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        List<String> headers = IntStream.range(0, 12).mapToObj(i -> "header-" + i + ": " + random.nextLong()).toList();
        CompletableFuture<String> answer = new CompletableFuture<>();
        answer.thenAccept(status -> sink = String.join("\n", headers).concat(status).repeat(4).getBytes());
        if (random.nextInt(4) == 0) {
            answer.completeOnTimeout("late", 200 + random.nextInt(800), TimeUnit.MILLISECONDS);
        } else {
            answer.completeAsync(() -> "done", pool);
        }
    }

    public static void main(String[] args) throws InterruptedException {
        ExecutorService pool = Executors.newFixedThreadPool(3);
        for (long tick = 0; tick < Long.parseLong(args[0]); tick++) {
            for (int call = 0; call < 400; call++) call(pool, tick * 400 + call);
            Thread.sleep(2);
        }
        pool.shutdown();
    }
}
