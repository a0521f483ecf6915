// Holds the user's pointer until a step takes it.
#pragma once

#include "core/model/pointer.h"

#include <optional>

namespace meniscus {

class PointerQueue
{
public:
    void put(const Pointer& now)
    {
        if (now == m_pointer)
            return;
        if (now.click)
            m_click = now;
        m_pointer = now;
        m_pointer.click = false;
        m_isUnseen = true;
    }

    /// Steps have gone on without it, or it has moved without steps. Its way since then is no stroke.
    void breakStroke() { m_isBroken = true; }

    Pointer take()
    {
        if (std::exchange(m_isBroken, false) && m_pointer.present && m_pointer.tool.isEmpty()) {
            m_isUnseen = true;
            return {};
        }
        m_isUnseen = m_click.has_value();
        return std::exchange(m_click, {}).value_or(m_pointer);
    }

    bool isEmpty() const { return !m_isUnseen; }

private:
    Pointer m_pointer;
    std::optional<Pointer> m_click; ///< a tap can be over before a step comes
    bool m_isUnseen = false;
    bool m_isBroken = false;
};

} // namespace meniscus
