#include "app/cli/terminal.h"

#include "engine/model/error.h"

#include <unistd.h>

#include <cstdio>
#include <system_error>

namespace rowscope {
namespace {

using namespace std::literals;

constexpr std::string_view wipeLine = "\r\x1B[K";

bool put(std::FILE* stream, std::string_view text) noexcept {
    return std::fwrite(text.data(), 1, text.size(), stream) == text.size() && std::fflush(stream) == 0;
}

void putLine(std::string_view lead, std::string_view text) noexcept {
    if (isatty(STDERR_FILENO)) put(stderr, wipeLine); // progress may be showing
    for (const std::string_view part : {lead, text, "\n"sv}) put(stderr, part);
}

} // namespace

void writeResult(std::string_view text) {
    if (!put(stdout, text))
        fail(ErrorKind::Io, "Cannot write to standard output: {}.", std::generic_category().message(errno));
}

bool resultsGoToTerminal() {
    return isatty(STDOUT_FILENO);
}

void writeNote(std::string_view text) noexcept {
    putLine("", text);
}

void writeError(std::string_view text) noexcept {
    putLine("rowscope-cli: ", text);
}

ProgressLine::ProgressLine() : m_nextUpdate(std::chrono::steady_clock::now() + 500ms) {}

ProgressLine::~ProgressLine() {
    if (m_shown) put(stderr, wipeLine);
}

Progress ProgressLine::step(std::string label) {
    if (!isatty(STDERR_FILENO)) return {};
    return [this, label = std::move(label)](std::uint64_t done, std::uint64_t total) { show(label, done, total); };
}

void ProgressLine::show(std::string_view label, std::uint64_t done, std::uint64_t total) {
    const auto now = std::chrono::steady_clock::now();
    if (now < m_nextUpdate) return;
    m_nextUpdate = now + 100ms;
    m_shown = true;
    put(stderr, fmt::format("{}{}: {}", wipeLine, label,
                            total > 0 ? fmt::format("{}%", 100 * done / total) : fmt::format("{} so far", done)));
}

} // namespace rowscope
