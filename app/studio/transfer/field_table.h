#pragma once

#include "engine/design/row_layout.h"
#include "widgets/frame/text_table.h"

#include <map>

class QStandardItem;
class QStandardItemModel;

namespace rowscope {

// The fields of a file, each with whether it is stored, where, and as what.
class FieldTable : public TextTable {
    Q_OBJECT
public:
    enum Part { Field, Family, Qualifier, Type, Example };

    explicit FieldTable(QWidget* parent = nullptr);

    // `family` is the one that fields have by default. Edits to fields that are gone are dropped.
    void setFields(const std::vector<FieldColumn>& fields, const std::vector<Bytes>& examples, const Bytes& family);
    // Only what the user has changed, so the rest still follows the key, the table and this default family. Throws for
    // a broken \xNN.
    std::vector<FieldColumn> editedColumns(const Bytes& family) const;

signals:
    void changed();

private:
    struct Edit {
        bool isStored = true;
        std::optional<QString> family; // none for the default
        QString qualifier;
        ValueType type = ValueType::Untyped;
    };

    void showField(int line, const FieldColumn& field, BytesView example);
    void takeEdit(const QStandardItem* item);

    QStandardItemModel* m_lines;
    std::vector<std::string> m_names;
    Bytes m_family;
    std::map<std::string, Edit> m_edits;
    bool m_isShowing = false;
};

} // namespace rowscope
