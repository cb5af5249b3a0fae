#include "app/monitor/load_column.h"

#include <algorithm>
#include <unordered_map>
#include <utility>

namespace rowscope {
namespace {

// Columns laid over each other: the bands between all their bounds.
class ColumnOverlay {
public:
    explicit ColumnOverlay(std::span<const LoadColumn> columns) {
        findBands(columns);
        weighBands(columns);
    }

    const std::vector<BytesView>& keys() const { return m_keys; }
    // About how many regions lie before a band, which may be the one past the last.
    const std::vector<std::uint64_t>& edges() const { return m_edges; }
    // The first band of each of that column's cells, and then the number of bands.
    const std::vector<std::uint32_t>& bandsOf(std::size_t column) const { return m_bands[column]; }

private:
    void findBands(std::span<const LoadColumn> columns) {
        std::unordered_map<BytesView, std::uint32_t> bands;
        for (const LoadColumn& column : columns) {
            for (const LoadCell& cell : column.cells) {
                if (bands.try_emplace(cell.start).second) m_keys.emplace_back(cell.start);
            }
        }
        std::ranges::sort(m_keys);
        for (std::size_t band = 0; band < m_keys.size(); ++band) bands[m_keys[band]] = band;
        for (const LoadColumn& column : columns) {
            std::vector<std::uint32_t>& own = m_bands.emplace_back(column.cells.size() + 1, m_keys.size());
            for (std::size_t at = 0; at < column.cells.size(); ++at) own[at] = bands[column.cells[at].start];
        }
    }

    // Each bound has its place in the last column that knows it. That is exact until regions split or merge, and then
    // a cell that is one band still says how many it holds.
    void weighBands(std::span<const LoadColumn> columns) {
        std::vector<std::int64_t> places(m_keys.size() + 1);
        std::vector<std::int64_t> known(m_keys.size(), -1);
        for (std::size_t column = 0; column < columns.size(); ++column) {
            const std::vector<std::uint32_t>& bands = m_bands[column];
            for (std::size_t at = 0; at + 1 < bands.size(); ++at) {
                const auto regions = static_cast<std::int64_t>(columns[column].cells[at].regions);
                places[bands[at + 1]] = places[bands[at]] + regions;
                if (bands[at + 1] == bands[at] + 1) known[bands[at]] = regions;
            }
        }
        m_edges.assign(places.size(), 0);
        for (std::size_t band = 0; band < known.size(); ++band) {
            const std::int64_t regions = known[band] >= 0 ? known[band] : places[band + 1] - places[band];
            m_edges[band + 1] = m_edges[band] + std::max<std::int64_t>(regions, 1);
        }
    }

    std::vector<BytesView> m_keys;
    std::vector<std::uint64_t> m_edges;
    std::vector<std::vector<std::uint32_t>> m_bands;
};

// Shares a cell out by regions. `edges` bound the bands of `into`.
void spread(const LoadCell& cell, double timeShare, std::span<const std::uint64_t> edges, std::span<LoadCell> into) {
    const std::uint64_t whole = edges.back() - edges.front();
    // Rounding the running sum, not each part, loses no request.
    const auto upTo = [&](std::uint64_t count, std::size_t band) {
        const std::uint64_t part = edges[band] - edges.front();
        return (count / whole * part) + (count % whole * part / whole);
    };
    for (std::size_t band = 0; band < into.size(); ++band) {
        LoadCell& piece = into[band];
        const std::uint64_t regions = edges[band + 1] - edges[band];
        piece.reads += upTo(cell.reads, band + 1) - upTo(cell.reads, band);
        piece.writes += upTo(cell.writes, band + 1) - upTo(cell.writes, band);
        const double share = timeShare * static_cast<double>(regions) / static_cast<double>(whole);
        for (std::size_t metric = 0; metric < cell.amounts.size(); ++metric)
            piece.amounts[metric] += cell.amounts[metric] * share;
        if (cell.regions == 0) continue;
        if (std::exchange(piece.regions, regions) == 0)
            piece.server = cell.server;
        else if (piece.server != cell.server)
            piece.server.clear();
    }
}

} // namespace

LoadColumn mergedColumn(std::span<const LoadColumn> columns) {
    const ColumnOverlay overlay(columns);
    LoadColumn merged{{columns.front().times.from, columns.back().times.to}};
    for (const LoadColumn& column : columns) merged.sampled += column.sampled;
    merged.cells.reserve(overlay.keys().size());
    for (const BytesView key : overlay.keys()) merged.cells.push_back({Bytes(key)});
    for (std::size_t column = 0; column < columns.size(); ++column) {
        const std::vector<std::uint32_t>& bands = overlay.bandsOf(column);
        const double timeShare = static_cast<double>(columns[column].sampled) / static_cast<double>(merged.sampled);
        for (std::size_t at = 0; at + 1 < bands.size(); ++at) {
            const std::size_t count = bands[at + 1] - bands[at];
            spread(columns[column].cells[at], timeShare, std::span(overlay.edges()).subspan(bands[at], count + 1),
                   std::span(merged.cells).subspan(bands[at], count));
        }
    }
    return merged;
}

HeatPicture pictureOf(std::span<const LoadColumn> columns, LoadMetric metric) {
    HeatPicture picture{metric};
    if (columns.empty()) return picture;
    const ColumnOverlay overlay(columns);
    picture.keys = {overlay.keys().begin(), overlay.keys().end()};
    picture.edges.assign(overlay.edges().begin(), overlay.edges().end());
    std::unordered_map<BytesView, std::uint32_t> servers{{"", 0}};
    const auto index = static_cast<std::size_t>(metric);
    for (std::size_t at = 0; at < columns.size(); ++at) {
        HeatPicture::Moment moment{columns[at].times, columns[at].sampled};
        moment.patches.reserve(columns[at].cells.size());
        for (const LoadCell& cell : columns[at].cells) {
            const auto [server, isNew] = servers.try_emplace(cell.server, servers.size());
            if (isNew) picture.servers.push_back(cell.server);
            moment.patches.push_back({overlay.bandsOf(at)[moment.patches.size()],
                                      static_cast<std::uint32_t>(cell.regions), server->second,
                                      static_cast<float>(cell.perRegion(index))});
            moment.total += cell.amounts[index];
            picture.largest = std::max<double>(picture.largest, moment.patches.back().amount);
        }
        picture.moments.push_back(std::move(moment));
    }
    return picture;
}

} // namespace rowscope
