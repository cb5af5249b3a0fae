#include "tests/support/checks.h"

#include "engine/model/byte_text.h"

template <>
char* QTest::toString(const std::string& t) {
    return qstrdup(rowscope::readableBytes(t, rowscope::Lines::Many).c_str());
}

namespace rowscope {

std::string unlessRefused(const std::function<void()>& call, ErrorKind kind, std::string_view words) {
    try {
        call();
    } catch (const Error& error) {
        if (error.kind() == kind && std::string_view(error.what()).find(words) != std::string_view::npos) return {};
        return fmt::format("error of kind {}: {}", static_cast<int>(error.kind()), error.what());
    }
    return "no error";
}

} // namespace rowscope
