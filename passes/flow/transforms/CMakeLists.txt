passlens_tablegen(Passes.td Passes.h.inc -gen-pass-decls -name Flow)
target_sources(passlens_passes PRIVATE
               BridgeHostOps.cpp Contiguity.cpp ConvertTensorToFlow.cpp DeduplicateExecutables.cpp
               FormDispatchRegions.cpp Fusion.cpp HostPatterns.cpp IsolateDispatches.cpp Kernels.cpp
               MergeWindows.cpp OutlineDispatches.cpp ResolveExtents.cpp SlowCopies.cpp
               SplitLongSums.cpp Traversal.cpp TrimDispatches.cpp VerifyFlow.cpp)
