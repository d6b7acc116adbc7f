import java.io.StringReader;
import java.io.StringWriter;
import java.util.SplittableRandom;
import javax.xml.transform.Templates;
import javax.xml.transform.TransformerException;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.stream.StreamResult;
import javax.xml.transform.stream.StreamSource;

/** Two threads that turn XML catalogues into sorted tables: hardly any live set, and a few megabytes in flight. */
public class Transform {
    static final String SHEET = """
        <xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
          <xsl:template match="/"><table><xsl:for-each select="//item"><xsl:sort select="price" data-type="number"/>
            <tr><td><xsl:value-of select="concat(@id, ': ', translate(name, 'aeiou', 'AEIOU'))"/></td>
            <td><xsl:value-of select="price * 1.2"/></td></tr></xsl:for-each></table></xsl:template>
        </xsl:stylesheet>""";
    static volatile Object sink;

    static String catalogue(SplittableRandom random) {
        StringBuilder text = new StringBuilder("<items>");
        for (int item = (int) Math.exp(5 + 4 * random.nextDouble()); item > 0; item--) {
            text.append("<item id='" + item + "'><name>article number " + random.nextInt(1_000_000) + "</name><price>"
                + random.nextInt(10_000) + "</price></item>");
        }
        return text.append("</items>").toString();
    }

    static void serve(Templates sheet, int seed, int catalogues) {
        SplittableRandom random = new SplittableRandom(seed);
        try {
            for (int i = 0; i < catalogues; i++) {
                StringWriter table = new StringWriter();
                sheet.newTransformer().transform(new StreamSource(new StringReader(catalogue(random))), new StreamResult(table));
                sink = table.toString();
            }
        } catch (TransformerException failure) {
            throw new IllegalStateException(failure);
        }
    }

    public static void main(String[] args) throws Exception {
        int catalogues = Integer.parseInt(args[0]);
        Templates sheet = TransformerFactory.newInstance().newTemplates(new StreamSource(new StringReader(SHEET)));
        Thread other = new Thread(() -> serve(sheet, 2, catalogues));
        other.start();
        serve(sheet, 1, catalogues);
        other.join();
    }
}
