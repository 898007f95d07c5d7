#include "app/data/lookup.h"

#include "app/data/error.h"

#include <QRegularExpression>

namespace phasor {

std::optional<std::size_t> lookUpName(const QStringList& names, const QString& wanted) {
    for (const Qt::CaseSensitivity sensitivity : {Qt::CaseSensitive, Qt::CaseInsensitive})
        for (qsizetype i = 0; i < names.size(); ++i)
            if (names[i].compare(wanted.trimmed(), sensitivity) == 0)
                return i;
    bool isNumber = false;
    const int number = wanted.toInt(&isNumber);
    if (isNumber)
        return number >= 1 && number <= names.size() ? std::optional<std::size_t>(number - 1)
                                                     : std::nullopt;
    // Whole words first, so that "x" finds "Acceleration x" beside "Maximum".
    const QRegularExpression word("(?<!\\w)" + QRegularExpression::escape(wanted) + "(?!\\w)",
                                  QRegularExpression::CaseInsensitiveOption);
    for (const QStringList& matches :
         {names.filter(word), names.filter(wanted, Qt::CaseInsensitive)})
        if (matches.size() == 1)
            return names.indexOf(matches.front());
    return std::nullopt;
}

std::size_t findByNameOrIndex(const QStringList& names, const QString& wanted,
                              const QString& noun) {
    if (const auto index = lookUpName(names, wanted))
        return *index;
    throw Error("there is no %1 '%2'; give a number from 1 to %3 or one of: %4", noun, wanted,
                names.size(), names.mid(0, 40).join(", "));
}

} // namespace phasor
