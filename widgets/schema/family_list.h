#pragma once

#include "engine/model/schema.h"

#include <QWidget>

class QBoxLayout;

namespace rowscope {

class FamilyCard;

// A card for each family of a design. It reports each edit that leaves the families valid, and explains the others.
class FamilyList : public QWidget {
    Q_OBJECT
public:
    explicit FamilyList(QWidget* parent = nullptr);

    // A card that already shows its family stays as it is.
    void setFamilies(const std::vector<FamilySchema>& families);

signals:
    // With a name that no family has, it is added.
    void familyChanged(const rowscope::Bytes& name, const rowscope::FamilySchema& family);
    void familyRemoved(const rowscope::Bytes& name, const rowscope::Bytes& heir);

private:
    struct Entry {
        FamilySchema family; // as the design has it
        FamilyCard* card = nullptr;
    };

    FamilyCard* addCard(const FamilySchema& family);
    void add();
    void take(FamilyCard* card);
    void remove(FamilyCard* card);
    bool has(const Bytes& name) const;

    std::vector<Entry> m_entries;
    QBoxLayout* m_cards;
};

} // namespace rowscope
