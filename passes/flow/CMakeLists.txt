passlens_dialect(Flow flow TYPES)
target_sources(passlens_passes PRIVATE
               DispatchOps.cpp Flow.cpp Phase.cpp Registration.cpp TensorFolders.cpp TensorOps.cpp)
add_subdirectory(transforms)
