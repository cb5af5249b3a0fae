#include "widgets/frame/file_chooser.h"

#include "engine/model/error.h"
#include "widgets/frame/form_dialog.h"
#include "widgets/text.h"

#include <QFileDialog>

namespace rowscope {

void chooseFile(QWidget* parent, FileChoice choice, const QString& title, const QString& suggestedName,
                const std::function<void(const QString&)>& chosen) {
    auto* dialog = new QFileDialog(parent, title);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    if (choice == FileChoice::Save)
        dialog->setAcceptMode(QFileDialog::AcceptSave);
    else
        dialog->setFileMode(choice == FileChoice::Open ? QFileDialog::ExistingFile : QFileDialog::Directory);
    dialog->setOption(QFileDialog::ShowDirsOnly, choice == FileChoice::Folder);
    dialog->selectFile(suggestedName);
    QObject::connect(dialog, &QFileDialog::fileSelected, parent, [parent, title, chosen](const QString& path) {
        try {
            chosen(path);
        } catch (const Error& error) {
            (new FormDialog(parent, title, {}, messageOf(error)))->open();
        }
    });
    dialog->open();
}

} // namespace rowscope
