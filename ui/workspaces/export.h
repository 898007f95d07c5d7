#pragma once

#include "app/formats/write.h"

#include <QPointer>
#include <QWidget>

namespace phasor {

/// One entry of the Export menu, or of a pane's own.
struct Export {
    using Writer = std::function<void(const QString& path, Job& job)>;
    using Reporter = std::function<Report(Job&)>;
    enum class Content { Other, Figure, Numbers };

    QString title;  ///< "Result"
    QString suffix; ///< added to the source's name in the suggested one: "-spectrum"
    std::vector<FileFormat> formats;
    /// Called on the GUI thread to take a snapshot; what it returns runs on the worker.
    std::function<Writer()> prepare;
    QString extension; ///< the one to suggest, where it is not the first format's
    /// For a result: what the user is asked before `prepare` reads it.
    std::shared_ptr<WriteOptions> options;

    Content content = Content::Other;
    std::function<Reporter()> report; ///< a snapshot too, unless the content is Other
    QPointer<QWidget> pane;           ///< whose context menu offers it
    bool isListed = true;             ///< in the window's menus
};

/// What one pane shows, for its exports.
struct PaneContent {
    QString name;
    QString suffix;
    QWidget* pane = nullptr;
    std::function<Export::Reporter()> figure; ///< either may be empty
    std::function<Export::Reporter()> numbers;
};

} // namespace phasor
