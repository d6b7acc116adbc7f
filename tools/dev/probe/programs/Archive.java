import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;

/** Log lines that are gathered, counted and packed, with the last files kept: buffers that double, and a vocabulary that levels off. */
public class Archive {
    public static void main(String[] args) throws IOException {
        SplittableRandom random = new SplittableRandom(1);
        TreeMap<String, Integer> counts = new TreeMap<>();
        ArrayDeque<byte[]> files = new ArrayDeque<>();
        for (int file = 0; file < Integer.parseInt(args[0]); file++) {
            StringBuilder text = new StringBuilder();
            for (int line = 2000 + random.nextInt(16_000); line > 0; line--) {
                String entry = String.format("%06d user-%d asked for page %d", line, (int) Math.pow(400_000, random.nextDouble()), file);
                counts.merge(entry.split(" ")[1], 1, Integer::sum);
                text.append(entry).append('\n');
            }
            ByteArrayOutputStream packed = new ByteArrayOutputStream();
            Deflater deflater = new Deflater(Deflater.BEST_SPEED);
            try (DeflaterOutputStream stream = new DeflaterOutputStream(packed, deflater)) {
                stream.write(text.toString().getBytes());
            }
            deflater.end();
            files.add(packed.toByteArray());
            if (files.size() > 120) files.poll();
        }
        System.out.println(counts.size() + " users");
    }
}
