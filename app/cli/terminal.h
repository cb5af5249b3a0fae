#pragma once

#include "engine/model/progress.h"

#include <chrono>
#include <string>
#include <string_view>

namespace rowscope {

// To standard output. Throws if the text does not arrive.
void writeResult(std::string_view text);
bool resultsGoToTerminal();

// A line each, to standard error.
void writeNote(std::string_view text) noexcept;
void writeError(std::string_view text) noexcept;

// Progress on standard error, if that is a terminal and the work takes a while. It wipes itself when destroyed.
class ProgressLine {
public:
    ProgressLine();
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;
    ~ProgressLine();

    // It must not outlive this line.
    Progress step(std::string label);

private:
    void show(std::string_view label, std::uint64_t done, std::uint64_t total);

    std::chrono::steady_clock::time_point m_nextUpdate;
    bool m_shown = false;
};

} // namespace rowscope
