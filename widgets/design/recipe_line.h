#pragma once

#include "engine/design/key_recipe.h"
#include "widgets/editors/code_editor.h"

namespace rowscope {

// A recipe as one line of highlighted text. Undo is left to the window, unless the text is no recipe.
class RecipeLine : public CodeEditor {
    Q_OBJECT
public:
    explicit RecipeLine(QWidget* parent = nullptr);

    // Leaves what the user has typed alone while it stands for this recipe.
    void setRecipe(const KeyRecipe& recipe);
    QSize sizeHint() const override { return {100, height()}; }

signals:
    // An empty line is a recipe without parts. `continues` is false for the first change since it took the focus.
    void edited(const rowscope::KeyRecipe& recipe, bool continues);
    void problemChanged(const QString& problem); // empty once the text is a recipe

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    QByteArray fromMimeData(const QMimeData* source, bool& rectangular) const override;

private:
    void showRecipe();
    void defineStyles();
    void colorWords();
    void read();
    void setProblem(const QString& problem);

    KeyRecipe m_recipe;
    bool m_isSetting = false;
    bool m_hasProblem = false;
    bool m_continues = false;
};

} // namespace rowscope
