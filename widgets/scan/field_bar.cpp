#include "widgets/scan/field_bar.h"

#include "engine/design/key_cuts.h"
#include "engine/model/byte_text.h"
#include "widgets/controls.h"
#include "widgets/design/wrapping_row.h"
#include "widgets/scan/field_box.h"
#include "widgets/text.h"

namespace rowscope {
namespace {

QString describe(const FieldSearch::Condition& condition) {
    using enum FieldSearch::Condition::Test;
    const QString field = readable(condition.field);
    const QString value = toQt(quote(condition.value));
    const QString before = toQt(quote(condition.before));
    if (condition.test == Is) return FieldBar::tr("%1 is %2").arg(field, value);
    if (condition.test == StartsWith) return FieldBar::tr("%1 starts with %2").arg(field, value);
    if (condition.before.empty()) return FieldBar::tr("%1 from %2").arg(field, value);
    if (condition.value.empty()) return FieldBar::tr("%1 before %2").arg(field, before);
    return FieldBar::tr("%1 from %2 before %3").arg(field, value, before);
}

} // namespace

std::vector<std::string> fieldsInKeyOrder(const KeyRecipe& recipe) {
    // A digest stands for a field only if no column shows the field itself.
    std::map<std::string, std::size_t> places;
    for (const bool ofDigests : {false, true}) {
        for (std::size_t index = 0; index < recipe.parts.size(); ++index) {
            const KeyPart& core = coreOf(recipe.parts[index]);
            if (!core.buckets().empty() || (core.kind == KeyPart::Kind::Md5) != ofDigests) continue;
            for (const std::string& field : core.fields()) places.try_emplace(field, index);
        }
    }
    std::multimap<std::size_t, std::string> byPlace;
    for (const std::string& field : recipe.fields())
        byPlace.emplace(places.try_emplace(field, recipe.parts.size()).first->second, field);
    std::vector<std::string> fields;
    fields.reserve(byPlace.size());
    for (const auto& [place, field] : byPlace) fields.push_back(field);
    return fields;
}

QString describe(const FieldSearch& search) {
    QStringList parts;
    for (const FieldSearch::Condition& condition : search.conditions) parts += describe(condition);
    return search.localTimes ? FieldBar::tr("%1 (local time)").arg(parts.join(", ")) : parts.join(", ");
}

FieldBar::FieldBar(OfferedValues offered)
    : m_offered(std::move(offered)), m_lines(new QWidget),
      m_note(named(paragraph({}, Role::Muted), tr("Search note"))) {
    new WrappingRow(m_lines, {20, 6});
    columnOf({m_lines, m_note}, this, {12, 0, 12, 7}, 5);
    m_note->hide();
}

void FieldBar::setSearch(const FieldSearch& search) {
    if (search.recipe != m_recipe) {
        m_recipe = search.recipe;
        build();
    }
    for (FieldBox* box : m_boxes) {
        const auto found = std::ranges::find(search.conditions, box->field(), &FieldSearch::Condition::field);
        box->setCondition(found == search.conditions.end() ? FieldSearch::Condition() : *found);
    }
    m_isLocal = search.localTimes;
    showZone();
}

FieldSearch FieldBar::search() const {
    FieldSearch search{m_recipe, {}, m_isLocal && holdsATime()};
    for (const FieldBox* box : m_boxes) {
        if (const auto condition = box->condition()) search.conditions.push_back(*condition);
    }
    return search;
}

void FieldBar::setCondition(const FieldSearch::Condition& condition) {
    for (FieldBox* box : m_boxes) {
        if (box->field() == condition.field) box->setCondition(condition);
    }
}

void FieldBar::preferLocalTimes(bool local) {
    m_prefersLocal = local;
    showZone();
}

void FieldBar::offerAgain() {
    for (FieldBox* box : m_boxes) box->offerAgain();
}

void FieldBar::setNote(const QString& note) {
    m_note->setText(note);
    m_note->setHidden(note.isEmpty());
}

void FieldBar::focusFirst() {
    m_boxes.front()->selectValue();
}

void FieldBar::build() {
    clearLayout(*m_lines->layout());
    m_boxes.clear();
    const KeyRecipe recipe = KeyRecipe::parse(m_recipe);
    for (const std::string& field : fieldsInKeyOrder(recipe)) {
        auto* box = new FieldBox(field, kindOfField(recipe, field), [this, field] { return m_offered(field); });
        m_lines->layout()->addWidget(box);
        connect(box, &FieldBox::submitted, this, &FieldBar::submitted);
        m_boxes.push_back(box);
    }
}

bool FieldBar::holdsATime() const {
    return std::ranges::any_of(m_boxes, &FieldBox::holdsATime);
}

void FieldBar::showZone() {
    if (!holdsATime()) m_isLocal = m_prefersLocal;
    for (FieldBox* box : m_boxes) box->showZone(m_isLocal);
}

} // namespace rowscope
