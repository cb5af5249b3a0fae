#pragma once

#include <cstdint>
#include <functional>

namespace rowscope {

// Told how far a long call has come, on the thread that makes the call. A total of 0 is unknown. May be empty.
using Progress = std::function<void(std::uint64_t done, std::uint64_t total)>;

inline void report(const Progress& progress, std::uint64_t done, std::uint64_t total) {
    if (progress) progress(done, total);
}

} // namespace rowscope
