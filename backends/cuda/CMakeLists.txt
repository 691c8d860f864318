if(NOT LAUNCHLAB_CUDA)
  return()
endif()
launchlab_cuda_runtime(backend_cuda_runtime)
launchlab_runtime(backend_cuda_runtime)

launchlab_kernel_files(sources *.cu device.cu)
launchlab_cuda_objects(targets backend_cuda ${sources})
launchlab_backend(${targets})

# For the tests that run this same code in the simulator. It does not change what a GPU runs.
foreach(target backend_cuda_runtime ${targets})
  target_compile_options(${target} PRIVATE -lineinfo)
endforeach()

# A build made with no GPU at hand is for the toolkit's oldest, which has no tensor cores for doubles.
# This lets a later GPU run that product all the same, and the simulator too.
if(CMAKE_CUDA_ARCHITECTURES LESS 80)
  set_property(SOURCE gemm.cu PROPERTY COMPILE_OPTIONS -gencode=arch=compute_90,code=compute_90)
endif()
