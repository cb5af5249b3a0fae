import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HexFormat;

/** Reads "package method argument..." lines, where a text is an x and its hex, and prints each result in hex. */
public final class CallKeyCode {
    public static void main(String[] unused) throws Exception {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.US_ASCII));
        StringBuilder output = new StringBuilder();
        for (String line = input.readLine(); line != null; line = input.readLine()) {
            String[] words = line.split(" ");
            Method method = Arrays.stream(Class.forName(words[0] + ".RowKeys").getMethods())
                .filter(each -> each.getName().equals(words[1])).findFirst().orElseThrow();
            Object[] arguments = Arrays.stream(words).skip(2).map(CallKeyCode::argument).toArray();
            try {
                output.append(HexFormat.of().formatHex((byte[]) method.invoke(null, arguments))).append('\n');
            } catch (InvocationTargetException refusal) {
                output.append("refused\n");
            }
        }
        System.out.print(output);
    }

    private static Object argument(String word) {
        if (!word.startsWith("x")) return Long.parseLong(word);
        return new String(HexFormat.of().parseHex(word.substring(1)), StandardCharsets.UTF_8);
    }
}
