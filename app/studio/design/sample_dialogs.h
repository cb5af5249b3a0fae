#pragma once

#include <QStringList>

class QWidget;

// The ways to give a design its sample.
namespace rowscope {

class OpenDesign;

void chooseSampleFiles(OpenDesign& design, QWidget& parent);
void chooseSampleFolder(OpenDesign& design, QWidget& parent);
// A folder stands for its CSV and TSV files.
void useSampleFiles(OpenDesign& design, const QStringList& files);
void chooseSampleTable(OpenDesign& design, QWidget& parent);
void editGeneratedSample(OpenDesign& design, QWidget& parent);
// How times are spelled and, for files, their encoding, separator and header.
void editSampleFormat(OpenDesign& design, QWidget& parent);

} // namespace rowscope
