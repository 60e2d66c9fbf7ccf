passlens_tablegen(Passes.td Passes.h.inc -gen-pass-decls -name Verify)

target_sources(passlens_passes PRIVATE AddReferences.cpp AdjustReference.cpp DescribeKernel.cpp
               InsertReferences.cpp LocateDispatches.cpp Registration.cpp)
