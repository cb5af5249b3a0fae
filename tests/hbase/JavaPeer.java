import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.util.HexFormat;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.CellUtil;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.*;
import org.apache.hadoop.hbase.util.Bytes;

/** HBase's own client, as the other side of a test. A cell is a line: "row,family,qualifier,time,type,value". */
public class JavaPeer {
    private static final HexFormat HEX = HexFormat.of();

    public static void main(String[] arguments) throws Exception {
        TableName name = TableName.valueOf(arguments[1]);
        try (Connection connection = ConnectionFactory.createConnection();
                Table table = connection.getTable(name);
                Admin admin = connection.getAdmin()) {
            switch (arguments[0]) {
                case "read" -> read(table);
                case "write" -> write(table);
                case "decorate" -> decorate(admin, name);
                case "describe" -> describe(admin.getDescriptor(name));
                default -> throw new IllegalArgumentException(arguments[0]);
            }
        }
    }

    private static void read(Table table) throws Exception {
        for (Result row : table.getScanner(new Scan().readAllVersions().setRaw(true))) {
            for (Cell cell : row.rawCells()) {
                System.out.println(String.join(",", HEX.formatHex(CellUtil.cloneRow(cell)),
                        HEX.formatHex(CellUtil.cloneFamily(cell)), HEX.formatHex(CellUtil.cloneQualifier(cell)),
                        "" + cell.getTimestamp(), "" + cell.getType().getCode(),
                        HEX.formatHex(CellUtil.cloneValue(cell))));
            }
        }
    }

    private static void write(Table table) throws Exception {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
        for (String line; (line = input.readLine()) != null;) {
            String[] parts = line.split(",", -1);
            byte[] row = HEX.parseHex(parts[0]);
            byte[] family = HEX.parseHex(parts[1]);
            byte[] qualifier = HEX.parseHex(parts[2]);
            long time = Long.parseLong(parts[3]);
            switch (parts[4]) {
                case "4" -> table.put(new Put(row).addColumn(family, qualifier, time, HEX.parseHex(parts[5])));
                case "8" -> table.delete(new Delete(row).addColumn(family, qualifier, time));
                case "10" -> table.delete(new Delete(row).addFamilyVersion(family, time));
                case "12" -> table.delete(new Delete(row).addColumns(family, qualifier, time));
                case "14" -> table.delete(new Delete(row).addFamily(family, time));
                default -> throw new IllegalArgumentException(parts[4]);
            }
        }
    }

    /** Gives the table what only other clients put there. */
    private static void decorate(Admin admin, TableName name) throws Exception {
        admin.modifyTable(TableDescriptorBuilder.newBuilder(admin.getDescriptor(name))
                .setCoprocessor("org.apache.hadoop.hbase.coprocessor.MultiRowMutationEndpoint")
                .setValue(Bytes.toBytes("binary"), new byte[] {0, -1})
                .setColumnFamily(ColumnFamilyDescriptorBuilder.newBuilder(Bytes.toBytes("theirs"))
                        .setConfiguration("their.setting", "7").setValue("owner", "them").setScope(1).build())
                .build());
    }

    private static void describe(TableDescriptor schema) {
        ColumnFamilyDescriptor theirs = schema.getColumnFamily(Bytes.toBytes("theirs"));
        System.out.println(schema.hasCoprocessor("org.apache.hadoop.hbase.coprocessor.MultiRowMutationEndpoint")
                + " " + HEX.formatHex(schema.getValue(Bytes.toBytes("binary"))) + " " + theirs.getConfiguration()
                + " " + Bytes.toString(theirs.getValue(Bytes.toBytes("owner"))) + " " + theirs.getScope() + " "
                + theirs.getMaxVersions());
    }
}
