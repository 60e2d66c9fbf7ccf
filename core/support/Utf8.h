#pragma once

namespace passlens {

/// Whether `byte` is inside a UTF-8 character, and not its first.
constexpr bool isContinuation(char byte) { return (byte & 0xC0) == 0x80; }

} // namespace passlens
