# How raw OpenMP is compiled, here and in users' projects. See configs/cmake/Program.cmake.

set(LAUNCHLAB_CPU_ARCH native CACHE STRING
    "The processor that the CPU kernels are built for, as -march takes it; empty for none")

macro(launchlab_openmp_find)
  find_package(OpenMP REQUIRED COMPONENTS CXX)
  set(LAUNCHLAB_HAS_OPENMP ON)
endmacro()

# Sets OUT to the flags for the processor that LAUNCHLAB_CPU_ARCH names. For Intel's processors,
# compilers use only half of an AVX-512 register unless they are asked, and OpenBLAS uses it all.
function(launchlab_cpu_flags OUT)
  list(TRANSFORM LAUNCHLAB_CPU_ARCH PREPEND -march= OUTPUT_VARIABLE flags)
  if(flags AND CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
    list(APPEND flags -mprefer-vector-width=512)
  endif()
  set(${OUT} ${flags} PARENT_SCOPE)
endfunction()

function(launchlab_target_cpu target)
  launchlab_cpu_flags(flags)
  target_compile_options(${target} PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:${flags}>")
endfunction()

function(launchlab_openmp_objects OUT name)
  add_library(${name} OBJECT ${ARGN})
  target_link_libraries(${name} PRIVATE launchlab::harness OpenMP::OpenMP_CXX)
  launchlab_target_cpu(${name})
  set(${OUT} ${name} PARENT_SCOPE)
endfunction()
