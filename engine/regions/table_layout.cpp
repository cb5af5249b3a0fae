#include "engine/regions/table_layout.h"

#include "engine/model/byte_text.h"

#include <algorithm>

namespace rowscope {
namespace {

std::uint64_t readFlushBytes(const TableSchema& schema) {
    constexpr std::uint64_t hbaseDefault = 128 * mebibyte;
    const auto found = schema.attributes.find("MEMSTORE_FLUSHSIZE");
    if (found == schema.attributes.end()) return hbaseDefault;
    const auto bytes = parseNumber<std::uint64_t>(trimmed(found->second));
    if (!bytes || *bytes == 0) {
        refuse("MEMSTORE_FLUSHSIZE of table {} must be a number of bytes above 0, not {}.", schema.name.text(),
               quote(found->second));
    }
    return *bytes;
}

bool readCompactionEnabled(const TableSchema& schema) {
    const auto found = schema.attributes.find("COMPACTION_ENABLED");
    return found == schema.attributes.end() || upperCase(found->second) == "TRUE";
}

} // namespace

TableLayout::TableLayout(const TableRecord& record)
    : schema(record.schema), enabled(record.enabled), compactsByItself(readCompactionEnabled(schema)),
      flushBytes(readFlushBytes(schema)) {
    for (std::size_t i = 0; i < schema.families.size(); ++i)
        families.push_back({record.familyIds[i], schema.families[i].name, FamilySettings::of(schema.families[i])});
}

const Family& TableLayout::family(BytesView name) const {
    return families[&schema.family(name) - schema.families.data()];
}

bool TableLayout::hasFamily(FamilyId id) const {
    return std::ranges::find(families, id, &Family::id) != families.end();
}

void TableLayout::requireEnabled() const {
    if (!enabled) fail(ErrorKind::WrongState, "Table {} is disabled. Enable it first.", schema.name.text());
}

void TableLayout::requireWritable() const {
    requireEnabled();
    if (schema.isReadOnly()) {
        fail(ErrorKind::ReadOnly, "Table {} is read-only. To write to it, set its READONLY attribute to false.",
             schema.name.text());
    }
}

void validateTableAttributes(const TableSchema& schema) {
    readFlushBytes(schema);
}

} // namespace rowscope
