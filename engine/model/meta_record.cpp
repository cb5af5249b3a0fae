#include "engine/model/meta_record.h"

#include "engine/model/byte_text.h"

#include <meta_record.pb.h>

#include <array>

namespace rowscope {
namespace {

// A start key may hold commas, so the id follows the last one.
std::array<std::optional<BytesView>, 3> partsOf(BytesView row) {
    const std::size_t first = row.find(',');
    const std::size_t last = row.rfind(',');
    if (first == BytesView::npos) return {row};
    if (first == last) return {row.substr(0, first), row.substr(first + 1)};
    return {row.substr(0, first), row.substr(first + 1, last - first - 1), row.substr(last + 1)};
}

} // namespace

std::optional<MetaRecord> MetaRecord::decode(BytesView value) {
    stored::MetaRecord message;
    if (!value.starts_with(magic) || !message.ParsePartialFromString(Bytes(value.substr(magic.size()))) ||
        !message.IsInitialized())
        return std::nullopt;
    return MetaRecord{{message.table().space(), message.table().name()},
                      {message.start_key(), message.end_key()},
                      message.created(),
                      message.offline(),
                      message.split()};
}

std::string MetaRecord::text() const {
    const auto bound = [](BytesView key, std::string_view edge) {
        return key.empty() ? std::string(edge) : "'" + readableBytes(key) + "'";
    };
    return fmt::format("{} from {} to {}, id {}{}{}", readableBytes(table.text()), bound(rows.start, "the start"),
                       bound(rows.end, "the end"), created, isSplit ? ", split" : "", isOffline ? ", offline" : "");
}

ValueType knownColumnType(const TableName& table, const Column& column) {
    if (table != metaTable || column.family != "info") return ValueType::Untyped;
    const auto is = [&column](BytesView name) { return column.qualifier.starts_with(name); };
    if (is("regioninfo") || is("split") || is("merge")) return ValueType::RegionInfo;
    return is("seqnumDuringOpen") || is("serverstartcode") ? ValueType::Int64 : ValueType::Untyped;
}

bool rowIsBefore(const TableName& table, BytesView a, BytesView b) {
    return table == metaTable ? partsOf(a) < partsOf(b) : a < b;
}

} // namespace rowscope
