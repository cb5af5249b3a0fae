#pragma once

#include "engine/model/filter_tree.h"

#include <memory>

namespace rowscope {

// Looks for a comparison's substring or regular expression, as Java would. One thread at a time.
class TextPattern {
public:
    // Throws InvalidArgument for what Java would refuse too. It lets pass what only Java may understand.
    static void check(const Comparison& comparison);

    // Throws InvalidArgument for all that it cannot run.
    explicit TextPattern(const Comparison& comparison);
    ~TextPattern();

    // Bytes that are not UTF-8 are read as U+FFFD. Throws rather than backtrack without end.
    bool isFoundIn(BytesView bytes);

private:
    struct Compiled;
    std::unique_ptr<Compiled> m_compiled;
};

} // namespace rowscope
