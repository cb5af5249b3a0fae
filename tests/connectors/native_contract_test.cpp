#include "connectors/open/open_connection.h"
#include "tests/connectors/contract/contract.h"
#include "tests/hbase/test_cluster.h"

#include <QCoreApplication>

int main(int argc, char** argv) try {
    using namespace rowscope;
    const QCoreApplication application(argc, argv);
    const auto connection = openConnection({.cluster = TestCluster::running().address()}, Access::ReadWrite);
    return runContract(*connection, QCoreApplication::arguments()) == 0 ? 0 : 1;
} catch (const std::exception& error) {
    qCritical("%s", error.what());
    return 1;
}
