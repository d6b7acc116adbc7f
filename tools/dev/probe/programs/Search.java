import java.util.SplittableRandom;
import org.apache.lucene.analysis.standard.StandardAnalyzer;
import org.apache.lucene.document.Document;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.PrefixQuery;
import org.apache.lucene.store.ByteBuffersDirectory;

/** Lucene indexing into memory and answering queries: buffers that are flushed, segments that merge, and an index that grows. */
public class Search {
    static volatile Object sink;

    static String word(SplittableRandom random) {
        return Long.toString((long) Math.exp(7 + 7 * random.nextDouble()), 36);
    }

    static Document document(SplittableRandom random) {
        StringBuilder text = new StringBuilder();
        for (int words = 20 + random.nextInt(100); words > 0; words--) text.append(word(random)).append(' ');
        Document document = new Document();
        document.add(new TextField("text", text.toString(), Field.Store.YES));
        return document;
    }

    public static void main(String[] args) throws Exception {
        SplittableRandom random = new SplittableRandom(1);
        try (IndexWriter index = new IndexWriter(new ByteBuffersDirectory(), new IndexWriterConfig(new StandardAnalyzer()))) {
            for (int batch = 0; batch < Integer.parseInt(args[0]); batch++) {
                for (int i = 0; i < 1500; i++) index.addDocument(document(random));
                try (DirectoryReader reader = DirectoryReader.open(index)) {
                    IndexSearcher searcher = new IndexSearcher(reader);
                    for (int i = 0; i < 150; i++) sink = searcher.search(new PrefixQuery(new Term("text", word(random))), 500);
                }
            }
        }
    }
}
