#pragma once

namespace passlens::recorder {

/// The program behind `symbolizeFlag`. Reading debug information is no job for a dying process.
int symbolizeMain();

} // namespace passlens::recorder
