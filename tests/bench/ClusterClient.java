import java.util.ArrayList;
import java.util.List;
import java.util.Scanner;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.*;
import org.apache.hadoop.hbase.util.Bytes;

/** HBase's side of the cluster benchmark: the work and the answers of cluster_client.cpp. */
public class ClusterClient {
    private static final byte[] FAMILY = {'d'};

    public static void main(String[] arguments) throws Exception {
        try (Connection connection = ConnectionFactory.createConnection()) {
            for (Scanner input = new Scanner(System.in); input.hasNext();) {
                String work = input.next();
                try (Table table = connection.getTable(TableName.valueOf(input.next()))) {
                    int rows = input.nextInt();
                    long start = System.nanoTime();
                    long bytes = switch (work) {
                        case "put" -> put(table, rows);
                        case "get" -> get(table, rows);
                        default -> scan(table);
                    };
                    System.out.println((System.nanoTime() - start) + " " + bytes);
                }
            }
        }
    }

    private static byte[] rowKey(long number) {
        return Bytes.toBytes(number * 0x9E3779B97F4A7C15L);
    }

    private static long put(Table table, int rows) throws Exception {
        List<Put> batch = new ArrayList<>();
        long bytes = 0;
        for (int row = 0; row < rows; ++row) {
            Put put = new Put(rowKey(row));
            for (int column = 0; column < 10; ++column) {
                byte[] value = rowKey(row + column);
                put.addColumn(FAMILY, new byte[] {'c', (byte) ('0' + column)}, value);
                bytes += value.length;
            }
            batch.add(put);
            if (batch.size() == 1000) {
                table.put(batch);
                batch.clear();
            }
        }
        return bytes;
    }

    private static long get(Table table, int rows) throws Exception {
        long bytes = 0;
        for (int row = 0; row < rows; ++row) bytes += valueBytes(table.get(new Get(rowKey(row))));
        return bytes;
    }

    private static long scan(Table table) throws Exception {
        long bytes = 0;
        try (ResultScanner scanner = table.getScanner(new Scan().setCacheBlocks(false))) {
            for (Result row : scanner) bytes += valueBytes(row);
        }
        return bytes;
    }

    private static long valueBytes(Result row) {
        long bytes = 0;
        for (Cell cell : row.rawCells()) bytes += cell.getValueLength();
        return bytes;
    }
}
