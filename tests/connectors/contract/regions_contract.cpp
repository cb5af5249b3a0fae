#include "tests/connectors/contract/contract.h"

namespace rowscope {
namespace {

class RegionsContract : public Contract {
    Q_OBJECT

public:
    using Contract::Contract;

private:
    std::vector<RegionInfo> regions(const TestTable& table) { return connection().regions(table.name(), {}, {}); }

private slots:
    void requestsAreCountedByRegion() {
        const TestTable table = create({{"f"}}, {"m"});
        for (const char* row : {"a", "b", "c", "x"}) table.put(row, "f:q", "v");
        QCOMPARE(table.rows(), "a b c x");
        QCOMPARE(table.get("y"), "");
        QCOMPARE(regions(table)[0].writeRequests, 3U);
        QCOMPARE(regions(table)[0].readRequests, 3U);
        QCOMPARE(regions(table)[1].writeRequests, 1U);
        QCOMPARE(regions(table)[1].readRequests, 2U);
    }
};

} // namespace

std::unique_ptr<Contract> regionsContract(Connection& connection) {
    return std::make_unique<RegionsContract>(connection);
}

} // namespace rowscope

#include "regions_contract.moc"
