#include "app/monitor/load_slice.h"

#include "engine/model/error.h"

#include <zstd.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <memory>

namespace rowscope {
namespace {

constexpr std::size_t cellsOfASlice = 8192;
constexpr std::size_t tellingTables = 512; // keep their hottest regions, whatever is left for them
constexpr std::size_t keyBytesPerCell = 32;
constexpr std::size_t largestSlice = 256 << 20;

// The busiest tables are served first, and then the largest.
void shareOutCells(LoadSlice& slice) {
    struct Claim {
        std::uint64_t requests = 0;
        std::uint64_t regions = 0;
        LoadColumn* column = nullptr;
    };
    std::vector<Claim> claims;
    for (auto& [name, column] : slice) {
        Claim& claim = claims.emplace_back(Claim{0, 0, &column});
        for (const LoadCell& cell : column.cells) {
            claim.requests += cell.reads + cell.writes;
            claim.regions += cell.regions;
        }
    }
    std::ranges::sort(claims, std::greater(), [](const Claim& each) { return std::pair(each.requests, each.regions); });
    std::size_t left = cellsOfASlice;
    for (std::size_t rank = 0; rank < claims.size(); ++rank) {
        const bool isTelling = rank < tellingTables || claims[rank].regions > mostCellsOfATable;
        LoadColumn& column = *claims[rank].column;
        pool(column, std::clamp(left / 16, isTelling ? fewestTellingCells : 1, mostCellsOfATable));
        for (const LoadCell& cell : column.cells) left -= std::min(left, 1 + (cell.start.size() / keyBytesPerCell));
    }
}

void putNumber(Bytes& out, std::uint64_t number) {
    for (; number >= 0x80; number >>= 7) out += static_cast<char>(number | 0x80);
    out += static_cast<char>(number);
}

void putText(Bytes& out, BytesView text) {
    putNumber(out, text.size());
    out += text;
}

Bytes encoded(const LoadColumn& column) {
    Bytes out;
    for (const Timestamp time : {column.times.from, column.times.to, column.sampled}) putNumber(out, time);
    for (const LoadCell& cell : column.cells) {
        putText(out, cell.start);
        putText(out, cell.server);
        for (const std::uint64_t count : {cell.regions, cell.reads, cell.writes}) putNumber(out, count);
        for (const double amount : cell.amounts)
            putNumber(out, std::bit_cast<std::uint32_t>(static_cast<float>(amount)));
    }
    return out;
}

void expectSound(bool isSound) {
    if (!isSound) fail(ErrorKind::Corruption, "a slice cannot be decoded");
}

std::uint64_t takeNumber(BytesView& in) {
    std::uint64_t number = 0;
    for (int shift = 0;; shift += 7) {
        expectSound(!in.empty() && shift < 64);
        const std::uint64_t byte = static_cast<unsigned char>(in.front());
        in.remove_prefix(1);
        number |= (byte & 0x7F) << shift;
        if (byte < 0x80) return number;
    }
}

BytesView takeText(BytesView& in) {
    const std::uint64_t size = takeNumber(in);
    expectSound(size <= in.size());
    const BytesView text = in.substr(0, size);
    in.remove_prefix(size);
    return text;
}

LoadColumn decoded(BytesView in) {
    LoadColumn column;
    for (Timestamp* time : {&column.times.from, &column.times.to, &column.sampled}) *time = takeNumber(in);
    while (!in.empty()) {
        LoadCell cell{Bytes(takeText(in)), std::string(takeText(in)), takeNumber(in), takeNumber(in), takeNumber(in)};
        for (double& amount : cell.amounts) {
            amount = std::bit_cast<float>(static_cast<std::uint32_t>(takeNumber(in)));
            expectSound(std::isfinite(amount) && amount >= 0);
        }
        expectSound(column.cells.empty() ? cell.start.empty() : cell.start > column.cells.back().start);
        column.cells.push_back(std::move(cell));
    }
    expectSound(!column.cells.empty() && column.sampled > 0);
    return column;
}

} // namespace

LoadSlice sliceOf(const LoadSnapshot& snapshot) {
    LoadSlice slice;
    for (const TableLoad& table : snapshot.tables)
        slice[table.name.text()] = loadColumnOf(table, {snapshot.from, snapshot.to});
    shareOutCells(slice);
    return slice;
}

LoadSlice mergedSlice(std::vector<LoadSlice> slices) {
    std::map<std::string_view, std::vector<LoadColumn>> tables;
    for (LoadSlice& slice : slices) {
        for (auto& [name, column] : slice) tables[name].push_back(std::move(column));
    }
    LoadSlice merged;
    for (const auto& [name, columns] : tables) merged.emplace(name, mergedColumn(columns));
    shareOutCells(merged);
    return merged;
}

Bytes packSlice(const LoadSlice& slice) {
    Bytes plain;
    for (const auto& [name, column] : slice) {
        putText(plain, name);
        putText(plain, encoded(column));
    }
    const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
    Bytes packed(ZSTD_compressBound(plain.size()), '\0');
    const std::size_t size = ZSTD_compress2(context.get(), packed.data(), packed.size(), plain.data(), plain.size());
    if (ZSTD_isError(size)) fail(ErrorKind::Internal, "{}", ZSTD_getErrorName(size));
    packed.resize(size);
    return packed;
}

LoadSlice unpackSlice(BytesView packed, std::optional<std::string_view> onlyTable) {
    const std::uint64_t size = ZSTD_getFrameContentSize(packed.data(), packed.size());
    expectSound(size <= largestSlice);
    Bytes plain(size, '\0');
    expectSound(ZSTD_decompress(plain.data(), size, packed.data(), packed.size()) == size);
    LoadSlice slice;
    for (BytesView in = plain; !in.empty();) {
        const BytesView name = takeText(in);
        const BytesView column = takeText(in);
        if (!onlyTable || name == *onlyTable) slice.emplace(name, decoded(column));
    }
    return slice;
}

} // namespace rowscope
