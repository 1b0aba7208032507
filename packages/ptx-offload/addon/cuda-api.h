// The part of the CUDA driver API that Perigord calls, declared here so that it builds without the
// toolkit. A test checks these prototypes against cuda.h where that is installed.
#pragma once

#include <cstddef>

#ifndef CUDA_VERSION
enum CUresult : int { CUDA_SUCCESS = 0 };
enum CUjit_option : int { CU_JIT_ERROR_LOG_BUFFER = 5, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES = 6 };
using CUdevice = int;
using CUdeviceptr = unsigned long long;
using CUcontext = struct CUctx_st*;
using CUmodule = struct CUmod_st*;
using CUfunction = struct CUfunc_st*;
using CUstream = struct CUstream_st*;
#endif

// The names are the library's symbols. Those without `_v2` would take 32-bit sizes and addresses.
#define CUDA_FUNCTIONS(F)                                                                   \
  F(cuInit, unsigned)                                                                       \
  F(cuGetErrorName, CUresult, const char**)                                                 \
  F(cuDeviceGet, CUdevice*, int)                                                            \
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
  F(cuLaunchKernel, CUfunction, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, \
    unsigned, CUstream, void**, void**)
