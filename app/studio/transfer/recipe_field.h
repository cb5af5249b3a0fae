#pragma once

#include "engine/design/key_recipe.h"

#include <QWidget>

class QLineEdit;
class QMenu;
class QPushButton;

namespace rowscope {

// A recipe as text, with a menu that adds parts to it.
class RecipeField : public QWidget {
    Q_OBJECT
public:
    RecipeField(const QString& name, const QString& addName, const QString& placeholder);

    void setFields(std::vector<std::string> names);
    // Without parts if the text is empty. Throws if it is no recipe.
    KeyRecipe recipe() const;
    // Unless the user has typed something other than `former`.
    void replaceDefault(const KeyRecipe& former, const KeyRecipe& recipe);

signals:
    void changed();

private:
    void fillMenu();
    void offer(QMenu& menu, const QString& text, const std::string& part);

    QLineEdit* m_text;
    QPushButton* m_add;
    QMenu* m_menu;
    std::vector<std::string> m_fields;
};

} // namespace rowscope
