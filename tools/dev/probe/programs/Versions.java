import java.util.SplittableRandom;

/** Updates to an immutable search tree whose recent versions are kept: small objects with lifetimes of every length, and no stores. */
public class Versions {
    record Node(int key, String value, Node left, Node right) {}

    static Node put(Node node, int key, String value) {
        if (node == null) return new Node(key, value, null, null);
        if (key < node.key()) return new Node(node.key(), node.value(), put(node.left(), key, value), node.right());
        if (key > node.key()) return new Node(node.key(), node.value(), node.left(), put(node.right(), key, value));
        return new Node(key, value, node.left(), node.right());
    }

    public static void main(String[] args) {
        SplittableRandom random = new SplittableRandom(1);
        Node[] versions = new Node[64];
        Node root = null;
        for (int update = 0; update < Integer.parseInt(args[0]); update++) {
            int key = (int) (400_000 * Math.pow(random.nextDouble(), 3));
            root = put(root, key * 0x9E3779B1, "value " + update);
            if (update % 100 == 0) versions[update / 100 % versions.length] = root;
        }
    }
}
