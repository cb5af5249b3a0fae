#pragma once

#include "engine/design/key_recipe.h"

#include <QWidget>

#include <functional>

class QLabel;

namespace rowscope {

class OpenDesign;
class PartCards;
class PartEditor;
class RecipeLine;

// The design's key as cards and as text, each following the other.
class KeyBuilder : public QWidget {
    Q_OBJECT
public:
    explicit KeyBuilder(OpenDesign& design);

    // At the end, or in front if it is the key's first bucket.
    void add(const KeyPart& part);

private:
    using Parts = std::vector<KeyPart>;

    void insert(const KeyPart& part, std::size_t place);
    void movePart(std::size_t from, std::size_t to);
    void remove(std::size_t place);
    bool edit(const QString& what, const std::function<void(Parts&)>& change, bool continues = false);
    void select(std::optional<std::size_t> place);
    void showKey();
    void showProblem(const QString& problem);
    void fillAddMenu();
    const Parts& parts() const;

    OpenDesign& m_design;
    PartCards* m_cards;
    PartEditor* m_editor;
    RecipeLine* m_recipe;
    QLabel* m_problem;
    std::optional<std::size_t> m_selected;
};

} // namespace rowscope
