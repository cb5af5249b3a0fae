#include "app/transfer/repeat_finder.h"

#include <algorithm>
#include <filesystem>
#include <queue>

namespace rowscope {

void RepeatFinder::add(BytesView key, std::uint64_t line) {
    if (m_entries.size() == m_keysInMemory) spill();
    m_entries.push_back({{hashBytes(key, 1), hashBytes(key, 2)}, line});
}

std::optional<Repeats> RepeatFinder::find(const StopToken& stop) {
    std::optional<Entry> previous;
    Repeats repeats;
    forEachInOrder([&](const Entry& entry) {
        throwIfStopped(stop);
        if (previous && previous->hash == entry.hash) {
            if (repeats.count == 0 || entry.line < repeats.line) repeats = {entry.line, previous->line, repeats.count};
            ++repeats.count;
        }
        previous = entry;
    });
    return repeats.count > 0 ? std::optional(repeats) : std::nullopt;
}

void RepeatFinder::openFile() {
    // Qt's own choice, given a TMPDIR that does not exist, is the root folder.
    std::error_code error;
    const std::filesystem::path folder = std::filesystem::temp_directory_path(error);
    if (error) fail(ErrorKind::Io, "Cannot use the temporary folder: {}. Set TMPDIR to another.", error.message());
    m_folder = folder.string();
    m_file.setFileTemplate(QString::fromStdString(m_folder + "/rowscope-keys"));
    if (!m_file.open()) failOnDisk();
}

void RepeatFinder::spill() {
    std::ranges::sort(m_entries);
    if (m_runs.empty()) openFile();
    const qint64 size = std::ssize(m_entries) * entryBytes;
    if (m_file.write(reinterpret_cast<const char*>(m_entries.data()), size) != size || !m_file.flush()) failOnDisk();
    const std::uint64_t start = m_runs.empty() ? 0 : m_runs.back().end;
    m_runs.push_back({start, start + m_entries.size()});
    m_entries.clear();
}

std::optional<RepeatFinder::Entry> RepeatFinder::takeFrom(Run& run) {
    if (run.loaded.empty()) {
        if (run.next == run.end) return std::nullopt;
        run.loaded.resize(std::clamp<std::uint64_t>(m_keysInMemory / m_runs.size(), 1, run.end - run.next));
        const qint64 size = std::ssize(run.loaded) * entryBytes;
        if (!m_file.seek(static_cast<qint64>(run.next) * entryBytes) ||
            m_file.read(reinterpret_cast<char*>(run.loaded.data()), size) != size) {
            failOnDisk();
        }
        run.next += run.loaded.size();
        std::ranges::reverse(run.loaded);
    }
    const Entry entry = run.loaded.back();
    run.loaded.pop_back();
    return entry;
}

void RepeatFinder::forEachInOrder(const std::function<void(const Entry&)>& visit) {
    if (m_runs.empty()) {
        std::ranges::sort(m_entries);
        std::ranges::for_each(m_entries, visit);
        return;
    }
    spill();
    using Head = std::pair<Entry, Run*>;
    std::priority_queue<Head, std::vector<Head>, std::greater<>> heads;
    const auto advance = [&](Run& run) {
        if (const std::optional<Entry> entry = takeFrom(run)) heads.emplace(*entry, &run);
    };
    std::ranges::for_each(m_runs, advance);
    while (!heads.empty()) {
        const auto [entry, run] = heads.top();
        heads.pop();
        visit(entry);
        advance(*run);
    }
}

void RepeatFinder::failOnDisk() const {
    fail(ErrorKind::Io, "Cannot sort the file's keys in {}: {}. Make room there, or set TMPDIR to another folder.",
         m_folder, m_file.errorString().toStdString());
}

} // namespace rowscope
