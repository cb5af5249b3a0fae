#include "engine/regions/table_layout.h"

#include "engine/model/byte_text.h"

#include <algorithm>

namespace rowscope {
namespace {

constexpr const char* flushSizeName = "MEMSTORE_FLUSHSIZE";
constexpr const char* regionSizeName = "MAX_FILESIZE";
constexpr std::uint64_t defaultFlushBytes = 128 * mebibyte;
constexpr std::uint64_t defaultRegionBytes = std::uint64_t{10} * 1024 * mebibyte;

std::optional<std::string_view> valueOf(const Attributes& attributes, const char* name) {
    const auto found = attributes.find(name);
    return found == attributes.end() ? std::nullopt : std::optional<std::string_view>(found->second);
}

std::optional<std::uint64_t> sizeIn(const TableSchema& schema, const char* name) {
    const auto bytes = parseNumber<std::uint64_t>(trimmed(valueOf(schema.attributes, name).value_or("")));
    return bytes == 0U ? std::nullopt : bytes;
}

bool isOn(const TableSchema& schema, const char* name) {
    return upperCase(valueOf(schema.attributes, name).value_or("TRUE")) == "TRUE";
}

// A stored MAX_FILESIZE may be no number, since a store that did not act on it took any. The table must open all the
// same, and a size that its owner did not choose must not split it.
std::optional<std::uint64_t> readSplitBytes(const TableSchema& schema) {
    return valueOf(schema.attributes, regionSizeName) ? sizeIn(schema, regionSizeName) : defaultRegionBytes;
}

} // namespace

TableLayout::TableLayout(const TableRecord& record)
    : schema(record.schema), enabled(record.enabled), compactsByItself(isOn(schema, "COMPACTION_ENABLED")),
      splitEnabled(isOn(schema, "SPLIT_ENABLED")),
      policyAllowsSplits(
          !valueOf(schema.attributes, "SPLIT_POLICY").value_or("").ends_with("DisabledRegionSplitPolicy")),
      mergeEnabled(isOn(schema, "MERGE_ENABLED")),
      flushBytes(sizeIn(schema, flushSizeName).value_or(defaultFlushBytes)),
      splitBytes(splitEnabled && policyAllowsSplits ? readSplitBytes(schema) : std::nullopt) {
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

void validateTableAttributes(const TableSchema& schema, const Attributes& before) {
    for (const char* name : {flushSizeName, regionSizeName}) {
        const std::optional<std::string_view> value = valueOf(schema.attributes, name);
        if (value && value != valueOf(before, name) && !sizeIn(schema, name))
            refuse("{} of table {} must be a number of bytes above 0, not {}.", name, schema.name.text(),
                   quote(*value));
    }
}

} // namespace rowscope
