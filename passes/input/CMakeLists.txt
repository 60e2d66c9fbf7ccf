passlens_tablegen(Passes.td Passes.h.inc -gen-pass-decls -name Input)
target_sources(passlens_passes PRIVATE
               BufferizeDeclarations.cpp Decompose.cpp DecomposeIndexing.cpp DecomposeRelayouts.cpp
               DetachOutputs.cpp ElementwiseToLinalg.cpp ExpandScaffolding.cpp ImportGlobals.cpp
               Phase.cpp RecordSignatures.cpp Registration.cpp UnifyFunctions.cpp)
