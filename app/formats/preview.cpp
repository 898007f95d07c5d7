#include "app/formats/preview.h"

#include "app/data/bulk.h"
#include "app/formats/read.h"
#include "app/formats/read_options.h"
#include "app/formats/text/encoding.h"
#include "app/formats/text/text_reader.h"

namespace phasor {
namespace {

/// The file's first lines if it is a table, and nothing otherwise.
QByteArray startOfTable(const QString& path, const ReadOptions& options, bool& isPartial) {
    constexpr std::size_t longest = 1 << 21;
    const Input input = Input::open(path);
    const QString extension = extensionOf(path);
    if (formatOf(input, options).read != readText)
        return {};
    const Utf8Text text(input.bytes().substr(0, longest));
    if (input.bytes().size() <= longest)
        return QByteArrayView(text.view()).toByteArray();
    const QByteArray lines =
        QByteArrayView(text.view().substr(0, text.view().find_last_of("\r\n") + 1)).toByteArray();
    const QByteArray opening = lines.left(100).trimmed();
    isPartial = !lines.isEmpty() && !opening.startsWith('<') && !extension.contains("json");
    return isPartial ? lines : QByteArray();
}

/// The names come from a second reading if the options leave channels out.
QStringList allChannelNames(const Source& source, Progress& progress) {
    if (source.kind() != Kind::Signal)
        return {};
    if (!source.options.channels.isEmpty()) {
        ReadOptions whole = source.options;
        whole.channels.clear();
        return allChannelNames(readSource(source.path, whole, progress), progress);
    }
    QStringList names;
    for (const Channel& channel : std::get<Signal>(source.data).channels)
        names << channel.name;
    return names;
}

} // namespace

Preview previewFile(const QString& path, const ReadOptions& options, Progress& progress) {
    Preview preview;
    TableOutline outline;
    try {
        checkReadOptions(options);
        const QByteArray start = startOfTable(path, options, preview.isPartial);
        if (start.isEmpty()) {
            preview.source = shareBulk(readSource(path, options, progress));
            preview.channels = allChannelNames(*preview.source, progress);
            return preview;
        }
        preview.isText = true;
        Data data = finishReading(readOutlined(Input(start, path), options, progress, &outline),
                                  options, progress);
        preview.source = std::make_shared<const Source>(
            Source{std::move(data), path, options, progress.warnings, {}, progress.assumptions});
    } catch (const Error& error) {
        preview.error = messageOf(error).remove(path + ": ");
    } catch (const std::bad_alloc& error) {
        preview.error = messageOf(error);
    }
    preview.channels = outline.use.channels;
    if (!outline.columns.empty())
        preview.table = std::move(outline);
    preview.isText &= preview.table || !preview.source;
    return preview;
}

} // namespace phasor
