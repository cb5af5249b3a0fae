import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.util.Arrays;
import java.util.stream.Collectors;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptorBuilder;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.ConnectionFactory;
import org.apache.hadoop.hbase.client.TableDescriptor;
import org.apache.hadoop.hbase.client.TableDescriptorBuilder;
import org.apache.hadoop.hbase.util.Bytes;
import org.apache.hadoop.hbase.util.RegionSplitter;

// Reads lines of method, regions, first key and last key, with tabs between, and answers each with HBase's split keys
// or "refused". A line with a fifth field also has HBase create a table of that name.
public class HBaseSplits {
    public static void main(String[] args) throws Exception {
        try (Connection connection = ConnectionFactory.createConnection(); Admin admin = connection.getAdmin()) {
            BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
            for (String line; (line = input.readLine()) != null;) {
                try {
                    System.out.println(Arrays.stream(answer(line.split("\t", -1), admin))
                        .map(Bytes::toStringBinary).collect(Collectors.joining("\t")));
                } catch (IllegalArgumentException | IllegalStateException refusal) {
                    System.out.println("refused");
                }
            }
        }
    }

    static byte[][] answer(String[] call, Admin admin) throws Exception {
        int regions = Integer.parseInt(call[1]);
        TableDescriptor table = call.length < 5 ? null : TableDescriptorBuilder.newBuilder(TableName.valueOf(call[4]))
            .setColumnFamily(ColumnFamilyDescriptorBuilder.of("f")).build();
        if (call[0].equals("bytes")) {
            byte[] first = Bytes.toBytesBinary(call[2]);
            byte[] last = Bytes.toBytesBinary(call[3]);
            if (table != null) admin.createTable(table, first, last, regions);
            // The tables show that this is what createTable does.
            return regions == 3 ? new byte[][] {first, last} : Bytes.split(first, last, regions - 3);
        }
        RegionSplitter.SplitAlgorithm algorithm = call[0].equals("hex") ? new RegionSplitter.HexStringSplit()
            : call[0].equals("decimal") ? new RegionSplitter.DecimalStringSplit() : new RegionSplitter.UniformSplit();
        if (!call[2].isEmpty()) algorithm.setFirstRow(call[2]);
        if (!call[3].isEmpty()) algorithm.setLastRow(call[3]);
        byte[][] keys = algorithm.split(regions);
        if (table != null) admin.createTable(table, keys);
        return keys;
    }
}
