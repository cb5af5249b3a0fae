#pragma once

#include "app/monitor/load_snapshot.h"
#include "engine/model/error.h"
#include "engine/model/heat_picture.h"

#include <filesystem>
#include <memory>

namespace rowscope {

// The load of one target's tables over the last five weeks, in SQLite. Thread-safe, and several processes may record
// at once. It touches no file until it is used, and makes none until it records. Failures throw Error.
class LoadHistory {
public:
    static constexpr Timestamp keptTime = Timestamp{35} * 24 * 3'600'000;

    LoadHistory(const std::filesystem::path& workspaceFolder, const std::string& target,
                std::int64_t mostBytes = 256 << 20);
    ~LoadHistory();

    const std::filesystem::path& path() const;

    // Also thins what has aged. It leaves out a sample that overlaps one already recorded.
    void record(const LoadSnapshot& snapshot);

    // When the last sample that began before `time` ended.
    std::optional<Timestamp> lastSampleBefore(Timestamp time);
    // Both take in whole the intervals that reach into `times`. Rates are over the time that was sampled.
    Traffic totals(const TableName& table, TimeRange times);
    HeatPicture picture(const TableName& table, TimeRange times, LoadMetric metric, const StopToken& stop = {});

private:
    class File;

    std::unique_ptr<File> m_file;
};

} // namespace rowscope
