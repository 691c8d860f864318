add_library(backend_kokkos_runtime OBJECT runtime/runtime.cpp)
launchlab_target_kokkos(backend_kokkos_runtime)
launchlab_backend(backend_kokkos_runtime)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
launchlab_for_each_space(targets backend_kokkos ${sources})
foreach(target IN LISTS targets)
  launchlab_backend(${target})
endforeach()
