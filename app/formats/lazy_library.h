#pragma once

#include "app/data/error.h"

#include <QLibrary>

namespace phasor {

/// A system library that brings dozens of others, and so is loaded only when a file needs it.
class LazyLibrary {
public:
    explicit LazyLibrary(const char* file) : m_library(file) {
        if (!m_library.load())
            throw Error("this format needs the library %1; install it (%2)", file,
                        m_library.errorString());
    }

    template <class Pointer>
    Pointer find(const char* name) {
        const QFunctionPointer symbol = m_library.resolve(name);
        if (symbol == nullptr)
            throw Error(m_library.errorString());
        return reinterpret_cast<Pointer>(symbol);
    }

private:
    QLibrary m_library;
};

#define PHASOR_NAME_OF(symbol) #symbol
/// A pointer to a function or a variable of the library in `file`, with the type that its header
/// gives.
#define PHASOR_LAZY(file, symbol)                                                                  \
    ([] {                                                                                          \
        static const auto found =                                                                  \
            LazyLibrary(file).find<decltype(&(symbol))>(PHASOR_NAME_OF(symbol));                   \
        return found;                                                                              \
    }())

} // namespace phasor
