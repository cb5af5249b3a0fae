#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace rowscope {

struct FieldCondition {
    enum class Kind { Equals, Range, StartsWith, EndsWith };

    std::string field;
    Kind kind = Kind::Equals;
    std::string value; // a range's first value, or empty for none
    std::string before; // the first value past a range, or empty for none

    bool operator==(const FieldCondition&) const = default;
};

// A read as an application would put it: by the fields of its records, not by key. Values are text, as in a file.
struct FieldQuery {
    struct Newest {
        std::string field;
        std::uint64_t count = 1;

        bool operator==(const Newest&) const = default;
    };

    std::vector<FieldCondition> conditions; // all must hold; one at most for a field
    std::optional<Newest> newest;

    // "meter = M-000012, newest 48 by time"
    std::string text() const;
    bool operator==(const FieldQuery&) const = default;
};

} // namespace rowscope
