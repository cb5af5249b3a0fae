#pragma once

#include <memory>

class QApplication;

namespace rowscope {

// `argc` must outlive the result.
std::unique_ptr<QApplication> makeApplication(int& argc, char** argv);

} // namespace rowscope
