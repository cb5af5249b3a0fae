import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.TreeSet;
import org.apache.hadoop.hbase.filter.ParseFilter;
import org.apache.hadoop.hbase.shaded.protobuf.ProtobufUtil;

// Prints the names of the filters that HBase parses, then the message that it sends for each line of the input.
public class EncodeFilters {
    public static void main(String[] arguments) throws Exception {
        ParseFilter parser = new ParseFilter();
        System.out.println(String.join(" ", new TreeSet<>(parser.getSupportedFilters())));
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String line; (line = input.readLine()) != null;) {
            byte[] message = ProtobufUtil.toFilter(parser.parseFilterString(line)).toByteArray();
            System.out.println(HexFormat.of().formatHex(message));
        }
    }
}
