#include "app/studio/schema/table_form.h"

#include "engine/design/advice/advice.h"
#include "widgets/controls.h"
#include "widgets/schema/attribute_editor.h"
#include "widgets/schema/family_card.h"

namespace rowscope {

TableForm::TableForm(const TableSchema& schema, bool exists, QWidget* parent)
    : QWidget(parent), m_cardLayout(columnOf({}, nullptr, {}, 10)),
      m_attributes(new AttributeEditor(schema.attributes, tr("Add a table attribute"))) {
    QPushButton* add = button(tr("Add family"));
    auto* attributes = withRole(new QFrame, Role::Card);
    columnOf({label(tr("Table attributes"), Role::Strong), m_attributes}, attributes, {14, 10, 14, 10}, 8);
    QVBoxLayout* layout = columnOf({attributes, nullptr}, this, {}, 10);
    layout->insertLayout(0, m_cardLayout);
    layout->insertLayout(1, rowOf({add, nullptr}));
    for (const FamilySchema& family : schema.families) addCard(family, exists);

    orderTabStops(*this);
    connect(m_attributes, &AttributeEditor::changed, this, &TableForm::changed);
    connect(add, &QPushButton::clicked, this, [this] {
        addCard({}, false)->setFocus();
        orderTabStops(*this);
        emit changed();
    });
}

TableSchema TableForm::schema(const TableName& name) const {
    return validated(draft(name));
}

TableSchema TableForm::draft(const TableName& name) const {
    TableSchema schema{name, {}, m_attributes->attributes()};
    for (const FamilyCard* card : m_cards) schema.families.push_back(card->family());
    return schema;
}

std::vector<Advice> TableForm::placeAdvice(std::vector<Advice> advice) {
    for (FamilyCard* card : m_cards) {
        const auto isOwn = [name = card->family().name](const Advice& each) {
            return !name.empty() && each.family == name;
        };
        std::vector<Advice> own;
        std::ranges::copy_if(advice, std::back_inserter(own), isOwn);
        std::erase_if(advice, isOwn);
        card->setAdvice(own);
    }
    return advice;
}

FamilyCard* TableForm::addCard(const FamilySchema& family, bool exists) {
    auto* card = new FamilyCard(family, exists);
    m_cards.push_back(card);
    m_cardLayout->addWidget(card);
    connect(card, &FamilyCard::changed, this, &TableForm::changed);
    connect(card, &FamilyCard::removeRequested, this, [this, card] {
        std::erase(m_cards, card);
        card->deleteLater();
        emit changed();
    });
    return card;
}

} // namespace rowscope
