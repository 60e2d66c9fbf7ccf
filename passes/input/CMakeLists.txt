passlens_tablegen(Passes.td Passes.h.inc -gen-pass-decls -name Input)
target_sources(passlens_passes PRIVATE
               BufferizeDeclarations.cpp Canonicalize.cpp Decompose.cpp DecomposeIndexing.cpp
               DecomposeLoops.cpp DecomposeRelayouts.cpp DecomposeRounding.cpp DetachOutputs.cpp
               ElementwiseToLinalg.cpp EmulateSmallFloats.cpp ExpandScaffolding.cpp
               ImportGlobals.cpp LowerTosa.cpp Phase.cpp RankResults.cpp RecordSignatures.cpp
               Registration.cpp ResolveIndirectCalls.cpp ResolveTosaShapes.cpp SignlessTosa.cpp
               SmallFloats.cpp StripQuantizedTypes.cpp UnifyFunctions.cpp UnwrapModule.cpp)
