#include "app/formats/datasets.h"

#include "app/data/lookup.h"
#include "app/formats/signals/channels.h"

#include <QSet>

namespace phasor {

std::size_t pickDataset(const std::vector<Dataset>& datasets, const ReadOptions& options,
                        Progress& progress) {
    if (datasets.empty())
        throw Error("it holds no array, picture or table of numbers");
    QStringList names;
    QSet<QString> taken;
    for (const Dataset& dataset : datasets) {
        names << (taken.contains(dataset.name)
                      ? QString("%1 (%2)").arg(dataset.name, QString::number(names.size() + 1))
                      : dataset.name);
        taken << names.last();
    }
    const std::size_t index =
        options.dataset.isEmpty()
            ? std::ranges::max_element(datasets, {}, &Dataset::size) - datasets.begin()
            : findByNameOrIndex(names, options.dataset, Text::tr("data set"));
    progress.datasets = names;
    progress.dataset = names.takeAt(static_cast<qsizetype>(index));
    constexpr qsizetype mostNamed = 8;
    if (names.size() > mostNamed)
        names = names.first(mostNamed) << Text::tr("%1 more", names.size() - mostNamed);
    if (options.dataset.isEmpty() && !names.isEmpty())
        progress.assume("dataset", Text::tr("'%1' was opened", progress.dataset),
                        Text::tr("for another, give --dataset: %1", names.join(", ")));
    return index;
}

std::size_t pickDataset(const std::vector<Dataset>& datasets, const ReadOptions& options) {
    Progress silent;
    return pickDataset(datasets, options, silent);
}

} // namespace phasor
