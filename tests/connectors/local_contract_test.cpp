#include "connectors/open/open_connection.h"
#include "tests/connectors/contract/contract.h"
#include "tests/connectors/support/scratch_folder.h"

#include <QCoreApplication>

int main(int argc, char** argv) {
    using namespace rowscope;
    const QCoreApplication application(argc, argv);
    const ScratchFolder folder;
    const std::unique_ptr<Connection> connection = openConnection({folder / "store"}, Access::ReadWrite);
    return runContract(*connection, QCoreApplication::arguments()) == 0 ? 0 : 1;
}
