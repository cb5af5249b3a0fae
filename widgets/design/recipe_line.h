#pragma once

#include "engine/design/key_recipe.h"
#include "widgets/editors/code_editor.h"

namespace rowscope {

// A recipe as highlighted text, on as many lines as it needs. Undo is left to the window, unless the text is no recipe.
class RecipeLine : public CodeEditor {
    Q_OBJECT
public:
    explicit RecipeLine(QWidget* parent = nullptr);

    // Leaves what the user has typed alone while it stands for this recipe.
    void setRecipe(const KeyRecipe& recipe);
    // Text that names another field is a problem, and no recipe. Without any, every name will do.
    void setFields(std::vector<std::string> fields);
    // Takes back what has been typed since the last recipe.
    void showRecipe();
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
    void fitHeight();
    void defineStyles();
    void colorWords();
    void read();
    void setProblem(const QString& problem);

    KeyRecipe m_recipe;
    std::vector<std::string> m_fields;
    bool m_isSetting = false;
    bool m_hasProblem = false;
    bool m_continues = false;
};

} // namespace rowscope
