import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;

/**
 * Loads classes at a steady rate and keeps them, for checking metadata collections on a real JVM.
 *
 * <p>Usage: java -Xlog:gc*:gc.log -cp DIR LoadClasses [LOADERS]
 */
public final class LoadClasses {
  private static final int GARBAGE_ARRAYS_PER_LOADER = 100;
  private static volatile Object sink;

  private LoadClasses() {}

  public static void main(String[] args) throws InterruptedException {
    int loaders = args.length > 0 ? Integer.parseInt(args[0]) : 8000;
    List<Object> kept = new ArrayList<>();
    for (int i = 0; i < loaders; i++) {
      // Each loader gets a proxy class of its own.
      ClassLoader loader = new ClassLoader() {};
      kept.add(Proxy.newProxyInstance(loader, new Class<?>[] {List.class}, (proxy, method, values) -> null));
      for (int j = 0; j < GARBAGE_ARRAYS_PER_LOADER; j++) {
        sink = new byte[1024];
      }
      Thread.sleep(1);
    }
    System.out.println("classes=" + kept.size());
  }
}
