#pragma once

#include "engine/model/bytes.h"
#include "engine/model/error.h"

#include <QTemporaryFile>

#include <array>
#include <functional>
#include <vector>

namespace rowscope {

struct Repeats {
    // The first line that repeats a key, and the line that had it before.
    std::uint64_t line = 0;
    std::uint64_t earlierLine = 0;
    std::uint64_t count = 0; // of all lines that repeat one
};

// Finds lines that share a key, in bounded memory: the keys' hashes go to a temporary file in sorted runs, which are
// then merged. A hash has 128 bits, so equal hashes are taken for equal keys.
class RepeatFinder {
public:
    explicit RepeatFinder(std::size_t keysInMemory = 131'072) : m_keysInMemory(keysInMemory) {}

    void add(BytesView key, std::uint64_t line);
    // Call once, after the last add.
    std::optional<Repeats> find(const StopToken& stop);

private:
    struct Entry {
        std::array<std::uint64_t, 2> hash;
        std::uint64_t line;

        auto operator<=>(const Entry&) const = default;
    };

    static constexpr qint64 entryBytes = sizeof(Entry);

    struct Run {
        std::uint64_t next = 0; // counted in entries from the start of the file
        std::uint64_t end = 0;
        std::vector<Entry> loaded; // the smallest last
    };

    void openFile();
    void spill();
    std::optional<Entry> takeFrom(Run& run);
    void forEachInOrder(const std::function<void(const Entry&)>& visit);
    [[noreturn]] void failOnDisk() const;

    std::size_t m_keysInMemory;
    std::vector<Entry> m_entries;
    std::vector<Run> m_runs;
    std::string m_folder;
    QTemporaryFile m_file;
};

} // namespace rowscope
