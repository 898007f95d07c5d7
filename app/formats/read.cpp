#include "app/formats/read.h"

#include "app/formats/archive.h"
#include "app/formats/fingerprint.h"
#include "app/formats/format.h"
#include "app/formats/original.h"
#include "app/formats/read_options.h"

namespace phasor {
namespace {

Source sourceFrom(const QString& path, const std::function<Input()>& open,
                  const ReadOptions& options, const Progress& progress) {
    checkReadOptions(options);
    Progress own{progress.isCancelled, progress.onFraction};
    std::shared_ptr<const Original> original;
    Progress outer; // of the archive, where one offers a choice
    Data data = namingErrors(path.isEmpty() ? Text::tr("the pasted text") : path, [&] {
        Input input = open();
        ReadOptions inner = options;
        for (int depth = 0; depth < 2 && &formatOf(input, inner) == &archiveFormat; ++depth)
            input = unpack(input, inner, own);
        outer = {.datasets = std::exchange(own.datasets, {}),
                 .dataset = std::exchange(own.dataset, {})};
        const Format& format = formatOf(input, inner);
        Data read = finishReading(format.read(input, inner, own), inner, own);
        if (!inner.dataset.isEmpty() && own.datasets.isEmpty())
            throw Error("it holds no data sets to choose among, so there is no '%1'",
                        inner.dataset);
        original = std::make_shared<const Original>(input, format, own.dataset);
        return read;
    });
    // Some decoders cannot be interrupted, but what they read is no longer wanted either.
    own.checkCancelled();
    Source source{std::move(data), path,     options,      own.warnings, {},
                  own.assumptions, original, own.datasets, own.dataset};
    if (!outer.datasets.isEmpty()) {
        source.datasets = outer.datasets;
        source.dataset = outer.dataset;
        for (const QString& name : own.datasets.size() > 1 ? own.datasets : QStringList())
            source.datasets << outer.dataset + ':' + name;
    }
    return source;
}

} // namespace

Source readSource(const QString& path, const ReadOptions& options, Progress& progress) {
    // Taken first, so that a change during the reading counts as a change.
    const QString fingerprint = fingerprintOf(path, progress);
    Source source = sourceFrom(
        path, [&] { return Input::open(path); }, options, progress);
    source.fingerprint = fingerprint;
    return source;
}

Image readImage(const QString& path, Progress& progress) {
    const Source source = readSource(path, {.kind = Kind::Image}, progress);
    for (const QString& warning : source.warnings)
        progress.warn(warning);
    return std::get<Image>(source.data);
}

Source readSourceFromBytes(const QByteArray& bytes, const ReadOptions& options, Progress& progress,
                           const QString& name) {
    return sourceFrom(
        {}, [&] { return Input(bytes, name); }, options, progress);
}

QString openFileFilter() {
    QStringList all;
    QStringList filters;
    for (const Format* format : formats())
        if (format->read != nullptr) {
            all << format->known();
            filters << Text::tr(format->label) + " (*." + format->known().join(" *.") + ')';
        }
    return Text::tr("Signals, images and strokes (*.%1);;%2;;All files (*)", all.join(" *."),
                    filters.join(";;"));
}

} // namespace phasor
