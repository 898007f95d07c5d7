#pragma once

#include "gpu/error.h"

#include <QCoreApplication>
#include <QString>

#include <stdexcept>

namespace phasor {

struct Text {
    /// Translates `source`, and puts `values` for %1, %2 and so on. That is done in one pass, so a
    /// "%2" in a user's own text stays as it is.
    template <class... Values>
    static QString tr(const char* source, const Values&... values) {
        QString text = QCoreApplication::translate("Phasor", source);
        if constexpr (sizeof...(values) > 0)
            return text.arg(QString("%1").arg(values)...);
        else
            return text;
    }
};

/// Bad input or a failed job. The message is for the user: it names the cause and the remedy.
class Error : public std::runtime_error {
public:
    explicit Error(const QString& message) : std::runtime_error(message.toStdString()) {}
    template <class... Values>
    explicit Error(const char* source, const Values&... values)
        : Error(Text::tr(source, values...)) {}
};

/// A request that is wrong whatever the files hold; exit status 2 on the command line.
class UsageError : public Error {
public:
    using Error::Error;
};

/// Unwinds a job whose result is no longer wanted.
using gpu::Cancelled;

/// What to tell the user about any exception.
inline QString messageOf(const std::exception& error) {
    if (dynamic_cast<const std::bad_alloc*>(&error) != nullptr)
        return Text::tr("there is not enough free memory");
    return QString::fromUtf8(error.what());
}

} // namespace phasor
