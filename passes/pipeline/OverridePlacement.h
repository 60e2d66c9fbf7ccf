#pragma once

namespace passlens {

/// Registers `passlens-override-placement`, with which a what-if run starts.
void registerOverridePlacement();

} // namespace passlens
