#include "tests/connectors/contract/contract.h"

namespace rowscope {

std::unique_ptr<Contract> regionsContract(Connection& connection) {
    return std::make_unique<Contract>(connection);
}

} // namespace rowscope
