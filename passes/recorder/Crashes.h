// Has a process that dies in a pass say where it was, as core/worker/LastWords.h describes.
#pragma once

#include <cstdint>

namespace passlens::recorder {

/// From now on, a crash, a call of exit() and a `giveUpSignal` print the last words.
void installCrashHandlers();
/// To be called before a pass. exit() first destroys what was set up since the last call, and that
/// can unload the plugin whose frames are to be named.
void catchExit();

/// What a thread is doing.
struct Work {
  /// It must stay valid. Null outside any symbol.
  const char *symbol = nullptr;
  /// The later a pass has started, the higher. 0 for a thread that only waits for other passes.
  uint64_t turn = 0;
};
Work currentWork();
void setCurrentWork(Work work);

} // namespace passlens::recorder
