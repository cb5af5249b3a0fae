#pragma once

#include "engine/model/clock.h"

#include <string>
#include <string_view>

namespace rowscope {

enum class TimeStyle { Utc, Local, Raw };

enum class TimeUnit { Seconds, Milliseconds };

// "2026-03-14 22:00:03.551 UTC", "2026-03-15 07:00:03.551 +09:00" or the number. A time outside the years 1 to 9999
// is always the number.
std::string formatTime(std::int64_t time, TimeStyle style, TimeUnit unit = TimeUnit::Milliseconds);

// Takes a number, or year-month-day with an optional time and zone. A time without a zone is read in `style`'s.
std::int64_t parseTime(std::string_view text, TimeStyle style, TimeUnit unit = TimeUnit::Milliseconds);

} // namespace rowscope
