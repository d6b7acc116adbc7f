import org.mozilla.javascript.Context;
import org.mozilla.javascript.Scriptable;

/** Rhino compiling a new script for every job, and keeping the last results: class loading beside medium-lived objects. */
public class Scripts {
    static final String JOB = """
        var rows = [];
        for (var i = 0; i < 3000; i++) rows.push({id: i, name: 'user ' + (i * %d %% 977), tags: ['a' + i %% 7, 'b' + i %% 5]});
        var byName = {};
        rows.forEach(function (row) { (byName[row.name] = byName[row.name] || []).push(row.tags.join('/')); });
        results[%d] = JSON.parse(JSON.stringify(byName));""";

    public static void main(String[] args) {
        try (Context context = Context.enter()) {
            Scriptable scope = context.initStandardObjects();
            context.evaluateString(scope, "var results = [];", "start", 1, null);
            for (int job = 0; job < Integer.parseInt(args[0]); job++) {
                context.evaluateString(scope, JOB.formatted(job + 1, job % 90), "job" + job, 1, null);
            }
        }
    }
}
