#include "gpu/gl/handle.h"

#include "gpu/gl/context.h"

#include <utility>

namespace phasor::gpu::gl {

Handle::Handle(Context& context, Kind kind, std::size_t bytes)
    : m_context(context.weak_from_this()), m_kind(kind), m_id(context.create(kind, bytes)),
      m_bytes(bytes) {}

Handle::~Handle() {
    if (const auto context = m_context.lock())
        context->release(m_kind, m_id, m_bytes);
}

Handle::Handle(Handle&& other) noexcept {
    *this = std::move(other);
}

Handle& Handle::operator=(Handle&& other) noexcept {
    if (this == &other)
        return *this;
    if (const auto context = m_context.lock())
        context->release(m_kind, m_id, m_bytes);
    m_context = std::exchange(other.m_context, {});
    m_kind = other.m_kind;
    m_id = std::exchange(other.m_id, 0);
    m_bytes = std::exchange(other.m_bytes, 0);
    return *this;
}

} // namespace phasor::gpu::gl
