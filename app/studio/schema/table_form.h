#pragma once

#include "engine/model/schema.h"

#include <QWidget>

class QBoxLayout;

namespace rowscope {

struct Advice;
class AttributeEditor;
class FamilyCard;

// A table's families and attributes, for creating it or altering it.
class TableForm : public QWidget {
    Q_OBJECT
public:
    TableForm(const TableSchema& schema, bool exists, QWidget* parent = nullptr);

    // Throws if HBase would refuse it.
    TableSchema schema(const TableName& name) const;
    // As it stands, for the rules of advice to judge. Throws only where the form cannot be read.
    TableSchema draft(const TableName& name) const;
    // Puts each finding about a family on that family's card, and returns the others.
    std::vector<Advice> placeAdvice(std::vector<Advice> advice);

signals:
    void changed();

private:
    FamilyCard* addCard(const FamilySchema& family, bool exists);

    QBoxLayout* m_cardLayout;
    std::vector<FamilyCard*> m_cards;
    AttributeEditor* m_attributes;
};

} // namespace rowscope
