#pragma once

#include "engine/model/error.h"

#include <QtTest/qtestcase.h>

#include <functional>

namespace QTest {

// So that a failed QCOMPARE shows bytes.
template <>
char* toString(const std::string& t);

} // namespace QTest

namespace rowscope {

// Empty if `call` throws an Error of that kind with `words` in its message; otherwise what happened instead.
std::string unlessRefused(const std::function<void()>& call, ErrorKind kind, std::string_view words);

} // namespace rowscope

#define VERIFY_REFUSED(statement, kind, words)                                                                         \
    QCOMPARE(rowscope::unlessRefused([&] { statement; }, rowscope::ErrorKind::kind, words), std::string())
