#include "app/studio/design/rowkey/key_builder.h"

#include "app/studio/design/open_design.h"
#include "app/studio/design/rowkey/sample_panel.h"
#include "widgets/controls.h"
#include "widgets/design/part_cards.h"
#include "widgets/design/part_defaults.h"
#include "widgets/design/part_editor.h"
#include "widgets/design/recipe_line.h"
#include "widgets/text.h"

#include <QMenu>

namespace rowscope {
namespace {

// The steps of a spin box, or the letters of a literal, are one step of undo.
bool differsOnlyInDetail(KeyPart before, const KeyPart& after) {
    before.number = after.number;
    return before == after || (before.kind == KeyPart::Kind::Literal && after.kind == before.kind);
}

} // namespace

KeyBuilder::KeyBuilder(OpenDesign& design)
    : m_design(design), m_cards(new PartCards), m_editor(new PartEditor), m_recipe(named(new RecipeLine, tr("Recipe"))),
      m_problem(named(paragraph({}, Role::Error), tr("Problem in the recipe"))) {
    columnOf({m_cards, m_editor, m_recipe, m_problem}, this, {}, 8);
    m_problem->hide();

    connect(m_cards, &PartCards::selected, this, &KeyBuilder::select);
    connect(m_cards, &PartCards::inserted, this, &KeyBuilder::insert);
    connect(m_cards, &PartCards::removed, this, &KeyBuilder::remove);
    connect(m_cards, &PartCards::moved, this, [this](std::size_t from, std::size_t to) {
        movePart(from, to);
        m_cards->focusCard(to);
    });
    connect(&m_cards->addMenu(), &QMenu::aboutToShow, this, &KeyBuilder::fillAddMenu);
    connect(m_editor, &PartEditor::edited, this, [this](const KeyPart& part) {
        if (!m_selected) return;
        edit(
            tr("Edit part %1").arg(*m_selected + 1), [&](Parts& changed) { changed[*m_selected] = part; },
            differsOnlyInDetail(parts()[*m_selected], part));
    });
    connect(m_editor, &PartEditor::refused, this, &KeyBuilder::showProblem);
    connect(m_editor, &PartEditor::stepRequested, this, [this](int places) {
        if (*m_selected + places < parts().size()) movePart(*m_selected, *m_selected + places);
    });
    connect(m_editor, &PartEditor::closeRequested, this, [this] {
        m_cards->focusCard(*m_selected);
        select({});
    });
    connect(m_recipe, &RecipeLine::problemChanged, this, [this](const QString& problem) {
        showProblem(problem);
        m_design.setTypingProblem(*this, problem);
    });
    connect(m_recipe, &RecipeLine::edited, this, [this](const KeyRecipe& recipe, bool continues) {
        m_selected.reset();
        edit(tr("Type the recipe"), [&recipe](Parts& changed) { changed = recipe.parts; }, continues);
    });
    connect(&design, &OpenDesign::designChanged, this, &KeyBuilder::showKey);
    connect(&design, &OpenDesign::sampleChanged, this, &KeyBuilder::showKey);
    showKey();
}

void KeyBuilder::add(const KeyPart& part) {
    const bool leads = !part.buckets().empty() && bucketPrefixesOf({parts()}).empty();
    insert(part, leads ? 0 : parts().size());
}

void KeyBuilder::insert(const KeyPart& part, std::size_t place) {
    if (edit(tr("Add a part"), [&](Parts& changed) { changed.insert(changed.begin() + place, part); })) select(place);
}

void KeyBuilder::movePart(std::size_t from, std::size_t to) {
    edit(tr("Move a part"), [from, to](Parts& changed) {
        const KeyPart part = changed[from];
        changed.erase(changed.begin() + from);
        changed.insert(changed.begin() + to, part);
    });
    if (m_selected) select(to);
}

void KeyBuilder::remove(std::size_t place) {
    m_selected.reset();
    edit(tr("Remove a part"), [place](Parts& changed) { changed.erase(changed.begin() + place); });
}

bool KeyBuilder::edit(const QString& what, const std::function<void(Parts&)>& change, bool continues) {
    KeyRecipe key{parts()};
    change(key.parts);
    try {
        KeyRecipe::parseDraft(key.text()); // or the design could be saved, and not opened again
    } catch (const Error& error) {
        showProblem(messageOf(error));
        return false;
    }
    showProblem({});
    m_design.edit(what, [&key](Design& changed) { changed.layout.key = key; }, continues);
    return true;
}

void KeyBuilder::select(std::optional<std::size_t> place) {
    m_selected = place;
    showKey();
}

void KeyBuilder::showKey() {
    if (m_selected >= parts().size()) m_selected.reset();
    m_cards->setRecipe({parts()});
    m_cards->setSelected(m_selected);
    m_recipe->setRecipe({parts()});
    m_recipe->setFields(m_design.sample() ? m_design.sample()->fieldNames() : std::vector<std::string>());
    if (m_selected) m_editor->setPart(parts()[*m_selected], m_design.sample());
    m_editor->setVisible(m_selected.has_value());
    orderTabStops(*this);
}

void KeyBuilder::showProblem(const QString& problem) {
    m_problem->setText(problem);
    m_problem->setHidden(problem.isEmpty());
}

void KeyBuilder::fillAddMenu() {
    constexpr std::size_t mostFields = 40; // the rest are in the list beside the key
    QMenu& menu = m_cards->addMenu();
    menu.clear();
    qDeleteAll(menu.findChildren<QMenu*>(Qt::FindDirectChildrenOnly));
    const std::shared_ptr<const Sample> sample = m_design.sample();
    if (!sample) {
        menu.addAction(tr("Without a sample, type the recipe below"))->setEnabled(false);
        return;
    }
    QMenu* fields = menu.addMenu(tr("Field"));
    for (const SampleField& field : std::span(sample->fields).first(std::min(sample->fields.size(), mostFields)))
        fields->addAction(withoutMnemonics(readable(field.name)), this,
                          [this, part = partForField(field)] { add(part); });
    for (const KeyPart::Kind kind : offeredKinds())
        menu.addAction(offeredTitle(kind), this, [this, part = partOfKind(kind, *sample, {parts()})] { add(part); });
}

const KeyBuilder::Parts& KeyBuilder::parts() const {
    return m_design.design().layout.key.parts;
}

} // namespace rowscope
