passlens_tablegen(Passes.td Passes.h.inc -gen-pass-decls -name Input)
target_sources(passlens_passes PRIVATE
               BufferizeDeclarations.cpp Canonicalize.cpp Decompose.cpp DecomposeIndexing.cpp
               DecomposeLoops.cpp DecomposeRelayouts.cpp DetachOutputs.cpp ElementwiseToLinalg.cpp
               ExpandScaffolding.cpp ImportGlobals.cpp LowerTosa.cpp Phase.cpp RecordSignatures.cpp
               Registration.cpp ResolveTosaShapes.cpp SignlessTosa.cpp StripQuantizedTypes.cpp
               UnifyFunctions.cpp UnwrapModule.cpp)
