// The part of the CUDA driver API that Perigord calls, declared here so that it builds without the
// toolkit. A test checks these prototypes against cuda.h where that is installed.
#pragma once

#include <cstddef>

#ifndef CUDA_VERSION
enum CUresult : int { CUDA_SUCCESS = 0 };
enum CUjit_option : int { CU_JIT_ERROR_LOG_BUFFER = 5, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES = 6 };
enum CUdevice_attribute : int {
  CU_DEVICE_ATTRIBUTE_KERNEL_EXEC_TIMEOUT = 17,
  CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR = 75,
  CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR = 76,
};
using CUdevice = int;
using CUdeviceptr = unsigned long long;
using CUcontext = struct CUctx_st*;
using CUmodule = struct CUmod_st*;
using CUfunction = struct CUfunc_st*;
using CUstream = struct CUstream_st*;
using CUevent = struct CUevent_st*;
#endif

// The names are the library's symbols. Those without `_v2` would take 32-bit sizes and addresses.
// cuEventElapsedTime has a `_v2` only since CUDA 12.8, so it is the one old version here.
#define CUDA_FUNCTIONS(F)                                                                   \
  F(cuInit, unsigned)                                                                       \
  F(cuGetErrorName, CUresult, const char**)                                                 \
  F(cuDeviceGet, CUdevice*, int)                                                            \
  F(cuDriverGetVersion, int*)                                                               \
  F(cuDeviceGetName, char*, int, CUdevice)                                                  \
  F(cuDeviceGetAttribute, int*, CUdevice_attribute, CUdevice)                               \
  F(cuDevicePrimaryCtxRetain, CUcontext*, CUdevice)                                         \
  F(cuDevicePrimaryCtxRelease_v2, CUdevice)                                                 \
  F(cuCtxSetCurrent, CUcontext)                                                             \
  F(cuCtxSynchronize, void)                                                                 \
  F(cuModuleLoadDataEx, CUmodule*, const void*, unsigned, CUjit_option*, void**)            \
  F(cuModuleGetFunction, CUfunction*, CUmodule, const char*)                                \
  F(cuModuleUnload, CUmodule)                                                               \
  F(cuMemAlloc_v2, CUdeviceptr*, size_t)                                                    \
  F(cuMemFree_v2, CUdeviceptr)                                                              \
  F(cuMemcpyHtoD_v2, CUdeviceptr, const void*, size_t)                                      \
  F(cuMemcpyDtoH_v2, void*, CUdeviceptr, size_t)                                            \
  F(cuMemcpyDtoD_v2, CUdeviceptr, CUdeviceptr, size_t)                                      \
  F(cuMemGetInfo_v2, size_t*, size_t*)                                                      \
  F(cuEventCreate, CUevent*, unsigned)                                                      \
  F(cuEventRecord, CUevent, CUstream)                                                       \
  F(cuEventElapsedTime, float*, CUevent, CUevent)                                           \
  F(cuLaunchKernel, CUfunction, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, \
    unsigned, CUstream, void**, void**)
