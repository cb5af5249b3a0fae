#include "widgets/schema/family_list.h"

#include "engine/model/byte_text.h"
#include "engine/model/error.h"
#include "widgets/controls.h"
#include "widgets/schema/family_card.h"
#include "widgets/text.h"

namespace rowscope {
namespace {

// A design's file names only what differs from HBase's defaults.
FamilySchema withoutDefaults(FamilySchema family) {
    Attributes defaults;
    FamilySettings().writeTo(defaults);
    std::erase_if(family.attributes, [&defaults](const auto& each) { return std::ranges::count(defaults, each) > 0; });
    return family;
}

} // namespace

FamilyList::FamilyList(QWidget* parent) : QWidget(parent), m_cards(columnOf({}, nullptr, {}, 10)) {
    QPushButton* addButton = button(tr("Add family"));
    QVBoxLayout* layout = columnOf({label(tr("Families"), Role::Heading)}, this, {}, 6);
    layout->addLayout(m_cards);
    layout->addLayout(rowOf({addButton, nullptr}));
    connect(addButton, &QPushButton::clicked, this, &FamilyList::add);
}

void FamilyList::setFamilies(const std::vector<FamilySchema>& families) {
    std::erase_if(m_entries, [&families](const Entry& entry) {
        if (std::ranges::count(families, entry.family) > 0) return false;
        entry.card->hide();
        entry.card->deleteLater();
        return true;
    });
    for (const FamilySchema& family : families) {
        if (!has(family.name)) addCard(family);
    }
}

FamilyCard* FamilyList::addCard(const FamilySchema& family) {
    QString problem;
    try {
        FamilySettings::of(family);
    } catch (const Error& error) {
        problem = tr("%1 The card shows the defaults instead.").arg(messageOf(error));
    }
    auto* card = new FamilyCard(problem.isEmpty() ? family : FamilySchema{family.name}, false);
    card->showProblem(problem);
    // By name, but a card never moves while it is renamed.
    const auto next =
        std::ranges::find_if(m_entries, [&family](const Entry& each) { return each.family.name > family.name; });
    m_cards->insertWidget(next == m_entries.end() ? -1 : m_cards->indexOf(next->card), card);
    m_entries.insert(next, {family, card});
    card->show();
    connect(card, &FamilyCard::changed, this, [this, card] { take(card); });
    connect(card, &FamilyCard::removeRequested, this, [this, card] { remove(card); });
    return card;
}

void FamilyList::add() {
    FamilySchema family{"e"};
    for (int count = 1; has(family.name); ++count)
        family.name = count < 22 ? Bytes(1, static_cast<char>('e' + count)) : fmt::format("f{}", count);
    addCard(family)->setFocus();
    emit familyChanged(family.name, family);
}

void FamilyList::take(FamilyCard* card) {
    Entry& entry = *std::ranges::find(m_entries, card, &Entry::card);
    const Bytes name = entry.family.name;
    FamilySchema family;
    try {
        family = withoutDefaults(validated({TableName::parse("t"), {card->family()}}).families.front());
        if (family.name != name && has(family.name))
            refuse("There is a family {} already. Choose another name.", quote(family.name));
    } catch (const Error& error) {
        card->showProblem(messageOf(error));
        return;
    }
    card->showProblem({});
    entry.family = family;
    emit familyChanged(name, family);
}

void FamilyList::remove(FamilyCard* card) {
    if (m_entries.size() == 1) {
        card->showProblem(tr("A table needs a family. Add another before you remove this one."));
        return;
    }
    const Bytes name = std::ranges::find(m_entries, card, &Entry::card)->family.name;
    emit familyRemoved(name, Bytes(m_entries[m_entries.front().card == card ? 1 : 0].family.name));
}

bool FamilyList::has(const Bytes& name) const {
    return std::ranges::any_of(m_entries, [&name](const Entry& entry) { return entry.family.name == name; });
}

} // namespace rowscope
