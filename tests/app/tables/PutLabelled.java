import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.ConnectionFactory;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.security.visibility.CellVisibility;
import org.apache.hadoop.hbase.security.visibility.VisibilityClient;
import org.apache.hadoop.hbase.util.Bytes;

// Arguments: table, row, family, qualifier and value. Puts that cell with the label "secret", as Rowscope cannot.
public class PutLabelled {
    public static void main(String[] args) throws Throwable {
        try (Connection connection = ConnectionFactory.createConnection()) {
            VisibilityClient.addLabel(connection, "secret");
            Put put = new Put(Bytes.toBytes(args[1]));
            put.addColumn(Bytes.toBytes(args[2]), Bytes.toBytes(args[3]), Bytes.toBytes(args[4]));
            put.setCellVisibility(new CellVisibility("secret"));
            connection.getTable(TableName.valueOf(args[0])).put(put);
        }
    }
}
