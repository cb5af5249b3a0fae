#include "tests/connectors/contract/contract.h"

namespace rowscope {

std::unique_ptr<Contract> filtersContract(Connection& connection) {
    return std::make_unique<Contract>(connection);
}

} // namespace rowscope
