#pragma once

#include "app/tables/stored_values.h"
#include "connectors/connection.h"
#include "engine/design/key_decoder.h"
#include "engine/design/query_plan.h"

namespace rowscope {

// What reading has shown of the fields that a search checks in cells.
struct FieldFindings {
    std::set<std::string> doubted; // a row without such a cell was taken at its key's word
    std::set<std::string> lacking; // a row without such a cell was left out
    std::set<std::string> stored; // some row has such a cell

    void add(const FieldFindings& more);
    // Empty unless rows were left out for a field that no row is known to store.
    std::string whyNothingTells() const;
};

// Tests what a key does not hold exactly on the newest cell that has the field's name, in any family.
class FieldCheck {
public:
    // Throws for a value that its field cannot have.
    FieldCheck(const KeyRecipe& recipe, const FieldQuery& query, const TimeSpelling& times, StoredValues stored);

    bool isNeeded() const { return !m_fields.empty(); }
    // Those of `rows` that match. One scan spans them all, so they should be neighbours.
    std::set<Bytes> matching(DataFacet& data, const TableName& table, const std::set<Bytes>& rows,
                             const TimeRange& times, const StopToken& stop);
    // Looks for two seconds at most, all over the table, for each field that the rows so far have all lacked.
    void lookForLacking(DataFacet& data, const TableName& table, const StopToken& stop);
    const FieldFindings& findings() const { return m_findings; }

private:
    struct Field {
        FieldCondition condition;
        FieldKind kind = FieldKind::Text;
        bool isNarrowedByKey = false;
    };

    // None if the cell is not of this field, or cannot be read as one.
    std::optional<bool> holds(const Field& field, const CellView& cell) const;
    bool accepts(std::span<const std::optional<bool>> verdicts);

    std::vector<Field> m_fields;
    TimeReader m_typedTimes;
    TimeReader m_storedTimes;
    StoredValues m_stored;
    FieldFindings m_findings;
};

} // namespace rowscope
