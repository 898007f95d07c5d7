#include "app/formats/format.h"

#include <QFile>
#include <QMimeDatabase>
#include <gmock/gmock.h>

namespace phasor {
namespace {

QString sourceText(const QString& name) {
    QFile file(qEnvironmentVariable("PHASOR_SOURCE") + '/' + name);
    return file.open(QIODevice::ReadOnly) ? QString(file.readAll()) : QString();
}

TEST(FormatList, IsInTheManual) {
    const QString manual = sourceText("docs/formats.md");
    for (const Format* format : formats())
        EXPECT_TRUE(manual.contains('`' + format->known().first() + '`')) << format->label;
}

TEST(FormatList, HoldsWhatTheDesktopFileOffers) {
    QSet<QString> known{"phasor"};
    for (const Format* format : formats())
        for (const QString& extension : format->known())
            known << extension;
    const QStringList types = sourceText("resources/desktop/org.phasor.Phasor.desktop")
                                  .section("MimeType=", 1)
                                  .section('\n', 0, 0)
                                  .split(';', Qt::SkipEmptyParts);
    ASSERT_GT(types.size(), 10);
    for (const QString& name : types) {
        // The system's database lacks Phasor's own type and InkML.
        const QStringList suffixes = QMimeDatabase().mimeTypeForName(name).suffixes();
        EXPECT_TRUE(suffixes.isEmpty() || known.intersects({suffixes.begin(), suffixes.end()}))
            << qPrintable(name);
    }
}

} // namespace
} // namespace phasor
