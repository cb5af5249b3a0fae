#pragma once

#include "engine/model/clock.h"

#include <memory>
#include <optional>
#include <string>
#include <string_view>

// A field's text as a number or a time, in the spellings that files have.
namespace rowscope {

// Also takes "15562.0", which is how a data frame saves a column of whole numbers that has gaps.
std::optional<std::int64_t> wholeNumberOf(std::string_view text);

enum class DateOrder { Unknown, DayFirst, MonthFirst };

// What a time's own text can leave open.
struct TimeSpelling {
    std::string zone = "UTC"; // or such as "Asia/Tokyo", "+09:00", and "localtime" for this computer's
    DateOrder dateOrder = DateOrder::Unknown; // of 03/04/2026

    bool operator==(const TimeSpelling&) const = default;
};

// Cheap to copy, and thread-safe.
class TimeReader {
public:
    // Throws if there is no such zone.
    explicit TimeReader(const TimeSpelling& spelling = {});

    // Epoch milliseconds. None if the text is no time, or could be two.
    std::optional<Timestamp> tryRead(std::string_view text) const;
    // Throws instead, naming the cause.
    Timestamp read(std::string_view text) const;

private:
    struct Zone;

    std::shared_ptr<const Zone> m_zone; // null for UTC
    DateOrder m_dateOrder;
};

} // namespace rowscope
